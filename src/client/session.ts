import type { Handler } from "../daemon/listen"
import { Header, type Message, type ToolResult } from "../mcp/wire"
import { CairnError, type ErrorBody, errorBody, errorText, fromErrorBody } from "../platform/errors"
import { type Daemon, fetchDaemon, isRefusal } from "../platform/handshake"
import { Home } from "../platform/home"
import { type Connection, connect } from "./connect"
import { linesOf } from "./lines"
import { traitsOf } from "./local-answers"

export type Mode = "auto" | "no-start" | "in-process" | "standalone"

export interface SessionOptions {
  /** Whose project is the default. */
  folder: string
  profile: string
  /** How the daemon lists this client. */
  name: string
  mode?: Mode
}

type Notify = (message: Message) => void

const MAX_ATTEMPTS = 8

/** A client's way to the tools: the daemon where there is one to be had, and else the same handler in this process. */
export class Session {
  readonly mode: Mode
  private home = Home.fromEnvironment()
  private daemon: Daemon | undefined
  private connecting: Promise<Connection> | undefined
  private local: { reason: string; handler: Promise<Handler> } | undefined

  constructor(private readonly options: SessionOptions) {
    const forced = ["1", "true"].includes(process.env.CAIRN_IN_PROCESS ?? "")
    this.mode = forced ? "in-process" : (options.mode ?? "auto")
  }

  /** For the modes that never use a daemon: throws now what would otherwise fail every call. */
  async open(): Promise<void> {
    if (this.mode === "standalone") await this.localHandler("")
    if (this.mode === "in-process") (await import("../platform/token")).assertOwnerOnly(this.home)
  }

  /** Sends a `tools/call`, and returns its response. A failure on the way becomes a failed answer. */
  async send(request: Message, signal: AbortSignal, onNotification: Notify): Promise<Message> {
    const args = request.params?.arguments
    const { writes, keyed } = traitsOf(request.params?.name)
    if (keyed && typeof args === "object" && args) args.idempotency_key ||= crypto.randomUUID()
    try {
      return await this.deliver(request, writes, signal, onNotification)
    } catch (error) {
      const failure = errorBody(error)
      if (failure.code === "outcome_unknown" && args?.idempotency_key) {
        Object.assign(failure, {
          message: `${failure.message} with idempotency_key ${args.idempotency_key}`,
          idempotencyKey: args.idempotency_key,
        })
      }
      const result: ToolResult = {
        content: [{ type: "text", text: errorText(failure, args?.format === "json") }],
        isError: true,
      }
      return { jsonrpc: "2.0", id: request.id, result }
    }
  }

  private async deliver(request: Message, writes: boolean, signal: AbortSignal, notify: Notify): Promise<Message> {
    const headers = {
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      [Header.folder]: encodeURIComponent(this.options.folder),
      [Header.profile]: this.options.profile,
      [Header.client]: this.options.name,
    }
    // A write gets a connection of its own: a refusal then proves that it never began.
    const init = { method: "POST", headers, body: JSON.stringify(request), signal, keepalive: !writes }
    for (let attempt = 1; ; attempt++) {
      const connection = await this.connection()
      const { daemon } = connection
      if (!daemon)
        return responseOf(
          await (await this.localHandler(connection.reason))(new Request("http://cairn/mcp", init)),
          notify,
        )
      try {
        return await responseOf(await fetchDaemon(daemon, "/mcp", init), notify)
      } catch (error) {
        const refused = error instanceof CairnError
        if (signal.aborted || (refused && !["unavailable", "unauthorized"].includes(error.code))) throw error
        if (this.daemon === daemon) this.daemon = undefined
        if (writes && !refused && !isRefusal(error)) {
          throw new CairnError(
            "outcome_unknown",
            "the daemon went away before it replied, so this may or may not have been done; it is safe to repeat",
          )
        }
        if (attempt === MAX_ATTEMPTS)
          throw new CairnError("unavailable", "the daemon keeps going away; run `cairn doctor`")
      }
    }
  }

  private async connection(): Promise<Connection> {
    if (this.mode === "in-process" || this.mode === "standalone") return { reason: "--in-process" }
    // Once its process is gone, anyone may have taken its port, and must not be sent the token.
    if (this.daemon && isRunning(this.daemon.pid)) return { daemon: this.daemon }
    this.connecting ??= connect(this.home, this.mode === "auto").finally(() => {
      this.connecting = undefined
    })
    const connection = await this.connecting
    this.daemon = connection.daemon
    if (this.daemon) this.home = new Home(this.daemon.home)
    return connection
  }

  private localHandler(reason: string): Promise<Handler> {
    if (!this.local || (this.local.reason !== reason && this.mode !== "standalone")) {
      const handler = import("../daemon/in-process").then((handlers) =>
        this.mode === "standalone"
          ? handlers.standaloneHandler(this.home)
          : handlers.readOnlyHandler(this.home, reason),
      )
      handler.catch(() => {
        this.local = undefined // the user may fix it before the next call
      })
      this.local = { reason, handler }
    }
    return this.local.handler
  }
}

async function responseOf(response: Response, notify: Notify): Promise<Message> {
  if (!response.headers.get("content-type")?.startsWith("text/event-stream")) {
    const body = (await response.json()) as Message | { jsonrpc?: undefined; error: ErrorBody }
    if (!body.jsonrpc) throw fromErrorBody(body.error)
    return body
  }
  for await (const line of linesOf(response.body!)) {
    if (!line.startsWith("data: {")) continue
    const message: Message = JSON.parse(line.slice("data: ".length))
    if (!message.method) return message
    notify(message)
  }
  throw new Error("the stream ended without a response")
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false // or it is in another PID namespace, where every call then repeats the handshake
  }
}
