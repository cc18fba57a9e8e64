import { basename, join } from "node:path"
import { messageOf } from "../platform/errors"
import { readText } from "../platform/files"
import { shellWord } from "../platform/shell"
import { type Agent, claudeFolder, formatOf, isInstalled, knownAgents } from "./agents"
import type { Addition } from "./config/addition"
import { type Config, isEmpty, isObject, type Path, valueAt } from "./config/format"
import { json } from "./config/json"
import { installation, locatingVariables } from "./installation"

const SERVER_NAME = "cairn"
const STDIO_WORDS = ["stdio", "stdio-client"]
const TRANSPORT_KEYS = ["type", "command", "args", "url", "serverUrl", "headers", "oauth", "bearer_token_env_var"]

/** An agent's entry for cairn: over HTTP if `url` is given and the agent can, and otherwise over stdio. */
export function serverEntry(agent: Agent, url?: string): Addition {
  const path = [agent.section, SERVER_NAME]
  const locate = (config: Config): Path | undefined => (isOurs(valueAt(config, path)) ? path : undefined)
  return {
    label: agent.name,
    file: agent.file,
    format: formatOf(agent),
    locate,
    desire(config) {
      const present = (valueAt(config, path) ?? {}) as Config
      if (!isEmpty(present) && !locate(config)) throw new Error(`its entry "${SERVER_NAME}" is for another program`)
      return { path, value: entryValue(agent, url, present) }
    },
  }
}

/** What the user added to an entry stays: flags after `stdio`, variables, timeouts. */
function entryValue(agent: Agent, url: string | undefined, present: Config): Config {
  const { variablesKey = "env" } = agent
  const { [variablesKey]: ownVariables, ...others } = present
  const extras = Object.fromEntries(Object.entries(others).filter(([key]) => !TRANSPORT_KEYS.includes(key)))
  if (url && agent.http) return { ...agent.http(url), ...extras }
  const words = wordsOf(present)
  const at = words.findIndex((word) => STDIO_WORDS.includes(word))
  const command = [...installation().command, "stdio", ...(at === -1 ? [] : words.slice(at + 1))]
  const variables = { ...(ownVariables as Config), ...locatingVariables() }
  return { ...agent.stdio(command), ...(!isEmpty(variables) && { [variablesKey]: variables }), ...extras }
}

function isOurs(entry: unknown): boolean {
  if (!isObject(entry)) return false
  const [program = "", ...args] = wordsOf(entry)
  const isLocalEndpoint = /^http:\/\/(127\.0\.0\.1|localhost):\d+\/mcp$/.test(urlOf(entry) ?? "")
  return isLocalEndpoint || basename(program) === "cairn" || args.some((word) => STDIO_WORDS.includes(word))
}

function wordsOf({ command = [], args = [] }: Config): string[] {
  return [command, args].flat().map(String)
}

function urlOf({ url, serverUrl }: Config): string | undefined {
  return (url ?? serverUrl) as string | undefined
}

/** Claude Code's start hook. */
export function sessionHook(): Addition {
  const event = ["hooks", "SessionStart"]
  const line = [...installation().command.map(shellWord), "session-hook"].join(" ")
  const isOurHook = (command: string): boolean => command.endsWith(line) || /cairn.* session-hook$/.test(command)
  const listAt = (config: unknown, path: Path): unknown[] => [valueAt(config, path) ?? []].flat()
  const locate = (config: Config): Path | undefined => {
    for (const [group, hooks] of listAt(config, event).entries()) {
      const at = listAt(hooks, ["hooks"]).findIndex((hook) => isOurHook(String(valueAt(hook, ["command"]))))
      if (at !== -1) return [...event, group, "hooks", at]
    }
    return undefined
  }
  return {
    label: "Claude Code hook",
    file: join(claudeFolder(), "settings.json"),
    format: json,
    locate,
    desire(config) {
      const variables = Object.entries(locatingVariables()).map(([name, value]) => `${name}=${shellWord(value)}`)
      const command = [...variables, line].join(" ")
      const path = locate(config) ?? [...event, listAt(config, event).length, "hooks", 0]
      return { path, value: { type: "command", timeout: 5, ...(valueAt(config, path) as Config), command } }
    },
  }
}

/** Everything that `setup` can have written. */
export function allAdditions(): Addition[] {
  const entries = knownAgents().flatMap((agent) =>
    [...new Set([agent.file, ...(agent.otherFiles ?? [])])].map((file) => serverEntry({ ...agent, file })),
  )
  return [...entries, sessionHook()]
}

export interface EntryState {
  agent: string
  file: string
  /** How the entry reaches cairn. With neither these nor a problem, there is no entry. */
  command?: string[]
  variables?: Record<string, string>
  url?: string
  problem?: string
}

/** What these agents' files hold now. */
export function entryStates(agents: Agent[] = knownAgents().filter(isInstalled)): EntryState[] {
  return agents.map((agent) => {
    const { file, format, locate } = serverEntry(agent)
    const state = { agent: agent.name, file }
    try {
      const config = format.parse(readText(file) ?? "")
      const path = locate(config)
      if (!path) return state
      const entry = valueAt(config, path) as Config
      const variables = entry[agent.variablesKey ?? "env"] as EntryState["variables"]
      return urlOf(entry) ? { ...state, url: urlOf(entry) } : { ...state, command: wordsOf(entry), variables }
    } catch (error) {
      return { ...state, problem: messageOf(error) }
    }
  })
}
