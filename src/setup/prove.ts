import { homedir } from "node:os"
import { linesOf } from "../client/lines"
import type { Message } from "../mcp/wire"
import { VERSION } from "../platform/build-info"
import { fetchLocal, probePort } from "../platform/handshake"
import { childEnvironment } from "../platform/image"
import type { EntryState } from "./entries"
import { textOf } from "./programs"

type Send = (message: Message) => Promise<Message | undefined>

const TIMEOUT_MS = 30_000

/** Connects through an entry as its host would, and returns how many tools it is offered. */
export function proveEntry({ url, command, variables }: EntryState): Promise<number> {
  if (url) return overHttp(new URL(url))
  return command ? overStdio(command, variables) : Promise.reject(new Error("it has no entry for cairn"))
}

async function handshake(send: Send): Promise<number> {
  const request = async (id: number, method: string, params: object): Promise<unknown> => {
    const response = await send({ jsonrpc: "2.0", id, method, params })
    if (!response?.result) throw new Error(`${method} failed: ${response?.error?.message ?? "there was no answer"}`)
    return response.result
  }
  const clientInfo = { name: "cairn setup", version: VERSION }
  await request(1, "initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo })
  await send({ jsonrpc: "2.0", method: "notifications/initialized" })
  return ((await request(2, "tools/list", {})) as { tools: unknown[] }).tools.length
}

async function overStdio(command: string[], variables: Record<string, string> = {}): Promise<number> {
  const env = childEnvironment(variables)
  const child = Bun.spawn(command, { cwd: homedir(), env, stdio: ["pipe", "pipe", "pipe"], timeout: TIMEOUT_MS })
  const lines = linesOf(child.stdout)
  try {
    return await handshake(async (message) => {
      child.stdin.write(`${JSON.stringify(message)}\n`)
      await child.stdin.flush()
      if (message.id === undefined) return undefined
      const { value } = await lines.next()
      if (value === undefined) throw new Error((await textOf(child.stderr)).trim() || "it ended without an answer")
      return JSON.parse(value)
    })
  } finally {
    child.kill()
  }
}

async function overHttp(url: URL): Promise<number> {
  const probe = await probePort(Number(url.port), TIMEOUT_MS)
  if (probe.found !== "daemon") throw new Error(`your daemon is not on port ${url.port}; see \`cairn service status\``)
  const headers = {
    authorization: `Bearer ${probe.daemon.token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  }
  return handshake(async (message) => {
    const init = { method: "POST", headers, body: JSON.stringify(message), signal: AbortSignal.timeout(TIMEOUT_MS) }
    const response = await fetchLocal(probe.daemon.port, url.pathname, init)
    return message.id === undefined ? undefined : ((await response.json()) as Message)
  })
}
