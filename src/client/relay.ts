import { completed, emptySubscription, isStateless, refusalOf, withoutRevision } from "../mcp/stateless"
import { ErrorNumber, type Message } from "../mcp/wire"
import { folderInCall, lacksRoots, needsFolder, ROOTS_QUESTION } from "../mcp/workplace"
import { releaseMemory, stayInterpreted } from "../platform/memory"
import { type Incoming, incomingOf, type RequestId } from "./framing"
import { exitWithLauncher } from "./launcher-watch"
import { localResult, manifest } from "./local-answers"
import { Roots } from "./roots"
import { type Mode, Session } from "./session"

export interface RelayOptions {
  profile: string
  mode: Mode
}

type Write = (message: Message | Message[]) => void
type Outcome = Pick<Message, "result" | "error">

/** Once its input has closed, calls in hand get this long, so that a piped request still has its answer. */
const LAST_ANSWERS_MS = 5000
/** Left to itself, the engine lets so small a heap grow by a fifth. Collecting after every line would slow each call. */
const LINES_PER_COLLECTION = 8
const RESTING_MS = 10_000
const MAX_HOST_NAME = 80

/** `cairn stdio`: JSON-RPC lines in and out, with tool calls passed on to the daemon. */
export async function runRelay({ profile, mode }: RelayOptions): Promise<void> {
  stayInterpreted()
  let wasSpokenTo = false
  exitWithLauncher(() => wasSpokenTo)
  const folder = process.env.CLAUDE_PROJECT_DIR || process.cwd()
  const session = new Session({ folder, profile, mode, name: `stdio ${process.pid}` })
  await session.open()
  const output = Bun.stdout.writer()
  const write: Write = (message) => {
    try {
      output.write(`${JSON.stringify(message)}\n`)
      Promise.resolve(output.flush()).catch(() => process.exit())
    } catch {
      process.exit() // nobody is listening any more
    }
  }
  const relay = new Relay(session, profile, write)
  const inHand = new Set<Promise<unknown>>()
  let handled = 0
  const resting = setTimeout(releaseMemory, RESTING_MS).unref()
  for await (const incoming of incomingOf(Bun.stdin.stream())) {
    wasSpokenTo = true
    const done = relay.answer(incoming).then((response) => {
      inHand.delete(done)
      if (response) write(response)
      resting.refresh()
      if (++handled % LINES_PER_COLLECTION === 0) Bun.gc(true)
    })
    inHand.add(done)
  }
  await Promise.race([Promise.all(inHand).then(() => output.end()), Bun.sleep(LAST_ANSWERS_MS)])
  process.exit()
}

/** From `initialize`, or from any request of the stateless revision. It must be fit for a header. */
function hostNameIn({ params }: Message): string | undefined {
  const name: unknown = (params?.clientInfo ?? params?._meta?.["io.modelcontextprotocol/clientInfo"])?.name
  return typeof name === "string" ? name.slice(0, MAX_HOST_NAME).replace(/[^ -~]/g, "?") : undefined
}

class Relay {
  private readonly calls = new Map<AbortController, RequestId>()
  private readonly roots: Roots

  constructor(
    private readonly session: Session,
    private readonly profile: string,
    private readonly write: Write,
  ) {
    this.roots = new Roots(write)
  }

  /** The line to send back, if there is one. */
  async answer(incoming: Incoming): Promise<Message | Message[] | undefined> {
    switch (incoming.is) {
      case "batch": {
        const answers = await Promise.all(incoming.parts.map((part) => this.answer(part)))
        const responses = answers.flatMap((response) => response ?? [])
        return responses.length > 0 ? responses : undefined
      }
      case "call":
      case "request": {
        const { id, request } = incoming
        this.session.hostName ??= hostNameIn(request)
        const outcome = await (isStateless(request) ? this.serveStateless(id, request) : this.serve(id, request))
        return outcome && { jsonrpc: "2.0", id, ...outcome }
      }
      case "mistake":
        return { jsonrpc: "2.0", id: incoming.id, error: incoming.error }
      case "cancellation":
        for (const [call, id] of this.calls) if (id === incoming.id) call.abort()
        return undefined
      case "response":
        this.roots.receive(incoming.response)
        return undefined
      case "roots changed":
        this.roots.changed()
        return undefined
    }
  }

  private async serveStateless(id: RequestId, request: Message): Promise<Outcome | undefined> {
    const { method } = request
    const error = refusalOf(request, manifest)
    if (error) return { error }
    if (method === "subscriptions/listen") {
      const [acknowledgement, { result }] = emptySubscription(request)
      this.write(acknowledgement)
      return { result }
    }
    if (method === "tools/call" && lacksRoots(request)) return { result: completed(method, ROOTS_QUESTION) }
    const outcome = await this.serve(id, withoutRevision(request))
    return outcome?.result ? { result: completed(method, outcome.result as object) } : outcome
  }

  private serve(id: RequestId, request: Message): Outcome | Promise<Outcome | undefined> {
    if (request.method === "tools/call") return this.forward(id, request)
    if (request.method === "initialize") this.roots.initialize(request)
    const result = localResult(request, this.profile, this.session.mode === "in-process")
    if (result) return { result }
    return { error: { code: ErrorNumber.noSuchMethod, message: `there is no method ${request.method}` } }
  }

  /** A call that was cancelled has no answer. */
  private async forward(id: RequestId, request: Message): Promise<Outcome | undefined> {
    const call = new AbortController()
    this.calls.set(call, id)
    const folder = needsFolder(request) ? await this.roots.current() : folderInCall(request)
    const { result, error } = await this.session.send(request, call.signal, this.write, folder)
    this.calls.delete(call)
    if (call.signal.aborted) return undefined
    return error ? { error } : { result }
  }
}
