import { beforeAll, expect, test } from "bun:test"
import { rmSync } from "node:fs"
import { presentAnswer } from "../../src/tools/answer"
import { searchCode } from "../../src/tools/search-code"
import { Sandbox, writeFiles } from "../support/sandbox"

const sandbox = Sandbox.shared()
const project = sandbox.project({
  ".env": "total=hush\n",
  "notes.txt": "The total is final.\n",
  "shop.py": `import json
from tidetables.moon import phase as tide
class Cart:
    def total(self): return 1
    def empty(self): pass
class Trolley(Cart): pass
class Order:
    def total(self): return 2
def pay(cart: Cart, order: Order, thing):
    cart.total()
    order.total()
    thing.total()
    # the total
    print("no total yet")
    getattr(thing, "total")
    json.total()
    tide()
def rake(total): pass
`,
  "test_shop.py": "from shop import Cart\nimport tidetables\nimport tidetablesque\nCart().total()\n",
})
beforeAll(() => sandbox.run(["index", project]))

const trace = (symbol, args = {}) => sandbox.api("trace_path", { project, symbol, relation: "references", ...args })
const text = (symbol, args = {}) => sandbox.text("trace_path", { project, symbol, relation: "references", ...args })
const search = (args) => sandbox.api("search_code", { project, pattern: "total", word: true, ...args })
const places = (sites) => sites.map(({ file, line }) => `${file}:${line}`)

test("every line with the name is counted once, and the unexplained are listed", async () => {
  const { coverage, unresolved, edges, note } = await trace("Cart.total")
  expect(coverage).toMatchObject({ here: 3, external: 1, prose: 3, total: (await search()).total, exact: true })
  expect(coverage.here + coverage.unexplained + coverage.elsewhere + coverage.external + coverage.prose).toBe(
    coverage.total,
  )
  expect(places(unresolved)).toEqual(expect.arrayContaining(["shop.py:12", "shop.py:15"]))
  expect(places(unresolved)).not.toContain("shop.py:11")
  expect(edges.map(({ role }) => role)).toEqual(["call", "call"])
  expect(note).toContain(".env")
  expect(await text("Cart.total")).not.toContain("hush")
})

test("unexplained lines page with the edges, and go on after them", async () => {
  const all = await trace("Order.total")
  const listed = []
  for (let offset = 0; offset !== undefined; ) {
    const page = await trace("Order.total", { offset, limit: 1 })
    listed.push(...page.unresolved)
    offset = page.nextOffset
  }
  expect(all.unresolved.length).toBeGreaterThan(all.edges.length)
  expect(listed).toEqual(all.unresolved)
})

test("an answer that left a file out asserts no absence", async () => {
  expect(await text("Cart.empty")).toContain("0 references found, but some files were left out")
  expect(await text("Cart.empty", { path: "shop.py" })).toContain("no references within the filters")
})

test.each([
  [{}, {}, 'No line matches "x".'],
  [{ stale: ["a.py"] }, {}, '"x" was not found, but the index lacks recent edits.'],
  [{ textOnly: true }, {}, '"x" was not found, but the index is still being built.'],
  [{}, { readOnly: "no daemon" }, '"x" was not found, but nothing is keeping the index current.'],
])("an empty answer from a snapshot that is %j %j", (state, remarks, verdict) => {
  const outcome = { data: { total: 0, matches: [] }, ...state }
  expect(presentAnswer(searchCode, { pattern: "x" }, outcome, { ignored: [], ...remarks }).text).toStartWith(verdict)
})

test("filters narrow the edges and the coverage alike", async () => {
  const only = await trace("Cart.total", { tests: "only" })
  expect(places(only.edges)).toEqual(["test_shop.py:4"])
  expect(only.coverage.total).toBe((await search({ tests: "only" })).total)
  expect(places((await trace("Cart.total", { tests: "exclude" })).edges)).toEqual(["shop.py:10"])
  expect(places((await trace("Cart.total", { path: "test_*" })).edges)).toEqual(["test_shop.py:4"])
})

test("files and counts stand in for lines", async () => {
  const files = await trace("Cart.total", { output: "files", limit: 1 })
  expect(files).toMatchObject({ total: 2, filesTotal: 2, files: [{ file: "shop.py", count: 1 }], nextOffset: 1 })
  const count = await search({ output: "count" })
  expect([count.total, count.filesTotal, count.matches, count.truncated]).toEqual([12, 3, undefined, undefined])
  const everywhere = await search({ output: "files", project: "*", tests: "only" })
  expect(everywhere.files).toEqual([{ project: "project", file: "test_shop.py", count: 1 }])
})

test("a name in another case is offered, and an inherited member is found", async () => {
  expect((await trace("Rake")).error.message).toContain("near names: rake")
  for (const name of ["Trolley.total", "shop.py:Trolley.total"]) {
    expect((await trace(name)).symbols.map(({ qualifiedName }) => qualifiedName)).toEqual(["Cart.total"])
  }
})

test("libraries are answered from imports", async () => {
  expect(places((await trace("tidetables:phase", { relation: "callers" })).edges)).toEqual(["shop.py:17"])
  expect(places((await trace("json.total")).edges)).toEqual(["shop.py:16"])
  expect(places((await trace("tidetables", { relation: "importers" })).edges)).toEqual(["shop.py:2", "test_shop.py:2"])
})

