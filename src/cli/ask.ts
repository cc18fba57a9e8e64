import { Session } from "../client/session"
import { type Message, Meta, type ToolResult } from "../mcp/wire"
import { CairnError, type ErrorBody, fromErrorBody } from "../platform/errors"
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
  /** What `text` reports, if the call failed. */
  error?: ErrorBody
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
  return replyOf(response.result as ToolResult)
}

function replyOf({ content: [{ text }], isError, _meta = {} }: ToolResult): Reply {
  if (!isError) return { text, status: _meta[Meta.empty] ? 1 : 0 }
  // A daemon of the first release sends only the text.
  const error = (_meta[Meta.error] as ErrorBody | undefined) ?? { code: "internal", message: text, retryable: false }
  return { text, status: 2, error }
}

/** A tool's JSON answer. A failure is thrown. */
export async function askJson<Data>(name: string, args: object, options: AskOptions = {}): Promise<Data> {
  return JSON.parse(orThrow(await ask(name, { ...args, format: "json" }, options)).text)
}

export function orThrow(reply: Reply): Reply {
  if (reply.error) throw fromErrorBody(reply.error)
  return reply
}

export function modeOf(options: AskOptions): "auto" | "no-start" | "in-process" {
  if (options["in-process"]) return "in-process"
  return options.start === false ? "no-start" : "auto"
}
