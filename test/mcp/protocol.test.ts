import { beforeAll, describe, expect, test } from "bun:test"
import { join } from "node:path"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js"
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js"
import { GREETING, ROOT, Sandbox } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

const sandbox = Sandbox.shared()
const project = sandbox.project(GREETING)
beforeAll(() => sandbox.run(["daemon", "start"]))

const TRANSPORTS = {
  stdio: () => new StdioClientTransport({ command: sandbox.binary, args: ["stdio"], env: sandbox.env, cwd: project }),
  http: () =>
    new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${sandbox.daemon.port}/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${sandbox.token}` } },
    }),
}

test.each(Object.keys(TRANSPORTS))("the SDK's client works over %s", async (transport) => {
  const client = new Client({ name: "test", version: "1" })
  await client.connect(TRANSPORTS[transport]())
  await client.ping()
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("search_code")
  expect([await client.listResources(), await client.listPrompts()]).toEqual([{ resources: [] }, { prompts: [] }])

  const progress = []
  await client.callTool({ name: "index_repository", arguments: { project, full: true } }, undefined, {
    onprogress: (notice) => progress.push(notice.progress),
  })
  expect(progress.length).toBeGreaterThan(1)
  expect(progress).toEqual([...new Set(progress)].sort((one, other) => one - other))

  const [found, failed] = await Promise.all(
    ["greet", "gret"].map((symbol) => client.callTool({ name: "trace_path", arguments: { project, symbol } })),
  )
  expect(found).toEqual({ content: [{ type: "text", text: expect.stringContaining("src/main.ts:4") }] })
  expect(failed).toEqual({
    isError: true,
    _meta: { "cairn/error": expect.objectContaining({ code: "not_found" }) },
    content: [{ type: "text", text: expect.stringContaining("near names: greet") }],
  })
  await client.close()
})

test.each(["all", "analysis", "scout"])(
  "the relay's own answers equal the SDK server's, for the %s profile",
  async (profile) => {
    await using relay = new StdioClient(sandbox, { flags: ["--tool-profile", profile] })
    const opening = (protocolVersion) => [
      "initialize",
      { protocolVersion, capabilities: {}, clientInfo: { name: "test", version: "1" } },
    ]
    const plain = ["tools/list", "ping", "resources/list", "resources/templates/list", "prompts/list"].map((method) => [
      method,
      {},
    ])
    for (const [method, params] of [opening("2025-06-18"), opening("2099-01-01"), ...plain]) {
      const headers = {
        accept: "application/json, text/event-stream",
        "content-type": "application/json",
        "x-cairn-profile": profile,
      }
      const response = await sandbox.fetch("/mcp", {
        method: "POST",
        headers,
        body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
      })
      expect(await relay.request(method, params, 1)).toEqual(await response.json())
    }
  },
)

test("the relay answers a handshake without a daemon, and serves on after bad lines", async () => {
  await using empty = new Sandbox()
  await using relay = new StdioClient(empty)
  expect((await relay.request("tools/fetch")).error.code).toBe(-32601)
  for (const line of ["{oops", "", "null", "[]", '{"id":"x"}']) relay.writeLine(line)
  expect((await relay.request("tools/call", { arguments: 1 })).error.code).toBe(-32602)
  expect(relay.others.map(({ error }) => error.code)).toEqual([-32700, -32600, -32600, -32600])
  expect((await relay.request("tools/list")).result.tools.length).toBeGreaterThan(8)
  expect(await Bun.file(join(empty.home, "token")).exists()).toBeFalse()
})

test("a piped request is answered before the client exits", async () => {
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "list_projects" } }
  const { stdout, status } = await sandbox.run(["stdio-client"], { stdin: Buffer.from(JSON.stringify(request)) })
  expect([JSON.parse(stdout).result.content[0].text, status]).toEqual([expect.stringContaining("project"), 0])
})

describe("the conformance suite", () => {
  test.each(["server-initialize", "ping", "tools-list", "dns-rebinding-protection"])("%s", async (scenario) => {
    // It cannot send a token. Its own address becomes the daemon's; a foreign Host or Origin passes as it is.
    using proxy = Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      async fetch(request, { port }) {
        const headers = Object.fromEntries(
          [...request.headers].map(([name, value]) => [
            name,
            /^(host|origin)$/.test(name) ? value.replace(`:${port}`, `:${sandbox.daemon.port}`) : value,
          ]),
        )
        return sandbox.fetch("/mcp", {
          method: request.method,
          headers,
          body: request.method === "POST" ? await request.text() : undefined,
        })
      },
    })
    const suite = join(ROOT, "node_modules/@modelcontextprotocol/conformance/dist/index.js")
    const { stdout, status } = await sandbox.run(
      [suite, "server", "--url", `http://127.0.0.1:${proxy.port}/mcp`, "--scenario", scenario],
      { binary: process.execPath },
    )
    expect([stdout, status]).toEqual([expect.stringMatching(/Passed: ([1-9])\/\1, 0 failed/), 0])
  })
})
