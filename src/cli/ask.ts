import { Session } from "../client/session"
import { type Message, Meta, type ToolResult } from "../mcp/wire"
import { CairnError, type ErrorCode, fromErrorBody } from "../platform/errors"
import { isTerminal } from "./output"
import { ProgressBar } from "./progress-bar"

/** The flags of every command that asks a tool. Its parsed arguments can be passed as `AskOptions`. */
export const CLIENT_FLAGS = {
  start: { type: "boolean", default: true, negativeDescription: "Never start a daemon" },
  "in-process": { type: "boolean", description: "Read the index files directly, with no daemon or socket" },
} as const

export interface AskOptions {
  start?: boolean
  "in-process"?: boolean
}

export interface Reply {
  text: string
  /** The exit status: found, nothing matched, failed. */
  status: 0 | 1 | 2
}

let session: Session | undefined

/** Calls a tool for the current folder, with a progress bar on a terminal. One process has one session. */
export async function ask(name: string, args: unknown, options: AskOptions = {}): Promise<Reply> {
  session ??= new Session({ folder: process.cwd(), profile: "all", name: "cli", mode: modeOf(options) })
  using bar = new ProgressBar()
  const draw = ({ method, params = {} }: Message): void => {
    if (method === "notifications/progress") bar.draw(params.progress / (params.total ?? 100), params.message ?? "")
  }
  const params = { name, arguments: args, ...(isTerminal("stderr") && { _meta: { progressToken: 1 } }) }
  const request: Message = { jsonrpc: "2.0", id: 1, method: "tools/call", params }
  const response = await session.send(request, new AbortController().signal, draw)
  if (response.error) throw new CairnError("unavailable", response.error.message)
  const { content, isError, _meta } = response.result as ToolResult
  return { text: content[0].text, status: isError ? 2 : _meta?.[Meta.empty] ? 1 : 0 }
}

/** A tool's JSON answer. A failure is thrown. */
export async function askJson<Data>(name: string, args: object, options: AskOptions = {}): Promise<Data> {
  return JSON.parse(orThrow(await ask(name, { ...args, format: "json" }, options)).text)
}

/** Turns a failed reply, in text or JSON, back into the error that it reports. */
export function orThrow(reply: Reply): Reply {
  if (reply.status !== 2) return reply
  if (reply.text.startsWith("{")) throw fromErrorBody(JSON.parse(reply.text).error)
  const [, code = "internal", message = reply.text] = reply.text.match(/^(\w+): (.*)$/s) ?? []
  throw new CairnError(code as ErrorCode, message)
}

export function modeOf(options: AskOptions): "auto" | "no-start" | "in-process" {
  if (options["in-process"]) return "in-process"
  return options.start === false ? "no-start" : "auto"
}
