import type { Message } from "../mcp/wire"
import { firstRoot } from "../mcp/workplace"

/** A host that declares roots and never lists them must not hold up its calls. */
const PATIENCE_MS = 3000

/** The folder that a host names when asked for its roots, under the revisions in which a server may send requests. */
export class Roots {
  private isOffered = false
  private folder: string | undefined
  private questions = 0
  private asked: Promise<void> | undefined
  private readonly waiting = new Map<unknown, () => void>()

  constructor(private readonly send: (request: Message) => void) {}

  initialize({ params }: Message): void {
    this.isOffered = Boolean(params?.capabilities?.roots)
    this.changed()
  }

  /** The next call asks again. */
  changed(): void {
    this.asked = undefined
  }

  async current(): Promise<string | undefined> {
    if (!this.isOffered) return undefined
    this.asked ??= this.ask()
    const { asked } = this
    await asked
    // The roots may have changed again while the answer was on its way.
    return asked === this.asked ? this.folder : this.current()
  }

  /** Takes a response of the host's. A failure, like an empty list, leaves no root. */
  receive({ id, result }: Message): void {
    const question = this.waiting.get(id)
    this.waiting.delete(id)
    if (id === this.lastId) this.folder = firstRoot(result)
    question?.()
  }

  private get lastId(): string {
    return `cairn-roots-${this.questions}`
  }

  private ask(): Promise<void> {
    const answered = Promise.withResolvers<void>()
    this.questions++
    this.waiting.set(this.lastId, answered.resolve)
    setTimeout(answered.resolve, PATIENCE_MS).unref()
    this.send({ jsonrpc: "2.0", id: this.lastId, method: "roots/list" })
    return answered.promise
  }
}
