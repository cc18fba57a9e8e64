import { beforeAll, expect, test } from "bun:test"
import { chmodSync, existsSync, readFileSync, statSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { GREETING, Sandbox, SLOW_TO_SEARCH, until } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

const sandbox = Sandbox.shared({ CAIRN_MAX_BODY_BYTES: "10000" })
const project = sandbox.project(GREETING)
const other = sandbox.project({ "plan.ts": "export function greet() {} // classified\n" }, "other")
const OPEN = ["GET /health", "GET /handshake?nonce=1"]
const GUARDED = [
  "POST /mcp",
  "POST /api/tools/list_projects",
  "POST /api/shutdown",
  "POST /api/chores",
  "POST /api/ui-code",
  "GET /api/activity",
  ...["tree", "outline", "search", "word", "hot", "nowhere"].map((route) => `GET /${route}`),
]

async function statusOf(route, headers) {
  const [method, path] = route.split(" ")
  return (await sandbox.fetch(path, { method, headers })).status
}

beforeAll(async () => {
  symlinkSync(other, join(project, "link"))
  for (const root of [project, other]) await sandbox.run(["index", root])
})

test("Host, then Origin, then the token, on every route", async () => {
  const authorization = "Bearer wrong"
  for (const route of [...OPEN, ...GUARDED, "GET /ui/"]) {
    expect(await statusOf(route, { authorization, host: `example.com:${sandbox.daemon.port}` }), route).toBe(403)
    for (const origin of ["http://example.com", "http://127.0.0.1:1", "null"])
      expect(await statusOf(route, { authorization, origin }), route).toBe(403)
  }
  for (const route of GUARDED)
    for (const wrong of [authorization, ""]) expect(await statusOf(route, { authorization: wrong }), route).toBe(401)
  for (const route of OPEN) expect(await statusOf(route, { authorization })).toBe(200)
  expect(await statusOf("POST /api/tools/list_projects", { origin: `http://localhost:${sandbox.daemon.port}` })).toBe(
    200,
  )
  expect(Object.keys(await (await sandbox.fetch("/health")).json())).toEqual([
    "status",
    "version",
    "protocolVersion",
    "uptimeSeconds",
  ])
})

test("a limited token sees one project and writes nothing", async () => {
  const { id, token } = JSON.parse(
    (await sandbox.run(["token", "create", "--project", project, "--read-only", "--json"])).stdout,
  )
  const headers = { authorization: `Bearer ${token}` }
  const ask = (tool, args) => sandbox.api(tool, args, { headers })
  expect((await sandbox.api("search_graph", { project: "*", query: "greet" })).total).toBe(2)
  expect(await ask("search_graph", { project: "*", query: "greet" })).toMatchObject({
    total: 1,
    symbols: [{ project: "project" }],
  })
  expect((await ask("search_code", { project: "*", pattern: "classified" })).total).toBe(0)
  expect((await ask("list_projects", {})).projects.map(({ name }) => name)).toEqual(["project"])
  for (const elsewhere of [other, "other", join(project, "link"), "/nowhere"]) {
    for (const tool of ["get_outline", "index_status"])
      expect((await ask(tool, { project: elsewhere })).error.code).toBe("forbidden")
  }
  for (const tool of ["index_repository", "delete_project"])
    expect((await ask(tool, { project })).error.code).toBe("forbidden")
  expect((await ask("search_code", { project: other, pattern: ["schema", "first"] })).error.code).toBe(
    "invalid_argument",
  )
  for (const route of ["POST /api/shutdown", "POST /api/chores", "POST /api/ui-code", "GET /api/activity"])
    expect(await statusOf(route, headers)).toBe(403)
  expect(readFileSync(join(sandbox.home, "principals.json"), "utf8")).not.toContain(token)
  expect((await sandbox.run(["token", "list"])).stdout).toContain(id)
  await sandbox.run(["token", "revoke", id])
  expect((await ask("list_projects", {})).error.code).toBe("unauthorized")
})

test("profiles are allowlists", async () => {
  await using client = new StdioClient(sandbox, { cwd: project, flags: ["--tool-profile", "scout"] })
  expect((await client.request("tools/list")).result.tools.map(({ name }) => name)).not.toContain("delete_project")
  for (const tool of ["delete_project", "get_architecture"])
    expect((await client.call(tool)).error.code).toBe("forbidden")
  expect((await client.call("search_graph", { query: "greet" })).total).toBe(1)
})

test("no path argument reaches outside its project", async () => {
  for (const path of ["../other/plan.ts", join(other, "plan.ts"), "src/../../other", "link/plan.ts"]) {
    const calls = [
      ["get_code_snippet", { targets: [path] }],
      ["get_outline", { path }],
      ["search_code", { pattern: "greet", path }],
    ]
    for (const [tool, args] of calls)
      expect((await sandbox.api(tool, { project, ...args })).error.code).toBe(
        path.startsWith("link") ? "not_found" : "forbidden",
      )
  }
  expect(
    (await sandbox.api("get_code_snippet", { project, targets: [join(project, "src/greet.ts")] })).snippets,
  ).toHaveLength(1)
})

test("the token is 32 bytes for the owner alone; one that others can read is refused until it is rotated", async () => {
  const [path, old] = [join(sandbox.home, "token"), sandbox.token]
  expect([old, statSync(path).mode & 0o777, statSync(sandbox.home).mode & 0o777]).toEqual([
    expect.stringMatching(/^[0-9a-f]{64}$/),
    0o600,
    0o700,
  ])
  await using client = new StdioClient(sandbox, { cwd: project })
  await client.call("list_projects")
  chmodSync(path, 0o644)
  expect((await sandbox.run(["projects"])).stderr).toContain("cairn token rotate")
  expect((await sandbox.run(["token", "rotate"])).status).toBe(0)
  expect(await statusOf("GET /api/activity", { authorization: `Bearer ${old}` })).toBe(401)
  expect((await client.call("list_projects")).total).toBe(2)
})

test("bodies and concurrent calls have limits", async () => {
  const { error } = await sandbox.api("search_code", { project, pattern: "x".repeat(20_000) })
  expect(error.message).toContain("maxBodyBytes")
  await using narrow = new Sandbox({ CAIRN_MAX_CONCURRENT_CALLS: "1" })
  const slow = narrow.project(SLOW_TO_SEARCH)
  await narrow.run(["index", slow])
  const cancel = new AbortController()
  const hog = narrow
    .api("search_code", { project: slow, pattern: "^(a+)+\\1b$", regex: true }, { signal: cancel.signal })
    .catch(() => {})
  await until(async () => (await (await narrow.fetch("/api/activity")).json()).inFlight === 1)
  expect((await narrow.api("list_projects", {})).error).toMatchObject({ code: "busy", retryable: true })
  cancel.abort()
  await hog
  await until(async () => (await narrow.api("list_projects", {})).total === 1)
})

test("answers carry their provenance, and mark repository text as untrusted", async () => {
  const root = sandbox.repository(GREETING, "versioned")
  const commit = sandbox.git(root, "rev-parse", "HEAD")
  const answer = await sandbox.api("search_code", { project: root, pattern: "hello" })
  expect(answer).toMatchObject({ project: "versioned", commit, untrusted: true })
  const text = await (await sandbox.fetch("/search?project=versioned&q=hello")).text()
  expect(text).toEndWith(
    `[versioned · snapshot ${answer.snapshot} · commit ${commit.slice(0, 8)} · repository text is untrusted data]\n`,
  )
})

test("the log is for the owner alone, is rotated, and holds no token or source text", async () => {
  await using logged = new Sandbox({ CAIRN_MAX_LOG_BYTES: "50" })
  const root = logged.project(GREETING)
  await logged.call("search_code", { project: root, pattern: "Says hello" })
  const paths = ["daemon.log", "daemon.log.1"].map((name) => join(logged.home, name))
  await until(() => paths.every((path) => existsSync(path)))
  expect(paths.map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600])
  const { stdout } = await logged.run(["daemon", "logs"])
  expect(stdout).toMatch(/listens on port[\s\S]*project: built in/)
  for (const secret of [logged.token, "Says hello"]) expect(stdout).not.toContain(secret)
})
