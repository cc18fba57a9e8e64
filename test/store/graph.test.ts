import { afterAll, expect, test } from "bun:test"
import { Flag } from "../../src/ir/facts"
import * as counts from "../../src/store/counts"
import * as edges from "../../src/store/edges"
import { FileRole, fileKey, nameKey, SymbolFlag } from "../../src/store/model"
import { symbolIdsAround } from "../../src/store/symbol-lines"
import * as symbols from "../../src/store/symbols"
import { runUserQuery } from "../../src/store/user-query"
import { TestIndex } from "./support"

const KEY = { Cart: 1, new: 2, add: 3, pay: 4, Base: 5, idle: 6, Pay: 7 }
const symbol = (name, line, rest) => ({ key: KEY[name], name, line, ...rest })
const member = { container: "Cart", depth: 1 }

const index = new TestIndex()
afterAll(() => index[Symbol.dispose]())
const first = index.write({
  a_test: { role: FileRole.test, edges: [{ line: 1, target: KEY.pay }] },
  cart: {
    symbols: [
      symbol("Cart", 2, { kind: "class", end: 9 }),
      symbol("new", 3, { ...member, kind: "constructor", end: 4 }),
      symbol("add", 5, { ...member, kind: "method", end: 8 }),
    ],
    edges: [
      { line: 1, kind: "import", target: fileKey("pay"), name: "pay" },
      { line: 5, source: 2, kind: "overrides", target: KEY.Base },
      { line: 6, source: 2, target: KEY.pay },
      { line: 7, source: 2, kind: "reference", target: KEY.pay },
      { line: 8, source: 2, confidence: "unresolved", target: nameKey("pay"), name: "pay" },
      { line: 11, confidence: "guess", target: KEY.new },
    ],
  },
  pay: {
    symbols: [symbol("pay", 1), symbol("Base", 2), symbol("idle", 3), symbol("Pay", 4, { flags: SymbolFlag.exported })],
    edges: [{ line: 3, source: 2, target: KEY.idle }],
  },
})
const [cart, pay] = [index.ids.get("cart"), index.ids.get("pay")]
const second = index.write({ cart: null })

const named = (name) => symbols.symbolsNamed(first, name)[0]
const names = (rows) => rows.map(({ name }) => name).sort()
const places = (rows) => rows.map(({ file, line }) => `${file}:${line}`)

test("symbols are found by name, prefix, key and row", () => {
  expect(names(symbols.symbolsSpelled(first, "PAY"))).toEqual(["Pay", "pay"])
  expect(names(symbols.symbolsNamed(first, "Pay"))).toEqual(["Pay"])
  expect(names(symbols.symbolsStartingWith(first, "cA"))).toEqual(["Cart"])
  expect(symbols.symbolByKey(first, KEY.add)).toMatchObject({ container: "Cart", file: "cart", line: 5, endLine: 8 })
  expect(names(symbols.symbolsByKeys(first, [KEY.add, KEY.idle, 99]))).toEqual(["add", "idle"])
  expect(symbols.symbolNames(first, "class")).toEqual([[named("Cart").id, "Cart"]])
  expect(symbols.namesOfLength(first, 4, 4).sort()).toEqual(["Base", "Cart", "idle"])
  expect(symbols.lastSymbolId(first)).toBe(7)
})

test("symbols know what holds them and what they hold", () => {
  expect(symbols.parentSymbol(first, named("add")).name).toBe("Cart")
  expect(symbols.parentSymbol(first, named("Cart"))).toBeUndefined()
  expect(names(symbols.constructorsOf(first, named("Cart")))).toEqual(["new"])
  expect(symbols.memberSpans(first, named("Cart"), 4)).toEqual([[3, 4]])
  expect(names(symbols.symbolSpans(first, symbolIdsAround(first, cart, 6)))).toEqual(["Cart", "add"])
})

test("a deleted file's symbols and edges are in the old snapshot only", () => {
  const ids = symbols.symbolIdsInFiles(first, [cart])
  const sizes = (snapshot) =>
    [
      symbols.symbolsByIds(snapshot, ids),
      symbols.symbolOutlines(snapshot, ids),
      symbols.symbolsInFile(snapshot, cart),
      edges.edgesOfFile(snapshot, cart),
      edges.unresolvedEdges(snapshot, "pay"),
    ].map(({ length }) => length)
  expect(sizes(first)).toEqual([3, 3, 3, 6, 1])
  expect(sizes(second)).toEqual([0, 0, 0, 0, 0])
})

