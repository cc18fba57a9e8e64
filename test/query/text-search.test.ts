import { Database } from "bun:sqlite"
import { expect, test } from "bun:test"
import fc from "fast-check"
import { skippedFile } from "../../src/indexer/read-file"
import { compilePattern } from "../../src/query/search/pattern"
import { planRegex } from "../../src/query/search/plan"
import { searchText } from "../../src/query/search/text-search"
import { SiteFilter } from "../../src/query/site-filter"
import { retireGenerations } from "../../src/store/retire"
import { TABLES } from "../../src/store/schema"
import { Snapshot } from "../../src/store/snapshot"
import { chunkText } from "../../src/store/text"
import { GenerationWriter } from "../../src/store/writer"

const PIECES = [
  "foo",
  "Foo",
  "bar",
  "BAR",
  "baz",
  "ab",
  "k",
  "K",
  "\u212a",
  "é",
  "É",
  "日本",
  "😀",
  "_",
  "1",
  " ",
  "\t",
  ".",
  "(",
  "-",
  "\r",
]
const piece = fc.constantFrom(...PIECES)
const line = fc.array(piece, { maxLength: 7 }).map((parts) => parts.join(""))
const { regex } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { depthSize: "small" },
    { weight: 6, arbitrary: piece.map((text) => text.replace(/[.(]/, "\\$&")) },
    fc.constantFrom(
      ".",
      "\\w",
      "\\W",
      "\\s",
      "\\d",
      "\\b",
      "^",
      "$",
      "[ab]",
      "[fF]",
      "[^o]",
      "[a-z]",
      "\\x62",
      "\\p{L}",
      "(o)\\1",
    ),
    fc
      .tuple(fc.constantFrom("(", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?i:"), tie("regex"))
      .map(([open, inner]) => `${open}${inner})`),
  ),
  term: fc
    .tuple(tie("atom"), fc.constantFrom("", "", "", "", "?", "*", "+", "{2}", "{0,2}"))
    .map((parts) => parts.join("")),
  regex: fc
    .array(
      fc.array(tie("term"), { minLength: 1, maxLength: 3 }).map((terms) => terms.join("")),
      { minLength: 1, maxLength: 2 },
    )
    .map((options) => options.join("|")),
}))

/** ripgrep's `\w` and `\b`, for the letters above. */
const inUnicode = (source) =>
  source
    .replaceAll("\\b", "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))")
    .replaceAll("\\w", "[\\p{L}1_]")
    .replaceAll("\\W", "[^\\p{L}1_]")

/** An index with a compacted segment, a small one, recent documents, dead versions and files of several chunks. */
function indexOf(texts, chunkBytes = 30) {
  const db = new Database(":memory:", { strict: true })
  db.run(`PRAGMA foreign_keys = ON; ${TABLES}`)
  const live = new Map()
  const generation = (numbers, asSegment) => {
    const writer = new GenerationWriter(db)
    for (const number of numbers) {
      const [path, text] = [`f${String(number % 50).padStart(2, "0")}`, texts[number]]
      if (live.has(path)) writer.endFile(live.get(path).id, [])
      const { chunks, lines } = chunkText(text, chunkBytes)
      live.set(path, {
        text,
        id: writer.addFile({ ...skippedFile(path, null), state: 0, size: text.length, lines }, chunks),
      })
    }
    if (asSegment) writer.writeSegments()
    writer.finish()
    return writer.generation
  }
  const range = (from, to) => [...texts.keys()].slice(from, to)
  generation(range(0, 50), true)
  generation(range(50, 70), false)
  retireGenerations(db, Number.MAX_SAFE_INTEGER)
  generation(range(70, 80), true)
  return { live, snapshot: new Snapshot({}, db, "b", generation(range(80, 90), false), true) }
}

test("the trigram path finds exactly what a plain scan does", () => {
  const texts = fc.sample(
    fc.array(line, { maxLength: 5 }).map((lines) => lines.join("\n")),
    { seed: 1, numRuns: 90 },
  )
  const { live, snapshot } = indexOf(texts)
  const query = fc.oneof(
    fc.record({ source: regex, regex: fc.constant(true) }),
    fc.record({ source: line.filter(Boolean), regex: fc.constant(false) }),
  )
  let matched = 0
  const property = fc.property(query, fc.boolean(), fc.boolean(), ({ source, regex }, word, ignoreCase) => {
    const body = regex ? source : RegExp.escape(source)
    let plain = null
    try {
      plain = new RegExp(inUnicode(word ? `(?<!\\w)(?:${body})(?!\\w)` : body), `su${ignoreCase ? "i" : ""}`)
    } catch {
      return expect(() => compilePattern(source, { regex, word, ignoreCase })).toThrow("invalid regex")
    }
    const expected = [...live]
      .sort()
      .flatMap(([path, { text }]) =>
        (text ? text.replace(/\n$/, "").split("\n") : []).flatMap((row, at) =>
          plain.test(row) ? `${path}:${at + 1}` : [],
        ),
      )
    const pattern = compilePattern(source, { regex, word, ignoreCase })
    const { hits, total } = searchText(snapshot, {
      pattern,
      filter: new SiteFilter(snapshot),
      definitions: [],
      needed: 1e6,
    })
    expect([total, hits.map(({ file, line }) => `${file}:${line}`)]).toEqual([expected.length, expected])
    if (total > 0) matched++
  })
  fc.assert(property, { seed: 2, numRuns: 1500 })
  expect(matched).toBeGreaterThan(500)
})

test("a plan needs every part of a sequence, and one of the alternatives", () => {
  expect(planRegex("get(User|Group)s?", false)).toEqual({
    any: ["getUsers", "getUser", "getGroups", "getGroup"],
  })
  expect(JSON.stringify(planRegex("open.*close", false))).toMatch(/"all".*"open".*"close"/)
})

test("any text is either planned or refused as a bad regex", () => {
  const noise = fc.string({ unit: fc.constantFrom(..."ab\\()[]{}|?*+^$.-,<>=!:1kpu😀"), maxLength: 14 })
  const property = fc.property(noise, (source) => {
    try {
      expect(compilePattern(source, { regex: true }).plan).toBeDefined()
    } catch (error) {
      expect(error.code).toBe("invalid_argument")
    }
  })
  fc.assert(property, { seed: 3, numRuns: 3000 })
})

test("a line that exhausts the regex engine does not hide the lines after it", () => {
  const texts = Array(90).fill("")
  texts[88] = `${"a".repeat(60)}!\naab\n`
  texts[89] = texts[88]
  const pattern = compilePattern("^(a+)+\\1b$|^(a|a)+c", { regex: true })
  const { snapshot } = indexOf(texts, 1000)
  const { hits } = searchText(snapshot, {
    pattern,
    filter: new SiteFilter(snapshot),
    definitions: [],
    needed: 9,
  })
  expect(hits.map(({ text }) => text)).toEqual(["aab", "aab"])
  expect(pattern.undecided).toBe(2)
})