test("an import of a package is an edge to each of its files, as they come and go", async () => {
  const root = sandbox.project(
    {
      "go.mod": "module shop\n",
      "main.go": 'package main\nimport _ "shop/cart"\n',
      "cart/cart.go": "package cart\nfunc Add() {}\n",
      "cart/cart_test.go": 'package cart_test\nimport _ "shop/cart"\n',
    },
    "packages",
  )
  const edges = async (symbol, relation) =>
    (await sandbox.call("trace_path", { project: root, symbol, relation })).edges
  const imported = async () => (await edges("main.go", "imports")).map(({ to }) => to.file)
  expect(await imported()).toEqual(["cart/cart.go"])

  writeFiles(root, { "cart/total.go": "package cart\nfunc Total() {}\n" })
  expect(await imported()).toEqual(["cart/cart.go", "cart/total.go"])
  expect(places(await edges("cart/total.go", "importers"))).toEqual(["main.go:2", "cart/cart_test.go:2"])
  expect(await edges("cart/cart_test.go", "importers")).toEqual([])

  rmSync(`${root}/cart/cart.go`)
  const sql = "SELECT file, target_file FROM edges WHERE kind = 'import' ORDER BY 1"
  expect((await sandbox.call("query_graph", { project: root, sql })).rows).toEqual([
    ["cart/cart_test.go", "cart/total.go"],
    ["main.go", "cart/total.go"],
  ])
})

test("inspect shows a line's expression and its outcome", async () => {
  const inspect = async (line) => (await sandbox.run(["inspect", "shop.py", "--line", line], { cwd: project })).stdout
  expect(await inspect("10")).toMatch(/^10:9 call total .*Cart.*total\(\) → certain call of Cart.total \(shop.py:4\)$/m)
  expect(await inspect("12")).toMatch(/^12:10 call total .* → unresolved$/m)
})

test("impact tells code from comments as the parser does", async () => {
  const source = "def area(w, h):\n    return (w\n        * h\n        // 2)  # half\n"
  const root = sandbox.repository({ "area.py": source, "note.c": "int f() {\n  return 1\n  + 2\n  ;\n}\n" }, "edited")
  const changed = async (files) => {
    writeFiles(root, { "area.py": source, ...files })
    return (await sandbox.call("detect_changes", { project: root })).changed.map(({ name }) => name)
  }
  expect(await changed({ "area.py": source.replace("* h", "* w") })).toEqual(["area"])
  expect(await changed({ "area.py": source.replace("// 2", "// 3") })).toEqual(["area"])
  expect(await changed({ "area.py": `# areas\n${source}` })).toEqual([])
  expect(await changed({ "note.c": "int f() {\n  return 1\n  /*\n  + 2\n  */\n  ;\n}\n" })).toEqual(["f"])
})

test("a test reaches an override only if it also comes to make its type", async () => {
  const testOf = (maker) => `package p\nfunc Test${maker}(t *T) { Run(${maker}()) }\n`
  const typeOf = (name) => `package p\ntype ${name} struct{}\nfunc (${name}) Set() {}\n`
  const makerOf = (name) => `${typeOf(name)}func New${name}() Value { return ${name}{} }\n`
  const root = sandbox.project(
    {
      "value.go": "package p\ntype Value interface{ Set() }\nfunc Run(v Value) { v.Set() }\n",
      "int.go": makerOf("Int"),
      "text.go": makerOf("Text"),
      "reflected.go": typeOf("Reflected"),
      "int_test.go": testOf("NewInt"),
      "text_test.go": testOf("NewText"),
    },
    "values",
  )
  const tests = async (target) =>
    (await sandbox.call("detect_changes", { project: root, targets: [target] })).tests.map(({ file }) => file)
  expect(await tests("Int.Set")).toEqual(["int_test.go"])
  expect(await tests("Reflected.Set")).toEqual(["int_test.go", "text_test.go"])
})

test("an export is unused if nothing imports it and no entry point offers it", async () => {
  const root = sandbox.project(
    {
      "package.json": '{ "exports": { ".": "./dist/index.js", "./tools/*": "./dist/tools/*.js" } }',
      "src/index.ts":
        'import { stitch } from "./needle"\nexport { darn } from "./needle"\nexport * from "./yarn"\nstitch()\n',
      "src/needle.ts":
        'import { cut } from "./tools/shears"\nexport function stitch() { cut() }\nexport function darn() {}\nexport function hem() {}\n',
      "src/yarn.ts": "export function spin() {}\n",
      "src/tools/shears.ts": "export function cut() {}\nexport function snip() {}\n",
      "src/page.ts": "export function render() {}\n",
    },
    "needlework",
  )
  const { unused } = await sandbox.call("get_architecture", { project: root, aspects: ["unused"] })
  expect(unused.map(({ name }) => name)).toEqual(["hem"])
})

test("a test among production code is found by the filters, and writes are told from reads", async () => {
  const source = `pub struct Kiln { heat: u32 }
fn fire(kiln: &mut Kiln) { kiln.heat = 9; }
#[cfg(test)]
mod checks {
    #[test]
    fn is_hot() { let kiln: super::Kiln = make(); let _ = kiln.heat; }
}
`
  const root = sandbox.project({ "Cargo.toml": '[package]\nname = "kiln"\n', "src/lib.rs": source }, "kiln")
  const roles = async (tests) => {
    const question = { project: root, symbol: "Kiln.heat", relation: "references", tests }
    return (await sandbox.call("trace_path", question)).edges.map(({ line, role }) => `${line} ${role}`)
  }
  expect([await roles("exclude"), await roles("only")]).toEqual([["2 write"], ["6 read"]])
})