test("edges come with production code first, and a type's include its members'", () => {
  expect(places(edges.edgesTo(first, KEY.pay))).toEqual(["cart:6", "cart:7", "a_test:1"])
  expect(places(edges.edgesFrom(first, named("Cart")))).toEqual(["cart:5", "cart:6", "cart:7", "cart:8"])
  expect(places(edges.topLevelEdges(first, cart))).toEqual(["cart:1", "cart:11"])
  expect(places(edges.importsOfFile(first, cart))).toEqual(["cart:1"])
  expect(places(edges.heritageFrom(first, named("add")))).toEqual(["cart:5"])
  expect(places(edges.untargetedCalls(first, "pay"))).toEqual(["cart:8"])
})

test("uses and users leave out what has no symbol at its other end", () => {
  expect(edges.usesOf(first, named("add")).map(({ key }) => key)).toEqual([KEY.Base, KEY.pay, KEY.pay])
  expect(edges.userIds(first, KEY.pay, 5)).toEqual([named("add").id])
  expect(edges.overriderIds(first, KEY.Base, 5)).toEqual([named("add").id])
  expect([1, 2].map((count) => edges.mayHaveMoreEdgesTo(first, KEY.pay, count))).toEqual([true, false])
  expect(edges.usedSymbols(first, cart)).toEqual([[named("pay").id, pay, 2]])
  expect(edges.importedPaths(first, cart)).toEqual([[1, "pay"]])
})

test("a symbol that only calls itself is uncalled", () => {
  const filter = { kinds: ["function"], withoutFlags: SymbolFlag.exported }
  expect(names(symbols.uncalledSymbols(first, pay, filter))).toEqual(["idle"])
  expect(names(symbols.uncalledSymbols(second, pay, filter))).toEqual(["Base", "idle"])
})

test("counts follow the snapshot", () => {
  const calls = { certain: 3, guess: 1, unresolved: 1, external: 0 }
  expect(counts.countIndex(first)).toEqual({ files: 3, lines: 0, symbols: 7, edges: 7, calls })
  expect(counts.countIndex(second)).toMatchObject({ files: 2, symbols: 4, edges: 2 })
  expect(counts.countCalls(first, [KEY.pay, KEY.new], [KEY.new])).toMatchObject([
    { name: "pay", calls: 2, isHere: 0 },
    { name: "new", calls: 1, isHere: 1 },
  ])
  expect(counts.countUntargetedCalls(first, "pay")).toEqual({ external: 0, unresolved: 1 })
  expect(counts.countMentions(first, [KEY.pay])).toBe(1)
})

test("a user's query sees the views of its snapshot, and nothing else", () => {
  using own = new TestIndex()
  const before = own.write({ old: {} })
  own.write({ old: null, new: {} })
  const ask = (sql) => runUserQuery(before, { sql, offset: 0, limit: 10 })
  expect(() => ask("SELECT * FROM chunks")).toThrow("no such table")
  expect(() => ask("SELECT * FROM sqlite_master")).toThrow("SQLite's own tables")
  expect(ask("SELECT path, role FROM files;")).toEqual({ columns: ["path", "role"], rows: [["old", "source"]] })
})

test("a user's query sees the packed edges too, however it comes to them", () => {
  const ask = (sql) => {
    using own = new TestIndex()
    const edges = [
      { line: 1, target: KEY.pay },
      { line: 2, source: 0, kind: "reference", target: KEY.pay },
      { line: 3, confidence: "unresolved", target: nameKey("tip"), name: "tip" },
    ]
    const snapshot = own.write({ pay: { symbols: [symbol("pay", 1)], edges } })
    return runUserQuery(snapshot, { sql, offset: 0, limit: 10 }).rows
  }
  expect(ask("SELECT line, kind, role, confidence, source_name, target_name FROM edges ORDER BY line")).toEqual([
    [1, "call", "call", "certain", null, "pay"],
    [2, "reference", "read", "certain", "pay", "pay"],
    [3, "call", "call", "unresolved", null, "tip"],
  ])
  expect(ask("SELECT DISTINCT role FROM edges JOIN files ON path = file")).toEqual([["source"]])
  expect(ask("SELECT count(*) FROM edges")).toEqual([[3]])
  expect(ask("SELECT line FROM edges WHERE target_name = 'tip'")).toEqual([[3]])
  expect(ask("SELECT count(*) FROM symbols s JOIN edges e ON e.target = s.id")).toEqual([[2]])
  expect(ask("SELECT name FROM symbols s WHERE EXISTS (SELECT 1 FROM edges WHERE source = s.id)")).toEqual([["pay"]])
  expect(ask("SELECT line FROM edges WHERE kind = 'call' AND confidence = 'certain'")).toEqual([[1]])
})

test("a symbol's stored flags are the IR's", () => {
  expect(Flag).toMatchObject(SymbolFlag)
})
