import { beforeAll, describe, expect, test } from "bun:test"
import { pathToFileURL } from "node:url"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js"
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js"
import { Sandbox, until } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

const sandbox = Sandbox.shared({ CAIRN_QUERY_TIMEOUT_MS: "600000" })
const launched = sandbox.project(
  { "launched.txt": "here\n", "slow.txt": `${"a".repeat(40)}!\n`.repeat(3000) },
  "launched",
)
const first = sandbox.project({ "first.txt": "here\n" }, "first é 100%")
const second = sandbox.project({ "second.txt": "here\n" }, "second")
beforeAll(() => sandbox.run(["index", launched]))

const SEARCH = { name: "search_code", arguments: { pattern: "here" } }
const rootsAt = (...folders) => ({ roots: folders.map((folder) => ({ uri: pathToFileURL(folder).href })) })
const fileIn = (result) => result.content[0].text.match(/(\w+)\.txt/)?.[1]
const meta = (capabilities = {}, revision = "2026-07-28") => ({
  "io.modelcontextprotocol/protocolVersion": revision,
  "io.modelcontextprotocol/clientCapabilities": capabilities,
})

function post(body, headers = {}, init = {}) {
  const accepted = { accept: "application/json, text/event-stream", "content-type": "application/json" }
  return sandbox.fetch("/mcp", {
    method: "POST",
    headers: { ...accepted, ...headers },
    body: JSON.stringify(body),
    ...init,
  })
}

function postStateless(method, params, headers = {}, init = {}) {
  const revision = params._meta["io.modelcontextprotocol/protocolVersion"] ?? "2026-07-28"
  const mirrored = { "mcp-protocol-version": revision, "mcp-method": method, "mcp-name": params.name ?? "" }
  return post({ jsonrpc: "2.0", id: 1, method, params }, { ...mirrored, ...headers }, init)
}

test("answers follow the host's roots as they change, and `project` wins", async () => {
  let roots = rootsAt(first, second)
  const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: { listChanged: true } } })
  client.setRequestHandler(ListRootsRequestSchema, () => roots)
  await client.connect(
    new StdioClientTransport({ command: sandbox.binary, args: ["stdio"], env: sandbox.env, cwd: launched }),
  )
  const after = async (changed) => {
    roots = changed
    await client.sendRootsListChanged()
    return fileIn(await client.callTool(SEARCH))
  }
  expect(fileIn(await client.callTool(SEARCH))).toBe("first")
  expect(await after(rootsAt(second))).toBe("second")
  expect(fileIn(await client.callTool({ ...SEARCH, arguments: { pattern: "here", project: first } }))).toBe("first")
  expect(await after(rootsAt())).toBe("launched")
  await client.close()
})

describe.each(["stdio", "http"])("over %s", (transport) => {
  async function request(method, params) {
    if (transport === "http") return (await postStateless(method, params)).json()
    await using relay = new StdioClient(sandbox, { cwd: launched })
    return await relay.request(method, params, 1)
  }

  test("the stateless revision is discovered, listed and called", async () => {
    const complete = { resultType: "complete", _meta: { "io.modelcontextprotocol/serverInfo": { name: "cairn" } } }
    const { result } = await request("server/discover", { _meta: meta() })
    expect(result).toMatchObject({ ...complete, capabilities: { experimental: { "codex/sandbox-state-meta": {} } } })
    expect(result.supportedVersions).toEqual(expect.arrayContaining(["2026-07-28", "2025-03-26"]))
    expect((await request("tools/list", { _meta: meta() })).result).toMatchObject({
      ...complete,
      cacheScope: "private",
    })
    const codex = { "codex/sandbox-state-meta": { sandboxCwd: pathToFileURL(second).href } }
    const called = await request("tools/call", { ...SEARCH, _meta: { ...meta(), ...codex } })
    expect([called.result.resultType, fileIn(called.result)]).toEqual(["complete", "second"])
  })

  test("a stateless call asks for roots, once", async () => {
    const call = { ...SEARCH, _meta: meta({ roots: {} }) }
    const { resultType, inputRequests, requestState } = (await request("tools/call", call)).result
    expect([resultType, inputRequests.roots.method]).toEqual(["input_required", "roots/list"])
    const answered = await request("tools/call", { ...call, requestState, inputResponses: { roots: rootsAt(first) } })
    expect(fileIn(answered.result)).toBe("first")
    expect((await request("tools/call", { ...call, requestState })).result.resultType).toBe("complete")
  })

  test("what the stateless revision forbids is refused with its codes", async () => {
    expect((await request("tools/list", { _meta: meta({}, "2099-01-01") })).error).toMatchObject({
      code: -32022,
      data: { requested: "2099-01-01" },
    })
    expect((await request("server/discover", { _meta: {} })).error.code).toBe(-32602)
    expect((await request("ping", { _meta: meta() })).error.code).toBe(-32601)
  })

  test.each([[[1]], [[1, 2]]])("a batch with the requests %j gets a list of responses", async (ids) => {
    const params = { name: "search_code", arguments: { pattern: "here", project: launched } }
    const calls = ids.map((id) => ({ jsonrpc: "2.0", id, method: "tools/call", params }))
    const batch = [...calls, { jsonrpc: "2.0", method: "notifications/initialized" }]
    const text =
      transport === "http"
        ? await (await post(batch)).text()
        : (await sandbox.run(["stdio"], { stdin: Buffer.from(JSON.stringify(batch)) })).stdout
    expect(JSON.parse(text).map(({ id, result }) => [id, fileIn(result)])).toEqual(ids.map((id) => [id, "launched"]))
  })
})

test("headers that disagree with the body are refused", async () => {
  const response = await postStateless("tools/call", { ...SEARCH, _meta: meta() }, { "mcp-name": "explore" })
  expect([response.status, (await response.json()).error.code]).toEqual([400, -32020])
})

describe("a slow call over HTTP stops", () => {
  const slow = { name: "search_code", arguments: { pattern: "^(a+)+\\1$", regex: true, project: launched } }
  const activity = async () => (await sandbox.fetch("/api/activity")).json()
  const cancelled = async () => (await activity()).calls.filter(({ error }) => error === "cancelled").length
  const underWay = () => until(async () => (await activity()).inFlight > 0)

  test("when its own session cancels it", async () => {
    const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } }
    const open = async () => {
      const { headers } = await post({ jsonrpc: "2.0", id: 0, method: "initialize", params })
      return { "mcp-session-id": headers.get("mcp-session-id") }
    }
    const [own, other] = [await open(), await open()]
    const cancellation = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 7 } }
    const call = post({ jsonrpc: "2.0", id: 7, method: "tools/call", params: slow }, own)
    await underWay()
    await post(cancellation, other)
    expect(await cancelled()).toBe(0)
    await post(cancellation, own)
    expect((await (await call).json()).result._meta["cairn/error"].code).toBe("cancelled")
  })

  test.each([[{}], [{ progressToken: 1 }]])("when its connection closes, with %j", async (progress) => {
    await until(async () => (await activity()).inFlight === 0)
    const before = await cancelled()
    const connection = new AbortController()
    const params = { ...slow, _meta: { ...meta(), ...progress } }
    postStateless("tools/call", params, {}, { signal: connection.signal }).catch(() => undefined)
    await underWay()
    connection.abort()
    expect(await until(async () => (await cancelled()) - before)).toBe(1)
  })
})
