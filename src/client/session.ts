import { Header, type Message } from "../mcp/wire"
import { type Daemon, fetchLocal } from "../platform/handshake"
import { Home } from "../platform/home"
import { connect } from "./connect"
import { linesOf } from "./lines"

export interface SessionOptions {
  /** Whose project is the default. */
  folder: string
  profile: string
  /** How the daemon lists this client. */
  name: string
}

/** A client's way to the tools, which both the relay and the CLI use. */
export class Session {
  private daemon: Promise<Daemon> | undefined

  constructor(private readonly options: SessionOptions) {}

  /** Sends one request, and returns its response. */
  async send(request: Message, signal: AbortSignal, onNotification: (message: Message) => void): Promise<Message> {
    this.daemon ??= connect(Home.fromEnvironment())
    const { port, token } = await this.daemon
    const headers = {
      authorization: `Bearer ${token}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      [Header.folder]: encodeURIComponent(this.options.folder),
      [Header.profile]: this.options.profile,
      [Header.client]: this.options.name,
    }
    const response = await fetchLocal(port, "/mcp", { method: "POST", headers, body: JSON.stringify(request), signal })
    if (!response.headers.get("content-type")?.startsWith("text/event-stream"))
      return (await response.json()) as Message
    for await (const line of linesOf(response.body!)) {
      if (!line.startsWith("data: {")) continue
      const message: Message = JSON.parse(line.slice("data: ".length))
      if (!message.method) return message
      onNotification(message)
    }
    throw new Error("the daemon closed the connection")
  }
}
