import type { Facts } from "../ir/facts"
import { FactsBuilder } from "../lower/builder"
import { MAX_DEPTH, parse } from "../syntax/parser"
import type { Reading } from "./broken-blocks"
import type { Language } from "./language"
import { recover } from "./recovery"

export interface Extraction {
  facts: Facts
  /** Why some of the file may be missing from its facts. */
  incomplete?: string
}

/** Source text to facts. Throws `ParseTimeout` when the time is up. */
export async function extract(
  language: Language,
  path: string,
  source: string,
  timeoutMs: number,
): Promise<Extraction> {
  const text = source.replaceAll("\0", " ")
  if (language.scan) {
    const builder = new FactsBuilder(path, text)
    language.scan(builder)
    return { facts: builder.finish(language.name) }
  }
  const deadline = performance.now() + timeoutMs
  const read = async (version: string): Promise<Reading & { tooDeep: boolean }> => {
    const code = language.prepare?.(version) ?? version
    // Several grammars take a missing final newline for an error.
    const { root, errorLines, errorLength, tooDeep } = await parse(
      language.grammar,
      code.endsWith("\n") ? code : `${code}\n`,
      deadline,
    )
    const builder = new FactsBuilder(path, text)
    language.extract(root, builder)
    return { source: version, code, facts: builder.finish(language.name), errorLines, errorLength, tooDeep }
  }
  const first = await read(text)
  if (first.tooDeep) return { facts: first.facts, incomplete: `nested more than ${MAX_DEPTH} levels deep` }
  if (first.errorLines.length === 0) return { facts: first.facts }
  const { facts, line } = await recover(first, read)
  return { facts, incomplete: `syntax error at line ${line}` }
}
