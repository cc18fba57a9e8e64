import assert from "node:assert/strict"
import fc from "fast-check"
import { extract } from "../../src/languages/extract"
import { detectLanguage, LANGUAGES, languageNamed } from "../../src/languages/registry"
import { sampleOf } from "../languages/samples"
import { hostileTexts, textOf } from "./texts"

const TOKENS = [
  ..."{}[]()<>:;=,.'`#$@-|!*/",
  "/*",
  "*/",
  "//",
  "--",
  '"""',
  "```",
  "<<EOF\n",
  "${",
  "$$",
  "\\\n",
  "a ",
  "a\n",
  "---\n",
  "  ",
]

/** A language's name, and a hostile text in that language. */
export function sourcesIn(languages) {
  const inputsOf = (language) => fc.tuple(fc.constant(language.name), hostileTexts(TOKENS, [sampleOf(language).source]))
  return fc.oneof(...languages.map(inputsOf))
}

export async function factsOf(name, source, timeoutMs = 60_000) {
  const language = languageNamed(name)
  const { path } = sampleOf(language)
  detectLanguage(path, source, {})
  return (await extract(language, path, source, timeoutMs)).facts
}

/** The languages that are scanned by hand, without a grammar. */
export const outlines = {
  inputs: sourcesIn(LANGUAGES.filter(({ grammar }) => !grammar)),
  async run([name, runs]) {
    const source = textOf(runs)
    const lines = source.split("\n").length
    for (const { index, name: symbol, parent, line, startLine, endLine } of (await factsOf(name, source)).decls) {
      assert(1 <= startLine && startLine <= line && line <= endLine && endLine <= lines, "a symbol lies in its file")
      assert(parent < index, "a symbol comes after its parent")
      assert(symbol !== "" && !symbol.includes("\n"), "a name is one line")
    }
  },
}
