import type { Message } from "../mcp/wire"
import { linesOf } from "./lines"
import { localResult } from "./local-answers"
import { type Mode, Session } from "./session"

export interface RelayOptions {
  profile: string
  mode: Mode
}

const PARSE_ERROR = -32700
const INVALID_REQUEST = -32600
const METHOD_NOT_FOUND = -32601
const INVALID_PARAMS = -32602
/** Once its input has closed, calls in hand get this long, so that a piped request still has its answer. */
const LAST_ANSWERS_MS = 5000
const PARENT_CHECK_MS = 5000

/** `cairn stdio`: JSON-RPC lines in and out, with tool calls passed on to the daemon. */
export async function runRelay({ profile, mode }: RelayOptions): Promise<void> {
  const session = new Session({
    folder: process.env.CLAUDE_PROJECT_DIR || process.cwd(),
    profile,
    mode,
    name: `stdio ${process.pid}`,
  })
  await session.open()
  exitWithParent()
  const output = Bun.stdout.writer()
  const calls = new Map<Message["id"], { cancel: AbortController; done: Promise<void> }>()
  const write = (message: Omit<Message, "jsonrpc">): void => {
    try {
      output.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
      Promise.resolve(output.flush()).catch(() => process.exit())
    } catch {
      process.exit() // nobody is listening any more
    }
  }
  const refuse = (id: Message["id"], code: number, message: string): void =>
    write({ id: id ?? null, error: { code, message } })

  const forward = (request: Message): void => {
    const { id } = request
    const cancel = new AbortController()
    const done = session.send(request, cancel.signal, write).then((response) => {
      calls.delete(id)
      if (!cancel.signal.aborted) write({ ...response, id })
    })
    calls.set(id, { cancel, done })
  }
  const handle = (message: Message): void => {
    const { id, method, params } = message ?? {}
    if (typeof method !== "string") {
      if (!message?.result && !message?.error)
        refuse(id, INVALID_REQUEST, "this is not a JSON-RPC request; it needs a `method`")
    } else if (method === "notifications/cancelled") calls.get(params?.requestId)?.cancel.abort()
    else if (id === undefined) return
    else if (method !== "tools/call") {
      const result = localResult(message, profile, session.mode === "in-process")
      if (result) write({ id, result })
      else refuse(id, METHOD_NOT_FOUND, `there is no method ${method}`)
    } else if (
      typeof params?.name !== "string" ||
      typeof (params.arguments ?? {}) !== "object" ||
      Array.isArray(params.arguments)
    ) {
      refuse(id, INVALID_PARAMS, "tools/call needs `name`, a string, and `arguments`, an object")
    } else forward({ jsonrpc: "2.0", id, method, params: { ...params, arguments: params.arguments ?? {} } })
  }

  for await (const line of linesOf(Bun.stdin.stream())) {
    if (!line.trim()) continue
    let message: Message
    try {
      message = JSON.parse(line)
    } catch {
      refuse(null, PARSE_ERROR, "this line is not valid JSON; send one JSON-RPC message on each line")
      continue
    }
    handle(message)
  }
  const answered = Promise.all(calls.values().map(({ done }) => done)).then(() => output.end())
  await Promise.race([answered, Bun.sleep(LAST_ANSWERS_MS)])
  process.exit()
}

/** For a host that dies while something else keeps our input open. */
function exitWithParent(): void {
  const parent = process.ppid
  setInterval(() => process.ppid !== parent && process.exit(), PARENT_CHECK_MS).unref()
}
