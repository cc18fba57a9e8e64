import { beforeAll, expect, test } from "bun:test"
import { existsSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { Sandbox, until, writeFiles } from "../support/sandbox"

const FILES = { "a.ts": "export function low() {}\nexport function high() { low() }\n" }
const ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"
const sandbox = Sandbox.shared()
const project = sandbox.project(FILES)
beforeAll(() => sandbox.run(["index", project]))

const ask = (sql, args = {}, init = {}) => sandbox.api("query_graph", { project, sql, ...args }, init)

function sqlWorkerOf({ daemon: { pid } }) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean)
  return children.find((child) => commandOf(child).includes("sql-worker"))
}

function commandOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8")
  } catch {
    return ""
  }
}

test("joins the three views", async () => {
  const answer = await ask(`SELECT e.source_name, e.target_name, s.line, f.role, j.value FROM edges e
    JOIN symbols s ON s.id = e.target JOIN files f ON f.path = e.target_file, json_each('[7]') j WHERE e.kind = 'call';`)
  expect(answer.columns).toEqual(["source_name", "target_name", "line", "role", "value"])
  expect(answer.rows).toEqual([["high", "low", 1, "source", 7]])
})

test("sees only its snapshot", async () => {
  const sql = "SELECT name FROM symbols WHERE file = 'b.ts'"
  const { snapshot } = await ask(sql)
  writeFiles(project, { "b.ts": "export function added() {}\n" })
  expect((await ask(sql)).rows).toEqual([["added"]])
  expect((await ask(sql, { snapshot })).rows).toEqual([])
})

test("pages an endless result", async () => {
  expect(await ask(`${ENDLESS} SELECT i FROM n`, { limit: 2, offset: 3 })).toMatchObject({
    rows: [[4], [5]],
    nextOffset: 5,
  })
})

test.each([
  "SELECT nothing FROM symbols",
  "SELECT * FROM chunks",
  "SELECT * FROM main.files",
  "SELECT * FROM sqlite_master",
  "SELECT * FROM sqlite_temp_master",
  "SELECT * FROM pragma_database_list",
  "SELECT * FROM dbstat",
  "DELETE FROM files",
  "ATTACH 'OUT' AS other",
  "VACUUM INTO 'OUT'",
  "SELECT 1); VACUUM INTO 'OUT'; SELECT (1",
])("refuses %s, and gives the schema", async (sql) => {
  const out = join(sandbox.dir, "out.db")
  const { error } = await ask(sql.replace("OUT", out))
  expect(error).toMatchObject({ code: "invalid_argument", message: expect.stringContaining("symbols(id, name") })
  expect(existsSync(out)).toBe(false)
})

test("limits memory and the size of a result", async () => {
  expect(
    (await ask(`${ENDLESS} SELECT zeroblob(100000) || i AS b FROM n ORDER BY i DESC LIMIT 1e9`)).error.message,
  ).toContain("MB of memory")
  expect((await ask("SELECT zeroblob(5000000)")).error.message).toContain("the result is over")
})

test.skipIf(process.platform !== "linux")("the child ends when the call is cancelled", async () => {
  const cancel = new AbortController()
  const asked = ask(`${ENDLESS} SELECT count(*) FROM n`, {}, { signal: cancel.signal }).catch((error) => error.name)
  const child = await until(() => sqlWorkerOf(sandbox))
  cancel.abort()
  expect(await asked).toBe("AbortError")
  await until(() => commandOf(child) === "", 10_000)
})

test.skipIf(process.platform !== "linux")("the child ends at the deadline, and with its daemon", async () => {
  await using own = new Sandbox({ CAIRN_QUERY_TIMEOUT_MS: "2000" })
  const args = { project: own.project(FILES), sql: `${ENDLESS} SELECT count(*) FROM n` }
  await own.run(["index", args.project])
  const stored = readdirSync(own.home, { recursive: true })
  expect((await own.api("query_graph", args)).error.code).toBe("timeout")
  expect(sqlWorkerOf(own)).toBeUndefined()
  expect(readdirSync(own.home, { recursive: true })).toEqual(stored)
  const asked = own.api("query_graph", args).catch(() => "lost")
  const child = await until(() => sqlWorkerOf(own))
  process.kill(own.daemon.pid, "SIGKILL")
  expect(await asked).toBe("lost")
  await until(() => commandOf(child) === "")
})
