import { VERSION } from "../platform/build-info"
import { CairnError, messageOf } from "../platform/errors"
import { probeHome } from "../platform/handshake"
import { DEFAULT_PORT, Home, requestedPort } from "../platform/home"
import { shellWord } from "../platform/shell"
import { AGENT_IDS, type Agent, isInstalled, knownAgents } from "../setup/agents"
import { type Addition, withAddition } from "../setup/config/addition"
import { alters, type Change, makeChange, planChange } from "../setup/config/file"
import { entryStates, serverEntry, sessionHook } from "../setup/entries"
import { proveEntry } from "../setup/prove"
import { serviceStatus } from "../setup/service"
import { skillsFor } from "../setup/skill"
import { changeData, describeChange, previewChange } from "./change-report"
import { repeated } from "./check-arguments"
import { command, JSON_FLAG } from "./command"
import { CONSENT_FLAGS, confirm } from "./confirm"
import { print, printJson } from "./output"
import { usageError } from "./usage-error"

interface Proof {
  through: string
  tools?: number
  problem?: string
}

export const setup = command({
  meta: {
    description: "Add cairn to the agents on this machine",
    examples: ["", "--dry-run", "--yes --agent claude-code --agent codex", "--print --agent zed"],
  },
  args: {
    agent: { type: "enum", options: [...AGENT_IDS], multiple: true, description: "Only this agent, found or not" },
    ...CONSENT_FLAGS,
    print: { type: "boolean", description: "Print the entries, to paste them yourself" },
    http: { type: "boolean", description: "Connect over HTTP where the agent can; needs the service" },
    hook: { type: "boolean", description: "Also add a Claude Code start hook that reports cairn's health" },
    skill: { type: "boolean", default: true, negativeDescription: "Leave out the skill that says when to use cairn" },
    ...JSON_FLAG,
  },
  async run({ args, rawArgs }) {
    const agents = chooseAgents(repeated(rawArgs, "agent"), args.print)
    if (args.hook && !agents.some(({ id }) => id === "claude-code")) {
      throw usageError("--hook is for Claude Code; add --agent claude-code")
    }
    const url = args.http ? await endpoint(!args.print) : undefined
    const additions = [...agents.map((agent) => serverEntry(agent, url)), ...(args.hook ? [sessionHook()] : [])]
    if (args.print) return printEntries(additions, args.json)
    const skills = args.skill ? skillsFor(agents) : []
    const plan = [...additions, ...skills].map((addition) => planChange(addition, "add"))
    if (args["dry-run"]) {
      if (args.json) printJson({ changes: plan.map((change) => changeData(change, true)) })
      else print(plan.map(previewChange).join("\n"))
      return statusOf(plan)
    }
    if (plan.some(alters) && !args.yes) await confirm(plan.map((change) => describeChange(change, "will change")))
    const changes: Change[] = []
    for (const change of plan) changes.push(alters(change) ? await makeChange(change.addition, "add") : change)
    const proofs = await prove(agents.filter((_, at) => !changes[at]?.problem))
    if (args.json) printJson({ changes: changes.map((change) => changeData(change, false)), proofs })
    else print(report(changes, proofs, url ? agents : []).join("\n"))
    return statusOf([...changes, ...proofs])
  },
})

export const sessionHookCommand = command({
  meta: { description: "Say in one line whether the daemon is well", hidden: true },
  async run() {
    const probe = await probeHome(Home.fromEnvironment(), 2000)
    if (probe.found === "daemon") print(`cairn ${probe.daemon.version}: the daemon is running`)
    else if (probe.found === "nothing") print(`cairn ${VERSION}: the daemon starts with the first question`)
    else print(`cairn ${VERSION}: the daemon does not answer; \`cairn doctor\` says why`)
  },
})

function chooseAgents(named: string[], onlyPrinting: boolean | undefined): Agent[] {
  const chosen = knownAgents().filter((agent) => (named.length > 0 ? named.includes(agent.id) : isInstalled(agent)))
  if (chosen.length > 0) return chosen
  if (onlyPrinting) return knownAgents()
  throw new CairnError("not_found", `found no agent's config folder; name one with --agent: ${AGENT_IDS.join(", ")}`)
}

/** A host cannot start the daemon over HTTP, nor find a port that changes. */
async function endpoint(needsService: boolean): Promise<string> {
  const port = requestedPort() ?? DEFAULT_PORT
  if (port === 0) throw usageError("--http needs a fixed port, and CAIRN_PORT is 0; unset it or choose one")
  const { installed, homebrew } = await serviceStatus()
  if (needsService && !installed && !homebrew) {
    throw usageError("--http needs a daemon that is always up; run `cairn service install` first")
  }
  return `http://127.0.0.1:${port}/mcp`
}

function printEntries(additions: Addition[], asJson: boolean | undefined): void {
  const entries = additions.map((addition) => {
    return { agent: addition.label, file: addition.file, text: withAddition(addition, "").trimEnd() }
  })
  if (asJson) printJson({ entries })
  else {
    const blocks = entries.map(({ agent, file, text }) =>
      entries.length > 1 ? `${agent}, in ${file}:\n${text}` : text,
    )
    print(blocks.join("\n\n"))
  }
}

/** Reads the entries back from the files, and tries each different one once. */
function prove(agents: Agent[]): Promise<Proof[]> {
  const states = new Map(
    entryStates(agents).map((state) => [state.url ?? (state.command ?? []).map(shellWord).join(" "), state]),
  )
  return Promise.all(
    [...states].map(([through, state]) =>
      proveEntry(state).then(
        (tools) => ({ through, tools }),
        (error) => ({ through, problem: messageOf(error) }),
      ),
    ),
  )
}

function report(changes: Change[], proofs: Proof[], askedForHttp: Agent[]): string[] {
  const onStdio = askedForHttp.filter(({ http }) => !http)
  return [
    ...changes.map((change) => describeChange(change, "changed")),
    ...onStdio.map(({ name }) => `${name} cannot take the token from a variable, so it uses stdio.`),
    ...proofs.map(({ through, tools, problem }) =>
      problem ? `No handshake through ${through}: ${problem}` : `Handshake through ${through}: ${tools} tools`,
    ),
    onStdio.length < askedForHttp.length &&
      `Where your agents start, set: export CAIRN_TOKEN="$(cat ${shellWord(Home.fromEnvironment().token)})"`,
    changes.some(({ problem }) => problem) &&
      "Fix what was left alone and repeat, or paste from `cairn setup --print`.",
    changes.some(alters) && "Restart your agents to load cairn.",
  ].filter((line) => typeof line === "string")
}

function statusOf(results: { problem?: string }[]): number {
  return results.some(({ problem }) => problem) ? 2 : 0
}
