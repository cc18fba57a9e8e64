import type { Handler } from "../daemon/listen"
import { Header, type Message, Meta, type ToolResult } from "../mcp/wire"
import { CairnError, type ErrorBody, errorBody, errorText, fromErrorBody, hasCode } from "../platform/errors"
import { type Daemon, fetchDaemon, isRefusal } from "../platform/handshake"
import { Home } from "../platform/home"
import { isRunning } from "../platform/is-running"
import { allowCompiling } from "../platform/memory"
import { connect, type NoDaemon } from "./connect"
import { DaemonFrozen, Heartbeat } from "./heartbeat"
import { linesOf } from "./lines"
import { traitsOf } from "./local-answers"

export type Mode = "auto" | "no-start" | "in-process" | "standalone"

export interface SessionOptions {
  /** Whose project is the default, where the host names no other. */
  folder: string
  profile: string
  /** How the daemon lists this client. */
  name: string
  mode?: Mode
}

interface Link {
  daemon: Daemon
  heartbeat: Heartbeat
}

type Notify = (message: Message) => void

const MAX_ATTEMPTS = 8

/** A client's way to the tools: the daemon where there is one to be had, and else the same handler in this process. */
export class Session {
  readonly mode: Mode
  /** What the program that this client serves calls itself. */
  hostName: string | undefined
  private home = Home.fromEnvironment()
  private link: Link | undefined
  private connecting: Promise<Link | NoDaemon> | undefined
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
  async send(
    request: Message,
    signal: AbortSignal,
    onNotification: Notify,
    folder = this.options.folder,
  ): Promise<Message> {
    const args = request.params?.arguments
    const { keyed } = traitsOf(request.params?.name)
    if (keyed && typeof args === "object" && args) args.idempotency_key ||= crypto.randomUUID()
    try {
      return await this.deliver(request, folder, signal, onNotification)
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
        _meta: { [Meta.error]: failure },
      }
      return { jsonrpc: "2.0", id: request.id, result }
    }
  }

  private async deliver(request: Message, folder: string, signal: AbortSignal, notify: Notify): Promise<Message> {
    const { writes } = traitsOf(request.params?.name)
    const headers = {
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      [Header.folder]: encodeURIComponent(folder),
      [Header.profile]: this.options.profile,
      [Header.client]: this.options.name,
      ...(this.hostName && { [Header.host]: this.hostName }),
    }
    // A write gets a connection of its own: a refusal then proves that it never began.
    const init = { method: "POST", headers, body: JSON.stringify(request), signal, keepalive: !writes }
    const askHere = async (handler: Handler): Promise<Message> =>
      responseOf(await handler(new Request("http://cairn/mcp", init)), notify)
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const link = await this.connection()
      if (!link.daemon) {
        const freesRoom = link.isDiskFull && request.params?.name === "delete_project"
        if (freesRoom) return (await import("../daemon/in-process")).asBriefOwner(this.home, askHere)
        return askHere(await this.localHandler(link.reason))
      }
      try {
        return await link.heartbeat.watch(async (frozen) => {
          const watched = { ...init, signal: AbortSignal.any([signal, frozen]) }
          return responseOf(await fetchDaemon(link.daemon, "/mcp", watched), notify)
        })
      } catch (error) {
        const isDaemonsWord = error instanceof CairnError && !(error instanceof DaemonFrozen)
        if (signal.aborted || (isDaemonsWord && !hasCode(error, "unavailable", "unauthorized"))) throw error
        if (this.link === link) this.link = undefined
        if (writes && !isDaemonsWord && !isRefusal(error)) throw unknownOutcome(error)
      }
    }
    throw new CairnError("unavailable", "the daemon keeps going away; run `cairn doctor`")
  }

  private async connection(): Promise<Link | NoDaemon> {
    if (this.mode === "in-process" || this.mode === "standalone") return { reason: "--in-process" }
    // Once its process is gone, anyone may have taken its port, and must not be sent the token.
    if (this.link && isRunning(this.link.daemon.pid)) return this.link
    this.connecting ??= this.connectAnew().finally(() => {
      this.connecting = undefined
    })
    return this.connecting
  }

  private async connectAnew(): Promise<Link | NoDaemon> {
    this.link = undefined
    const connection = await connect(this.home, this.mode === "auto")
    if (!connection.daemon) return connection
    const { daemon } = connection
    this.home = new Home(daemon.home)
    this.link = { daemon, heartbeat: new Heartbeat(daemon.port) }
    return this.link
  }

  private localHandler(reason: string): Promise<Handler> {
    if (!this.local || (this.local.reason !== reason && this.mode !== "standalone")) {
      allowCompiling()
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
  const stream = response.headers.get("content-type")?.startsWith("text/event-stream") && response.body
  if (!stream) {
    const body = (await response.json()) as Message | { jsonrpc?: undefined; error: ErrorBody }
    if (!body.jsonrpc) throw fromErrorBody(body.error)
    return body
  }
  for await (const line of linesOf(stream)) {
    if (!line.startsWith("data: {")) continue
    const message: Message = JSON.parse(line.slice("data: ".length))
    if (!message.method) return message
    notify(message)
  }
  throw new Error("the stream ended without a response")
}

function unknownOutcome(cause: unknown): CairnError {
  const what = cause instanceof DaemonFrozen ? "stopped answering" : "went away"
  const problem = `the daemon ${what} before it replied, so this may or may not have been done`
  return new CairnError("outcome_unknown", problem, { fix: "it is safe to repeat" })
}
