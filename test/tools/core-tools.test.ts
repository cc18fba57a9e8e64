import { beforeAll, describe, expect, test } from "bun:test"
import { existsSync, rmSync } from "node:fs"
import { join } from "node:path"
import { GREETING, Sandbox, writeFiles } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

const sandbox = Sandbox.shared()
const project = sandbox.repository({
  "src/app.ts": 'import { Cart } from "./cart"\n\nexport function checkout(cart: Cart) {\n  return cart.total()\n}\n',
  "src/cart.ts":
    "export class Cart {\n  /** Sums the lines. */\n  total(): number {\n    return 0 // subtotal\n  }\n}\nexport function parseHTTPHeader() {}\n",
  "src/order.py": "class Order:\n    def total(self):\n        return TOTAL\n",
  "app.test.ts": "total\n",
  "notes.txt": Array.from({ length: 3000 }, (_, at) => `note number ${at + 1}\n`).join(""),
})
const ask = (tool, args) => sandbox.api(tool, { project, ...args })
const say = async (tool, args) =>
  (
    await (
      await sandbox.fetch(`/api/tools/${tool}`, {
        method: "POST",
        body: JSON.stringify({ project, format: "text", ...args }),
      })
    ).text()
  ).trimEnd()
const body = async (tool, args) => (await say(tool, args)).split("\n").slice(0, -1)
const places = (rows) => rows.map(({ file, line }) => `${file}:${line}`)
beforeAll(() => sandbox.run(["index", project]))

describe("search_code", () => {
  test("names the symbol of each hit: definitions first, tests last", async () => {
    expect(await body("search_code", { pattern: "total", word: true })).toEqual([
      "4 matching lines",
      "src/cart.ts:3 Cart.total (definition): total(): number {",
      "src/order.py:2 Order.total (definition): def total(self):",
      "src/app.ts:4 checkout: return cart.total()",
      "app.test.ts:1: total",
    ])
  })

  test.each([
    [{ pattern: "total" }, 5],
    [{ pattern: "total", ignore_case: true }, 6],
    [{ pattern: "(?i)^\\s+return total$", regex: true }, 1],
    [{ pattern: "total(" }, 3],
    [{ pattern: "total", path: "src" }, 4],
    [{ pattern: "total", path: "*.py" }, 1],
    [{ pattern: "absent" }, 0],
  ])("%j matches %d lines", async (args, total) =>
    expect(await ask("search_code", args)).toMatchObject({ total, totalExact: true }),
  )

  test("gives context once, however hits overlap", async () => {
    const rows = await body("search_code", { pattern: "number [23]$", regex: true, context: 1 })
    expect(rows.slice(1)).toEqual([
      "notes.txt",
      " 1- note number 1",
      " 2: note number 2",
      " 3: note number 3",
      " 4- note number 4",
    ])
  })

  test("stays within its budget, and says how to get the rest", async () => {
    const text = await say("search_code", { pattern: "note", limit: 3000 })
    const offset = Number(text.match(/offset=(\d+)/)[1])
    expect([text.length <= 10_000, text.includes(`\n ${offset}: note number ${offset}\n…`)]).toEqual([true, true])
    expect(await ask("search_code", { pattern: "note", offset, limit: 1 })).toMatchObject({
      truncated: true,
      nextOffset: offset + 1,
      matches: [{ line: offset + 1 }],
    })
    expect((await say("search_code", { pattern: "note", limit: 3000, budget: 50_000 })).length).toBeGreaterThan(40_000)
  })
})

test.each([
  [{ query: "Cart.total" }, ["Cart.total exact"]],
  [{ query: "check" }, ["checkout prefix"]],
  [{ query: "http header" }, ["parseHTTPHeader words"]],
  [{ query: "chekout" }, ["checkout fuzzy"]],
  [{ query: "total", path: "src/order.py" }, ["Order.total exact"]],
  [{ name_pattern: "^[CO]", kind: "class" }, ["Cart", "Order"]],
  [{ query: "nothingLikeIt" }, []],
])("search_graph %j", async (args, found) => {
  expect(
    (await ask("search_graph", args)).symbols.map(({ qualifiedName, match }) =>
      [qualifiedName, match].join(" ").trim(),
    ),
  ).toEqual(found)
})

