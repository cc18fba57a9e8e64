import { beforeAll, expect, test } from "bun:test"
import { Sandbox } from "../support/sandbox"

const sandbox = Sandbox.shared()
const project = sandbox.project({
  "store.ts": `export interface Store { save(): void }
export class Disk implements Store {
  constructor() { open() }
  save() { flush() }
}
export class Cache extends Disk {
  save() { super.save() }
}
export function flush() {}
export function open() {}
export function unused() {}
`,
  "app.ts": `import { Disk, type Store } from "./store"
import { join } from "node:path"
export function persist(store: Store) { store.save() }
export function main() {
  const disk = new Disk()
  persist(disk)
  return join("a")
}
export function direct(disk: Disk) { disk.save() }
export function loose(thing: any) { thing.save(); thing.unused() }
export function ping() { pong() }
export function pong() { ping() }
`,
  "a.test.ts": `import { Disk } from "./store"\nnew Disk().save()\n`,
  "Twins.cs": `class Twins { void twin(string text) {}
  void twin(int number) {}
  void either() { twin(Library.value()); }
  void outer() { either(); }
}
`,
  "other.ts": `function flush() {}\nexport function drain() { flush() }\nfunction later() {}\nsetTimeout(later)\n`,
})
beforeAll(() => sandbox.run(["index", project]))

const trace = (symbol, args = {}) => sandbox.api("trace_path", { project, symbol, ...args })
const text = async (symbol, args = {}) =>
  (
    await sandbox.fetch("/api/tools/trace_path", {
      method: "POST",
      body: JSON.stringify({ project, symbol, format: "text", ...args }),
    })
  ).text()
const pairs = ({ edges }) => edges.map(({ from, to }) => `${from.qualifiedName} > ${to.qualifiedName}`)

test("callers include calls through the interface, marked, with tests last", async () => {
  const { edges } = await trace("Disk.save")
  expect(edges.map(({ from, via, test }) => [from.qualifiedName, via?.qualifiedName, test])).toEqual([
    ["direct", undefined, undefined],
    ["Cache.save", undefined, undefined],
    ["persist", "Store.save", undefined],
    ["a.test.ts", undefined, true],
  ])
  expect(edges[0]).toMatchObject({ file: "app.ts", line: 9, confidence: "certain" })
  expect(edges[0].text).toContain("disk.save()")
})

test("an override is reached through every base, but not by a call of super", async () => {
  expect(pairs(await trace("Cache.save"))).toEqual([
    "direct > Cache.save",
    "persist > Cache.save",
    "a.test.ts > Cache.save",
  ])
})

test("accounts for every call of the name, and lists the unresolved", async () => {
  const answer = await text("Disk.save")
  expect(answer).toContain("5 calls named save: 3 here, 1 to Store.save, 1 unresolved")
  expect(answer).toContain("app.ts:10 save [unresolved]")
  expect(await text("unused")).toMatch(
    /0 calls found, but 1 unresolved line may hide some\n1 call named unused: 0 here, 1 unresolved/,
  )
})

test("a function that is only passed on says so", async () => {
  expect(await text("later")).toMatch(/no callers\nAlso named 1 time without a call/)
})

test("a class and its constructor have the same callers", async () => {
  for (const symbol of ["Disk", "Disk.constructor"])
    expect((await trace(symbol)).edges.map(({ from }) => from.qualifiedName)).toEqual(["main", "a.test.ts"])
  expect((await trace("Disk")).account).toMatchObject({ name: "Disk", total: 2, here: 2 })
  expect(pairs(await trace("Disk", { relation: "references" }))).toContain("main > Disk")
})

test("an ambiguous name is answered for each definition", async () => {
  const answer = await trace("flush")
  expect(answer.edges.map(({ from, to }) => [from.name, to.file])).toEqual([
    ["drain", "other.ts"],
    ["save", "store.ts"],
  ])
  expect(await text("flush")).toContain("2 calls for 2 definitions")
})

test("depth gives a tree, and a cycle ends", async () => {
  const tree = await trace("main", { relation: "callees", depth: 4 })
  expect(tree.edges.map(({ depth, to }) => `${depth} ${to.qualifiedName}`)).toEqual([
    "1 Disk.constructor",
    "2 open",
    "1 persist",
    "2 Store.save",
    "3 Disk.save",
    "4 flush",
    "4 Cache.save",
  ])
  expect(tree.external).toBe(1)
  expect(pairs(await trace("ping", { depth: 10 }))).toEqual(["pong > ping", "ping > pong"])
})

test("`to` gives the shortest path, whichever end is named first", async () => {
  const path = ["main > persist", "persist > Store.save", "Store.save > Disk.save", "Disk.save > flush"]
  expect(pairs(await trace("main", { to: "store.ts:flush" }))).toEqual(path)
  expect(pairs(await trace("store.ts:flush", { to: "main" }))).toEqual(path)
  expect(await text("ping", { to: "main" })).toContain("No path")
})

test("guesses stand apart, and a tree does not go on behind one", async () => {
  const answer = await text("Twins.cs:2", { depth: 3 })
  expect(answer).toMatch(/Guesses, to be checked:\nTwins.cs:3 Twins.either \[guess\]/)
  expect(answer).not.toContain("outer")
  expect(pairs(await trace("outer", { to: "Twins.cs:2" }))).toEqual([
    "Twins.outer > Twins.either",
    "Twins.either > Twins.twin",
  ])
})

test("an unresolved callee is no edge, but names its only candidate", async () => {
  const { edges, unresolved } = await trace("loose", { relation: "callees" })
  expect(edges).toEqual([])
  expect(unresolved.map(({ name, candidate }) => [name, candidate?.file])).toEqual([
    ["save", undefined],
    ["unused", "store.ts"],
  ])
})

test("implementations, references, importers and imports", async () => {
  expect(pairs(await trace("Store", { relation: "implementations", depth: 2 }))).toEqual([
    "Disk > Store",
    "Cache > Disk",
  ])
  expect(pairs(await trace("Store", { relation: "references" }))).toContain("persist > Store")
  expect(pairs(await trace("store.ts", { relation: "importers" }))).toEqual([
    "app.ts > store.ts",
    "a.test.ts > store.ts",
  ])
  const imports = await trace("main", { relation: "imports" })
  expect(imports.edges.map(({ to, confidence }) => [to.name, confidence])).toEqual([
    ["store.ts", "certain"],
    ["node:path", "external"],
  ])
})

test("pages join up, and a wrong name gets near ones", async () => {
  const first = await trace("Disk.save", { limit: 3 })
  const rest = await trace("Disk.save", { offset: first.nextOffset })
  expect([...first.edges, ...rest.edges]).toEqual((await trace("Disk.save")).edges)
  expect((await trace("persits")).error).toMatchObject({
    code: "not_found",
    message: expect.stringContaining("persist"),
  })
})
