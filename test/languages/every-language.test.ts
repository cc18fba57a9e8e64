import { describe, expect, test } from "bun:test"
import { detectLanguage, LANGUAGES } from "../../src/languages/registry"
import { decodeText } from "../../src/platform/decode"
import { analyzeFiles, checkCalls } from "../support/fixture"
import { outlineOf, sampleOf } from "./samples"

const FUZZ_ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 25)
const SCRAPS = [..."(){}[]<>\"'`\\\n\0#$@.,:;=", "end", "/*", "é", "😀", "__proto__", "constructor"]

const ENCODINGS = {
  "CRLF and a BOM": (source) => Buffer.from(`\uFEFF${source.replaceAll("\n", "\r\n")}`),
  "UTF-16": (source) => Buffer.from(`\uFEFF${source}`, "utf16le"),
  "no final newline": (source) => Buffer.from(source.trimEnd()),
  "a stray NUL": (source) => Buffer.from(source.replace(/\n$/, "\0\n")),
}

/** Ways to leave the lines of a declaration half typed. */
const BREAKS = {
  "an unclosed bracket": (lines) => lines.toSpliced(1, 0, `${indentOf(lines[0])}    $x = f(1, [2 + ;`),
  "an unclosed string": (lines) => lines.toSpliced(1, 0, `${indentOf(lines[0])}    x = f("half`),
  "a missing last line": (lines) => (lines.length > 2 ? lines.slice(0, -1) : lines),
}
const indentOf = (line) => line.match(/^\s*/)[0]

describe.each(LANGUAGES.map((language) => [language.name, language]))("%s", (_, language) => {
  const { fixture, files, markers, path, source, outline } = sampleOf(language)

  test("has the expected outline", async () => {
    expect(detectLanguage(path, source, {})).toBe(language)
    expect(await outlineOf(path, source)).toMatchObject({ outline, incomplete: undefined })
  })

  test("reads every form of a file alike", async () => {
    for (const [form, encode] of Object.entries(ENCODINGS)) {
      const found = await outlineOf(path, decodeText(encode(source)))
      expect([form, found.outline, found.incomplete]).toEqual([form, outline, undefined])
    }
    expect(
      detectLanguage(
        path.replace(/\.\w+$/, (extension) => extension.toUpperCase()),
        source,
        {},
      ),
    ).toBe(language)
  })

  if (language.grammar) {
    test("resolves calls and imports", async () => {
      expect(markers.some(({ kind, label }) => kind === "call" && label !== "none")).toBeTrue()
      await checkCalls(fixture)
    })

    test.each(Object.entries(BREAKS))("loses only the declaration with %s", async (_, damage) => {
      const { decls } = await outlineOf(path, source)
      const broken = decls.find(({ name }) => /^(pay|again|pay:)$/i.test(name))
      const lines = source.split("\n")
      const damaged = damage(lines.slice(broken.line - 1, broken.endLine))
      const found = await outlineOf(
        path,
        lines.toSpliced(broken.line - 1, broken.endLine - broken.line + 1, ...damaged).join("\n"),
      )
      const others = decls.filter((decl) => decl !== broken).map(({ title }) => title)
      expect(found.decls.map(({ title }) => title)).toEqual(expect.arrayContaining(others))
      if (damaged.length > broken.endLine - broken.line + 1)
        expect(found.incomplete).toStartWith("syntax error at line")
    })
  }

  test("survives truncated and mutated source", async () => {
    const random = seeded(language.name)
    for (let round = 0; round < FUZZ_ROUNDS; round++) {
      const mutant = mutate(source, random)
      const { facts } = await analyzeFiles({ ...files, [path]: mutant }).catch((cause) => {
        throw new Error(`failed on ${JSON.stringify(mutant)}: ${cause.stack}`)
      })
      const unsound = facts
        .get(path)
        ?.decls.filter((decl) => decl.parent >= decl.index || decl.line < 1 || decl.endLine < decl.line)
      expect(unsound ?? []).toEqual([])
    }
  }, 120_000)
})

function mutate(source, random) {
  let text = random(3) === 0 ? source.slice(0, random(source.length)) : source
  for (let edits = 1 + random(4); edits > 0; edits--) {
    const [at, from] = [random(text.length + 1), random(source.length)]
    const inserted = ["", SCRAPS[random(SCRAPS.length)], source.slice(from, from + random(40))][random(3)]
    text = text.slice(0, at) + inserted + text.slice(at + random(12))
  }
  return text
}

function seeded(seed) {
  let draws = 0
  return (below) => Bun.hash.crc32(`${seed} ${Bun.hash(String(draws++))}`) % below
}
