import { resolve } from "node:path"
import { startDaemon, stay, stopDaemon } from "../client/daemon-control"
import { daemonStatus } from "../client/daemon-status"
import { serve } from "../daemon/serve"
import { CairnError } from "../platform/errors"
import { readText } from "../platform/files"
import { Home } from "../platform/home"
import { PROFILES } from "../tools/host"
import { ask, CLIENT_FLAGS, modeOf } from "./ask"
import { type Commands, command, JSON_FLAG } from "./command"
import { print, printJson, warn } from "./output"

const serveCommand = command({
  meta: { description: "Run the daemon in the foreground", examples: ["", "--read-only"], lingers: true },
  args: { "read-only": { type: "boolean", description: "Run no watcher or worker, and offer no writing tool" } },
  async run({ args }) {
    const outcome = await serve({ onDemand: false, readOnly: args["read-only"] === true, takeOver: "none" })
    if ("port" in outcome) return warn(`cairn listens on 127.0.0.1:${outcome.port}`)
    const { peer } = outcome
    if (args["read-only"] && !peer.readOnly)
      throw new CairnError(
        "conflict",
        `a daemon that writes already serves ${peer.home}; run \`cairn daemon stop\` first`,
      )
    await stay(peer)
    warn(`a healthy daemon is already running: pid ${peer.pid}, port ${peer.port}`)
    process.exit(0)
  },
})

const stdio = command({
  meta: {
    description: "Speak MCP over standard input and output",
    alias: "stdio-client",
    examples: ["", "--tool-profile scout --in-process"],
    lingers: true,
  },
  args: {
    "tool-profile": { type: "enum", options: [...PROFILES], default: "all", description: "Which tools to offer" },
    ...CLIENT_FLAGS,
    standalone: { type: "boolean", description: "Be the owner of the data folder, with no daemon or socket" },
  },
  async run({ args }) {
    if (args.standalone && args["in-process"])
      throw new CairnError("invalid_argument", "--standalone writes and --in-process does not; choose one")
    const { runRelay } = await import("../client/relay")
    await runRelay({ profile: args["tool-profile"] ?? "all", mode: args.standalone ? "standalone" : modeOf(args) })
  },
})

async function printDaemon(asJson: boolean | undefined): Promise<number> {
  const status = await daemonStatus(Home.fromEnvironment())
  if (asJson) printJson(status)
  else print(`Daemon: ${status.detail}`)
  return status.state === "running" ? 0 : 1
}

const daemon = command({
  meta: { description: "Start, stop and inspect the daemon", examples: ["start", "logs"] },
  default: "status",
  subCommands: {
    start: command({
      meta: { description: "Start a daemon that stays, even when unused" },
      args: JSON_FLAG,
      async run({ args }) {
        await startDaemon(Home.fromEnvironment(), "older")
        await printDaemon(args.json)
      },
    }),
    stop: command({
      meta: { description: "Finish the work in hand, and return when the daemon and its workers are gone" },
      args: JSON_FLAG,
      async run({ args }) {
        const stopped = await stopDaemon(Home.fromEnvironment())
        if (args.json) printJson({ stopped })
        else print(stopped ? "Daemon: stopped" : "Daemon: not running")
      },
    }),
    restart: command({
      meta: { description: "Hand the daemon over to this binary; connected agents see no failed call" },
      args: { "if-running": { type: "boolean", description: "Do nothing if no daemon runs" }, ...JSON_FLAG },
      async run({ args }) {
        const home = Home.fromEnvironment()
        if (!args["if-running"] || (await daemonStatus(home)).state !== "not_running") await startDaemon(home, "any")
        await printDaemon(args.json)
      },
    }),
    status: command({
      meta: { description: "Say what the daemon is doing; exits 1 unless it runs" },
      args: JSON_FLAG,
      run: ({ args }) => printDaemon(args.json),
    }),
    logs: command({
      meta: { description: "Print the end of the daemon's log" },
      args: { lines: { type: "string", default: "100", description: "How many lines" }, ...JSON_FLAG },
      run({ args }) {
        if (!/^[1-9]\d*$/.test(args.lines))
          throw new CairnError("invalid_argument", `--lines must be a whole number above 0, not "${args.lines}"`)
        const { log } = Home.fromEnvironment()
        const lines = [`${log}.1`, log]
          .flatMap((path) => readText(path)?.split("\n") ?? [])
          .filter(Boolean)
          .slice(-Number(args.lines))
        if (args.json) printJson({ file: log, lines })
        else print(lines.join("\n") || `${log} is empty`)
      },
    }),
  },
})

const status = command({
  meta: {
    description: "Say what the daemon is doing and how the project is indexed; it changes nothing",
    examples: ["", "src/generated/api.ts"],
  },
  args: {
    path: { type: "positional", required: false, description: "A file or folder: is it indexed, and if not why" },
    project: { type: "string", description: "A project's name, or a path inside it" },
    limit: { type: "string", description: "How many skipped files to list" },
    offset: { type: "string", description: "How many skipped files to pass over" },
    ...CLIENT_FLAGS,
    ...JSON_FLAG,
  },
  async run({ args }) {
    const { path, project, limit, offset, json } = args
    const found = args["in-process"] ? undefined : await daemonStatus(Home.fromEnvironment())
    const question = {
      path: path && !project ? resolve(path) : path,
      project,
      limit,
      offset,
      passive: true,
      format: json ? "json" : "text",
    }
    const isReachable = found && ["running", "not_running", "sandboxed"].includes(found.state)
    const reply = await ask("index_status", question, isReachable ? { start: false } : { "in-process": true })
    if (json) printJson({ ...JSON.parse(reply.text), daemon: found })
    else print(found ? `Daemon: ${found.detail}\n${reply.text}` : reply.text)
    return reply.status
  },
})

export const daemonCommands: Commands = { status, daemon, serve: serveCommand, stdio }