describe("get_code_snippet", () => {
  test("takes every way of naming a symbol, and answers an ambiguous name for each definition", async () => {
    const [{ id, doc, signature }] = (await ask("search_graph", { query: "Cart.total" })).symbols
    expect([doc, signature]).toEqual(["Sums the lines.", "total(): number"])
    for (const target of [
      id,
      "Cart.total",
      "Cart::total",
      "src/cart.ts:total",
      "cart.ts:Cart.total",
      "src/cart.ts:4",
    ]) {
      expect((await ask("get_code_snippet", { targets: [target] })).snippets, target).toMatchObject([
        { file: "src/cart.ts", line: 3, endLine: 5 },
      ])
    }
    expect(places((await ask("get_code_snippet", { targets: ["total"] })).snippets)).toEqual([
      "src/cart.ts:3",
      "src/order.py:2",
    ])
  })

  test("gives ranges and files, and names the rest of a long one", async () => {
    expect(await body("get_code_snippet", { targets: ["notes.txt:2-3", "Crat"] })).toEqual([
      expect.stringContaining("symbol Crat not found"),
      "notes.txt:2-3",
      "2\tnote number 2",
      "3\tnote number 3",
    ])
    expect(await say("get_code_snippet", { targets: ["notes.txt"] })).toMatch(
      /the rest: get_code_snippet\(targets=\["notes\.txt:\d+-3000"\]/,
    )
  })
})

test("get_outline gives a file's symbols, a folder's files, and the latest changes", async () => {
  expect(await body("get_outline", { path: "src/order.py" })).toEqual([
    "2 symbols in src/order.py",
    "1-3 class Order",
    " 2-3 def total(self)",
  ])
  expect((await ask("get_outline", { path: "src" })).files.map(({ file }) => file)).toEqual([
    "src/app.ts",
    "src/cart.ts",
    "src/order.py",
  ])
  writeFiles(project, { "Shop.cs": "namespace Acme.Shop.Web;\nclass Cart {}\n" })
  expect(await body("get_outline", { path: "Shop.cs" })).toEqual([
    "2 symbols in Shop.cs",
    "1-2 namespace Acme.Shop.Web",
    " 2 class Cart",
  ])
  writeFiles(project, { "src/zebra.txt": "new\n" })
  expect(await (await sandbox.fetch("/hot?project=project&limit=1")).text()).toContain("src/zebra.txt")
})

test.each([
  ["search_code", {}, "invalid_argument", "needs `pattern`"],
  ["search_code", { pattern: "(", regex: true }, "invalid_argument", "invalid regex"],
  ["search_code", { pattern: "a", limit: "many" }, "invalid_argument", "`limit` must be a whole number"],
  ["search_code", { pattern: "a", limit: -1 }, "invalid_argument", "`limit` must be at least 1"],
  ["search_code", { pattern: "a", path: "src/crat.ts" }, "not_found", "no file or folder src/crat.ts"],
  ["search_code", { pattern: "a", project: "/no/such/folder" }, "not_found", "no project or folder"],
  ["search_graph", { kind: "gadget" }, "invalid_argument", "must be one of class"],
  ["get_outline", { path: "lib/cart.ts" }, "not_found", "did you mean src/cart.ts?"],
  ["get_code_snippet", { targets: ["src/app.ts:90-99"] }, "invalid_argument", "has lines 1-5"],
  ["serch_code", {}, "invalid_argument", "did you mean search_code?"],
])("%s %j fails with one clear line", async (tool, args, code, message) => {
  const { error } = await ask(tool, args)
  expect(error).toEqual({ code, message: expect.stringContaining(message), retryable: false })
  expect(error.message).not.toContain("\n")
})

test("forgives what hosts do to arguments, and names the unknown ones", async () => {
  const sloppy = {
    targets: '["Cart.total"]',
    limit: "5",
    budget: 0,
    snapshot: "",
    offset: null,
    wait_for_previous: true,
    colour: "red",
  }
  expect(await ask("get_code_snippet", sloppy)).toMatchObject({ total: 1, ignoredArguments: ["colour"] })
  expect(await say("get_code_snippet", sloppy)).toContain("Ignored unknown arguments: colour")
})

test("a client's project is the repository around its folder, and the home folder and / are not indexed unasked", async () => {
  await using inside = new StdioClient(sandbox, { cwd: join(project, "src") })
  expect((await inside.call("get_outline")).root).toBe(project)
  await using told = new StdioClient(sandbox, { cwd: "/", env: { CLAUDE_PROJECT_DIR: project } })
  expect((await told.call("get_outline")).root).toBe(project)
  for (const cwd of [sandbox.user, "/"]) {
    await using lost = new StdioClient(sandbox, { cwd })
    for (const tool of ["get_outline", "index_repository"])
      expect((await lost.call(tool)).error.message).toContain("too wide to index unasked")
  }
  expect((await sandbox.api("list_projects", {})).projects.map(({ root }) => root)).toEqual([project])
})

test("projects of one name are told apart, answer without their trees, and can be deleted", async () => {
  const twin = sandbox.project(GREETING, "elsewhere/project")
  expect(await sandbox.api("index_repository", { repo_path: twin })).toMatchObject({
    project: "project-2",
    counts: { files: 2, symbols: 2 },
  })
  expect(await say("search_code", { project: "*", pattern: "export function" })).toMatch(
    /^4 matching lines[\s\S]*\[project-2\] src\/greet.ts:2/,
  )
  rmSync(twin, { recursive: true })
  expect(await sandbox.api("search_graph", { project: "project-2", query: "greet" })).toMatchObject({
    total: 1,
    stale: expect.any(Array),
  })
  expect((await sandbox.api("delete_project", { project: twin })).deleted).toBeTrue()
  expect([(await sandbox.api("list_projects", {})).total, existsSync(project)]).toEqual([1, true])
})
