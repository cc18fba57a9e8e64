import type { Message } from "../mcp/wire"
import { ErrorNumber, type Incoming, incomingOf, type RequestId } from "./framing"
import { exitWithLauncher } from "./launcher-watch"
import { localResult } from "./local-answers"
import { type Mode, Session } from "./session"

export interface RelayOptions {
  profile: string
  mode: Mode
}

interface Call {
  id: RequestId
  cancel: AbortController
  done: Promise<void>
}

/** Once its input has closed, calls in hand get this long, so that a piped request still has its answer. */
const LAST_ANSWERS_MS = 5000

/** `cairn stdio`: JSON-RPC lines in and out, with tool calls passed on to the daemon. */
export async function runRelay({ profile, mode }: RelayOptions): Promise<void> {
  let wasSpokenTo = false
  exitWithLauncher(() => wasSpokenTo)
  const folder = process.env.CLAUDE_PROJECT_DIR || process.cwd()
  const session = new Session({ folder, profile, mode, name: `stdio ${process.pid}` })
  await session.open()
  const output = Bun.stdout.writer()
  const calls = new Set<Call>()

  const write = (message: Omit<Message, "jsonrpc">): void => {
    try {
      output.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
      Promise.resolve(output.flush()).catch(() => process.exit())
    } catch {
      process.exit() // nobody is listening any more
    }
  }
  const forward = (id: RequestId, request: Message): void => {
    const cancel = new AbortController()
    const done = session.send(request, cancel.signal, write).then((response) => {
      calls.delete(call)
      if (!cancel.signal.aborted) write({ ...response, id })
    })
    const call = { id, cancel, done }
    calls.add(call)
  }
  const answerHere = (id: RequestId, request: Message): void => {
    const result = localResult(request, profile, session.mode === "in-process")
    if (result) write({ id, result })
    else write({ id, error: { code: ErrorNumber.noSuchMethod, message: `there is no method ${request.method}` } })
  }
  const handle = (incoming: Incoming): void => {
    switch (incoming.is) {
      case "call":
        forward(incoming.id, incoming.request)
        break
      case "request":
        answerHere(incoming.id, incoming.request)
        break
      case "cancellation":
        for (const { id, cancel } of calls) if (id === incoming.id) cancel.abort()
        break
      case "mistake":
        write({ id: incoming.id, error: incoming.error })
    }
  }

  for await (const incoming of incomingOf(Bun.stdin.stream())) {
    wasSpokenTo = true
    handle(incoming)
  }
  const answered = Promise.all(calls.values().map(({ done }) => done)).then(() => output.end())
  await Promise.race([answered, Bun.sleep(LAST_ANSWERS_MS)])
  process.exit()
}
