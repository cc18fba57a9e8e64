import assert from "node:assert/strict"
import fc from "fast-check"
import { Lines } from "../../src/platform/lines"
import { compilePattern } from "../../src/query/search/pattern"
import { forEachMatch } from "../../src/query/search/text-search"
import { textKeys, wholeWordKeys } from "../../src/store/text-keys"

const LETTERS = [
  "a",
  "b",
  "ab",
  "A",
  "k",
  "K",
  "\u212a",
  "ſ",
  "s",
  "é",
  "É",
  "😀",
  "_",
  "1",
  " ",
  "-",
  "{",
  "]",
  "\r",
  "\b",
  "\x01",
  "\\",
  "c",
]
const SYNTAX = [
  ..."()[]{}|?*+^$.\\-,",
  ...[
    "(?:",
    "(?=",
    "(?!",
    "(?<=",
    "(?<!",
    "(?i)",
    "(?i:",
    "(?-i:",
    "(?m:",
    "(?s:",
    "(?<n>",
    "[^",
    "[ab]",
    "[a-k]",
    "(a|b)",
  ],
  ...["{0}", "{1}", "{2}", "{0,1}", "{1,}", "*?", "+?", "\\1", "\\k<n>", "\\0", "\\ca", "\\c", "\\x61", "\\u{1F600}"],
  ...[
    "\\ud83d",
    "\\p{Lu}",
    "\\P{L}",
    "\\pL",
    "[:upper:]",
    "&&",
    "--",
    "\\A",
    "\\z",
    "\\<",
    "\\b{end}",
    "(?x)",
    "(?-u)",
    ...[..."bBdDsSwWnr"].map((letter) => `\\${letter}`),
    ")",
    ")",
    ")",
  ],
]
const joined = (parts, maxLength) =>
  fc.array(fc.noBias(fc.constantFrom(...parts)), { maxLength }).map((chosen) => chosen.join(""))

/** The postings fold ASCII, and know nothing of a literal of under three bytes. Here even that must be present. */
function admits(plan, line) {
  const fold = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase())
  if (typeof plan === "string") return fold(line).includes(fold(plan))
  if ("words" in plan)
    return new Set(wholeWordKeys(Buffer.from(plan.words))).isSubsetOf(new Set(textKeys(Buffer.from(line))))
  return plan.all ? plan.all.every((part) => admits(part, line)) : plan.any.some((part) => admits(part, line))
}

export const regexes = {
  inputs: fc.record({
    pattern: joined([...LETTERS, ...SYNTAX], 8),
    options: fc.record({
      regex: fc.constantFrom(true, true, true, false),
      word: fc.boolean(),
      ignoreCase: fc.boolean(),
    }),
    lines: fc.array(joined(LETTERS, 4), { minLength: 10, maxLength: 30 }),
  }),
  run({ pattern, options, lines }) {
    const compiled = compilePattern(pattern, options)
    const matching = lines.flatMap((line, at) => (compiled.matches(line) ? at : []))
    for (const at of matching) assert(admits(compiled.plan, lines[at]), "the plan admits every line that matches")
    if (!options.regex && pattern) {
      const asRegex = compilePattern([...pattern].map((one) => `\\x{${one.codePointAt(0).toString(16)}}`).join(""), {
        ...options,
        regex: true,
      })
      assert.deepEqual(
        lines.map(compiled.columnsIn),
        lines.map(asRegex.columnsIn),
        "a literal is found where its regex is",
      )
    }
    const found = []
    const whole = new Lines(`${lines.join("\n")}\n`)
    forEachMatch(whole.text, compiled, (_, start) => found.push(whole.lineOf(start) - 1))
    assert.deepEqual(found, matching, "a scan of the whole text finds the lines that match one by one")
  },
}
