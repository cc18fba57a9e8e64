import type { Message } from "../mcp/wire"
import { messageOf } from "../platform/errors"
import { linesOf } from "./lines"
import { localResult } from "./local-answers"
import { Session } from "./session"

/** `cairn stdio`: JSON-RPC lines in and out, with tool calls passed on to the daemon. */
export async function runRelay(profile: string): Promise<void> {
  const session = new Session({
    folder: process.env.CLAUDE_PROJECT_DIR || process.cwd(),
    profile,
    name: `stdio ${process.pid}`,
  })
  const write = (message: Omit<Message, "jsonrpc">): void =>
    void Bun.write(Bun.stdout, `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
  for await (const line of linesOf(Bun.stdin.stream())) {
    let request: Message
    try {
      request = JSON.parse(line)
    } catch {
      write({
        id: null,
        error: { code: -32700, message: "this line is not valid JSON; send one JSON-RPC message on each line" },
      })
      continue
    }
    const { id, method } = request
    if (id === undefined) continue
    const result = localResult(request, profile, false)
    if (result) write({ id, result })
    else if (method !== "tools/call") write({ id, error: { code: -32601, message: `there is no method ${method}` } })
    else
      session
        .send(request, new AbortController().signal, write)
        .then(write, (error) => write({ id, error: { code: -32603, message: messageOf(error) } }))
  }
  process.exit()
}
