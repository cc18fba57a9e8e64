import { beforeAll, expect, test } from "bun:test"
import { execSync } from "node:child_process"
import { parseFixture } from "../support/fixture"
import { Sandbox, writeFiles } from "../support/sandbox"

const { files } = parseFixture(`
  // file: server/paths.js
  export const BASE = "/api"
  // file: server/app.js
  import express from "express"
  import { BASE } from "./paths.js"
  import { users } from "./users.js"
  const app = express()
  app.use(BASE + "/users", users)
  // app.get("/retired", users)
  // file: server/users.js
  import { Router } from "express"
  export const users = Router()
  users.get("/:id", show)
  users.delete("/:id", (request) => {
    query("DELETE")
  })
  function show() {
    return query("SELECT")
  }
  function query(sql) {}
  // file: web/Profile.tsx
  export function Profile({ id }) {
    return fetch(\`/api/users/\${id}\`)
  }
  export const link = (id) => <a href={"/api/users/" + id} />
  // file: web/src/pages/Home.tsx
  export default function Home() {}
  // file: tests/test_users.py
  def test_show(client):
      client.get("/api/users/1")
  // file: tests/test_other.py
  def test_other(client):
      client.get("/api/other")
`)

const sandbox = Sandbox.shared()
let project = ""
const ask = (tool, args) => sandbox.call(tool, { project, ...args })
const routes = async () =>
  (await ask("get_architecture", { aspects: ["routes"] })).routes.map(({ method, path, handler, framework }) =>
    [method, path, handler?.name, framework].join(" "),
  )
const sites = ({ edges }) => edges.map(({ file, line, from, rule }) => `${file}:${line} ${from.name} by ${rule}`)

beforeAll(() => {
  project = sandbox.project(files)
  execSync("git init -q && git add -A && git -c user.name=t -c user.email=t@example.test commit -qm first", {
    cwd: project,
  })
})

test("routes have their whole paths, and a comment has none", async () => {
  expect(await routes()).toEqual(["GET /api/users/:id show express", "DELETE /api/users/:id  express"])
})

test("a route is a symbol, found by kind, by a part of its path, or with its parameters written another way", async () => {
  const names = async (args) => (await ask("search_graph", args)).symbols.map(({ name }) => name)
  expect(await names({ kind: "route" })).toEqual(["GET /api/users/:id", "DELETE /api/users/:id"])
  expect(await names({ query: "delete /api/u" })).toEqual(["DELETE /api/users/:id"])
  expect((await names({ query: "GET /api/users/{user}" }))[0]).toBe("GET /api/users/:id")
  const { rows } = await ask("query_graph", { sql: "SELECT name FROM symbols WHERE kind = 'route' ORDER BY line" })
  expect(rows.flat()).toEqual(["GET /api/users/:id", "DELETE /api/users/:id"])
})

test("a handler's references are its route and its clients, each with its rule", async () => {
  expect(sites(await ask("trace_path", { symbol: "show", relation: "references" }))).toEqual([
    "server/users.js:3 GET /api/users/:id by express",
    "web/Profile.tsx:2 Profile by http",
    "tests/test_users.py:2 test_show by http",
  ])
})

test("a path that no rule understood is among a route's unexplained lines", async () => {
  const answer = await ask("trace_path", { symbol: "GET /api/users/:id", relation: "callers" })
  expect(answer.edges.map(({ file }) => file)).toEqual(["web/Profile.tsx", "tests/test_users.py"])
  expect(answer.unresolved.map(({ file, line }) => `${file}:${line}`)).toContain("web/Profile.tsx:4")
  expect(answer.coverage).toMatchObject({ name: "users", here: 3 })
})

test("a trace leads from a component to the query, and a handler in place is its route's body", async () => {
  const path = await ask("trace_path", { symbol: "Profile", to: "query", relation: "callees" })
  expect(path.edges.map(({ to }) => to.name)).toEqual(["show", "query"])
  const callers = await ask("trace_path", { symbol: "query", relation: "callers" })
  expect(callers.edges.map(({ from }) => from.name)).toEqual(["DELETE /api/users/:id", "show"])
})

test("a change to a handler affects its clients, and the tests that reach it over HTTP", async () => {
  writeFiles(project, { "server/users.js": files["server/users.js"].replace("SELECT", "SELECT 1") })
  const { stdout } = await sandbox.run(["impact", "--project", project])
  expect(stdout).toContain("Profile")
  expect(stdout).toContain("tests/test_users.py")
  expect(stdout).not.toContain("test_other")
})

test("changing a constant in another file moves the routes, and the requests then miss them", async () => {
  writeFiles(project, { "server/paths.js": 'export const BASE = "/v2"\n' })
  expect((await routes())[0]).toBe("GET /v2/users/:id show express")
  expect((await ask("trace_path", { symbol: "show", relation: "callers" })).total).toBe(1)
})
