import { FactsBuilder } from "./builder"
import type { Facts } from "./facts"
import type { Language } from "./language"
import { MAX_DEPTH, parse } from "./parser"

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
  const withoutNul = source.replaceAll("\0", " ")
  const prepared = language.prepare?.(withoutNul) ?? withoutNul
  const tree = await parse(language.grammar, prepared, performance.now() + timeoutMs)
  const builder = new FactsBuilder(path, source)
  language.extract(tree.root, builder)
  const [errorLine] = tree.errorLines
  const incomplete = tree.tooDeep
    ? `nested more than ${MAX_DEPTH} levels deep`
    : errorLine === undefined
      ? undefined
      : `syntax error at line ${errorLine}`
  return { facts: builder.finish(language.name), incomplete }
}
