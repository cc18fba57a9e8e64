import { expect, test } from "bun:test"
import { orderedChunks } from "../../src/store/chunk-order"
import { fileLines, fileText, linesOfChunk } from "../../src/store/chunks"
import {
  allFiles,
  fileAt,
  filesAfter,
  filesEndingWith,
  filesUnder,
  incompleteFiles,
  incompleteTextFiles,
  markdownFiles,
  pathExists,
  productionFiles,
} from "../../src/store/files"
import { filesWithText, hasProvider, knownFiles, packedBody, packedSurface, providerIds } from "../../src/store/latest"
import { FileRole, FileState } from "../../src/store/model"
import { retireGenerations } from "../../src/store/retire"
import { unpackText } from "../../src/store/text"
import { TestIndex } from "./support"

const paths = (files) => files.map((file) => file.path ?? file[1])

test("a folder holds its own files, and not those of a folder whose name starts alike", () => {
  using index = new TestIndex()
  const snapshot = index.write({ "a/x.go": {}, "a/b/x.go": {}, "a.go": {}, "a0/ax.go": {}, "a_%/y.md": {} })
  expect(paths(filesUnder(snapshot, "a"))).toEqual(["a/b/x.go", "a/x.go"])
  expect(paths(knownFiles(index.db, "a")).sort()).toEqual(["a/b/x.go", "a/x.go"])
  expect(paths(filesEndingWith(snapshot, "/x.go"))).toEqual(["a/b/x.go", "a/x.go"])
  expect(["a", "a.go", "a/b", "a/x", "a%"].filter((path) => pathExists(snapshot, path))).toEqual(["a", "a.go", "a/b"])
  expect(paths(markdownFiles(snapshot))).toEqual(["a_%/y.md"])
  expect(paths(filesAfter(snapshot, "a.go", 2))).toEqual(["a/b/x.go", "a/x.go"])
})

test("a snapshot keeps its files and their text until it is retired", () => {
  using index = new TestIndex()
  const before = index.write({ kept: { text: "old\n" }, gone: {} })
  const after = index.write({ kept: { text: "new\n" }, gone: null, added: {} })
  expect(paths(allFiles(before)).sort()).toEqual(["gone", "kept"])
  expect(paths(allFiles(after)).sort()).toEqual(["added", "kept"])
  expect([before, after].map((snapshot) => fileText(snapshot, fileAt(snapshot, "kept").id))).toEqual(["old\n", "new\n"])
  expect(after.details.commit).toBe("abc123")
  retireGenerations(index.db, Number.MAX_SAFE_INTEGER)
  expect(allFiles(before)).toEqual([])
  expect(allFiles(after)).toHaveLength(2)
})

test("any range of lines is read across chunks", () => {
  using index = new TestIndex()
  const lines = ["one", "", "three is longer than a chunk", "日本", "five", "six", "no newline"]
  const snapshot = index.write({ test: { text: "t\n", role: FileRole.test }, z: { text: lines.join("\n") } })
  for (let first = 1; first <= 8; first++) {
    for (let last = first; last <= 9; last++) {
      expect(fileLines(snapshot, index.ids.get("z"), first, last)).toEqual(lines.slice(first - 1, last))
    }
  }
  const chunks = orderedChunks(snapshot)
  expect(chunks.map(({ id }) => linesOfChunk(snapshot, id).text).join("")).toBe(`${lines.join("\n")}t\n`)
  expect(orderedChunks(snapshot, [chunks[1].id, 999])).toEqual([chunks[1]])
})

test("the kept order of chunks follows edits, and an older snapshot keeps its own text", () => {
  using index = new TestIndex()
  const textsOf = (snapshot) => orderedChunks(snapshot).map(({ id }) => linesOfChunk(snapshot, id).text)
  const first = index.write({ b: { text: "b" }, d: { text: "d" }, f: { text: "f" }, a: { text: "test", role: 1 } })
  expect(textsOf(first)).toEqual(["b", "d", "f", "test"])
  const second = index.write({ c: { text: "c" }, d: { text: "new d" }, f: null, z: { text: "z" } })
  expect(textsOf(second)).toEqual(["b", "c", "new d", "z", "test"])
  expect(textsOf(first)).toEqual(["b", "d", "f", "test"])
  // The reader never sees these files dead: they are gone before it looks again, and their text is still unpacked.
  const third = index.write({ b: null, c: { text: "new c" } })
  retireGenerations(index.db, Number.MAX_SAFE_INTEGER)
  expect(textsOf(third)).toEqual(["new c", "new d", "z", "test"])
})

test("files are told apart by their state, role and content", () => {
  using index = new TestIndex()
  const symbols = [{ key: 1, name: "f", line: 1 }]
  const snapshot = index.write({
    code: { symbols },
    test: { symbols, role: FileRole.test },
    prose: { symbols: [{ key: 2, name: "Title", kind: "section", line: 1 }] },
    binary: { state: FileState.skipped, reason: "binary" },
    broken: { state: FileState.partial, reason: "syntax error" },
    huge: { state: FileState.skipped, reason: "too large" },
  })
  expect(productionFiles(snapshot)).toMatchObject([{ path: "code", symbols: 1 }])
  expect(paths(incompleteFiles(snapshot))).toEqual(["huge", "broken", "binary"])
  expect(paths(incompleteTextFiles(snapshot))).toEqual(["huge", "broken"])
  expect(paths(filesWithText(index.db)).sort()).toEqual(["broken", "code", "prose", "test"])
})

test("the indexer reads back the facts of the latest version only", () => {
  using index = new TestIndex()
  index.write({ a: {}, b: { provides: [7] } })
  const old = index.ids.get("a")
  index.write({ a: {} })
  const [a, b] = [index.ids.get("a"), index.ids.get("b")]
  expect(packedSurface(index.db, old)).toBeUndefined()
  expect([packedSurface(index.db, a), packedBody(index.db, a)].map(unpackText)).toEqual(["surface of a", "body of a"])
  expect(providerIds(index.db, 7)).toEqual([b])
  expect([a, b].map((apartFrom) => hasProvider(index.db, 7, apartFrom))).toEqual([true, false])
})
