import { runChore } from "../client/daemon-control"
import { diagnose } from "../client/doctor"
import { settingNamed } from "../daemon/housekeeping"
import { readGrants } from "../daemon/keyring"
import { CairnError } from "../platform/errors"
import { onOneLine } from "../platform/escape"
import { Home } from "../platform/home"
import { describeSetting, loadSettings, SETTING_NAMES } from "../platform/settings"
import { readToken } from "../platform/token"
import { checkAgents } from "../setup/check-agents"
import { megabytes, plural } from "../tools/wording"
import { askJson } from "./ask"
import { type Commands, command, JSON_FLAG } from "./command"
import { paint, printEither } from "./output"

const COLOURS = { ok: "green", note: "yellow", problem: "red" } as const
const SETTING = { name: { type: "positional", required: true, description: "A setting's name" } } as const

const doctor = command({
  meta: {
    description: "Check everything, change nothing, and print the fix for each finding; exits 1 on a problem",
    examples: [""],
  },
  args: JSON_FLAG,
  async run({ args }) {
    const findings = [...(await diagnose(Home.fromEnvironment())), ...checkAgents()]
    const rows = findings.flatMap(({ verdict, subject, detail, fix }) => [
      `${paint(COLOURS[verdict], verdict.padEnd(7))} ${onOneLine(`${subject}: ${detail}`)}`,
      ...(fix ? [`        fix: ${onOneLine(fix)}`] : []),
    ])
    printEither(args.json, { findings }, rows.join("\n"))
    return findings.some(({ verdict }) => verdict === "problem") ? 1 : 0
  },
})

const gc = command({
  meta: { description: "Remove abandoned builds and other leftovers of crashes", examples: [""] },
  args: JSON_FLAG,
  async run({ args }) {
    const result = await runChore<{ removed: string[]; bytes: number }>(Home.fromEnvironment(), { chore: "gc" })
    printEither(
      args.json,
      result,
      [`Removed ${plural(result.removed.length, "leftover")}, ${megabytes(result.bytes)}`, ...result.removed].join(
        "\n",
      ),
    )
  },
})

const token = command({
  meta: {
    description: "Print, replace and limit access tokens",
    examples: ["", "rotate", "create --project shop --read-only"],
  },
  default: "show",
  subCommands: {
    show: command({
      meta: { description: "Print the owner's token" },
      args: JSON_FLAG,
      async run({ args }) {
        const home = Home.fromEnvironment()
        if (!readToken(home)) await runChore(home, { chore: "rotate-token" })
        const token = readToken(home)
        if (!token) throw new CairnError("not_found", `${home.token} has just been removed; ask again`)
        printEither(args.json, { token }, token)
      },
    }),
    rotate: command({
      meta: { description: "Replace the owner's token; stdio clients pick up the new one" },
      args: JSON_FLAG,
      async run({ args }) {
        const result = await runChore<{ file: string }>(Home.fromEnvironment(), { chore: "rotate-token" })
        printEither(args.json, result, `Replaced ${result.file}; HTTP clients need the new token`)
      },
    }),
    create: command({
      meta: { description: "Make a limited token, and print it this once" },
      args: {
        project: { type: "string", description: "The only project that it may see" },
        "read-only": { type: "boolean", description: "It may use no writing tool" },
        ...JSON_FLAG,
      },
      async run({ args }) {
        const located =
          args.project &&
          (await askJson<{ root: string }>(
            "index_status",
            { project: args.project, passive: true },
            { "in-process": true },
          ))
        const chore = {
          chore: "create-token",
          project: located ? located.root : undefined,
          readOnly: args["read-only"] === true,
        } as const
        const result = await runChore<{ id: string; token: string }>(Home.fromEnvironment(), chore)
        printEither(args.json, result, result.token)
      },
    }),
    list: command({
      meta: { description: "List the limited tokens" },
      args: JSON_FLAG,
      run({ args }) {
        const tokens = readGrants(Home.fromEnvironment()).map(({ sha256: _hash, ...grant }) => grant)
        const rows = tokens.map(
          ({ id, project, readOnly, createdAt }) =>
            `${id} ${onOneLine(project ?? "all projects")}${readOnly ? ", read-only" : ""}, made ${createdAt.slice(0, 10)}`,
        )
        printEither(args.json, { tokens }, [plural(tokens.length, "limited token"), ...rows].join("\n"))
      },
    }),
    revoke: command({
      meta: { description: "End a limited token" },
      args: { id: { type: "positional", required: true, description: "As `cairn token list` shows it" }, ...JSON_FLAG },
      async run({ args }) {
        printEither(
          args.json,
          await runChore(Home.fromEnvironment(), { chore: "revoke-token", id: args.id }),
          `Revoked ${args.id}`,
        )
      },
    }),
  },
})

async function changeSetting(asJson: boolean | undefined, name: string, value: string | undefined): Promise<void> {
  const result = await runChore<Record<string, unknown>>(Home.fromEnvironment(), { chore: "set", name, value })
  printEither(asJson, result, `${name} = ${JSON.stringify(result[name])}`)
}

const config = command({
  meta: {
    description: "Show and change settings",
    examples: ["", "set followLinks true", `set extensions '{".inc": "php"}'`],
  },
  default: "list",
  subCommands: {
    list: command({
      meta: { description: "List every setting with its value" },
      args: JSON_FLAG,
      run({ args }) {
        const { languages: _added, ...settings } = loadSettings(Home.fromEnvironment())
        const rows = SETTING_NAMES.map(
          (name) =>
            `${`${name} = ${JSON.stringify(settings[name])}`.padEnd(28)} ${paint("dim", describeSetting(name))}`,
        )
        printEither(args.json, settings, rows.join("\n"))
      },
    }),
    get: command({
      meta: { description: "Print one setting" },
      args: { ...SETTING, ...JSON_FLAG },
      run({ args }) {
        const value = loadSettings(Home.fromEnvironment())[settingNamed(args.name)]
        printEither(args.json, { [args.name]: value }, typeof value === "string" ? value : JSON.stringify(value))
      },
    }),
    set: command({
      meta: { description: "Change a setting; a running daemon takes it up" },
      args: {
        ...SETTING,
        value: { type: "positional", required: true, description: "A word, a number or JSON" },
        ...JSON_FLAG,
      },
      run: ({ args }) => changeSetting(args.json, args.name, args.value),
    }),
    unset: command({
      meta: { description: "Put a setting back to its default" },
      args: { ...SETTING, ...JSON_FLAG },
      run: ({ args }) => changeSetting(args.json, args.name, undefined),
    }),
  },
})

export const housekeepingCommands: Commands = { doctor, gc, token, config }
