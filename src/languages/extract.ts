import { type Facts, Flag, has, isCallableKind } from "../ir/facts"
import type { Terms } from "../ir/terms"
import { FactsBuilder } from "../lower/builder"
import { Notes } from "../lower/notes"
import { NotedTerms } from "../lower/terms"
import type { Landmark, Reading } from "../syntax/broken-blocks"
import { SyntaxNode } from "../syntax/node"
import { MAX_DEPTH, type ParsedTree, parse } from "../syntax/parser"
import { recover } from "../syntax/recovery"
import type { Translation } from "../syntax/translation"
import type { Language } from "./language"
import { addTemplate } from "./templates/translated"

export interface Extraction {
  facts: Facts
  /** Why some of the file may be missing from its facts. */
  incomplete?: string
}

/** Adds to a file's facts from its terms, as the frameworks that it uses do. */
export interface TermReader {
  opensParameters: boolean
  read(terms: Terms, facts: FactsBuilder): void
}

/** Source text to facts. Throws `ParseTimeout` when the time is up. */
export async function extract(
  language: Language,
  path: string,
  source: string,
  timeoutMs: number,
  reader?: TermReader,
): Promise<Extraction> {
  const text = source.replaceAll("\0", " ")
  const deadline = performance.now() + timeoutMs
  const read = async (version: string): Promise<Reading & { facts: Facts; tooDeep: boolean }> => {
    const translation = language.translate?.(version)
    const prepared = translation?.code ?? language.prepare?.(version) ?? version
    const parsed = await treeOf(language, prepared, deadline)
    const tree = translation?.relocate(parsed) ?? parsed
    const code = translation?.codeInPlace ?? prepared
    const builder = new FactsBuilder(path, text, reader && new Notes(reader.opensParameters))
    const facts = lower(language, tree, builder, translation, reader)
    const { errorLines, errorLength, tooDeep } = tree
    return { source: version, code, facts, errorLines, errorLength, tooDeep, landmarks: () => landmarksOf(facts) }
  }
  const first = await read(text)
  if (first.tooDeep) return { facts: first.facts, incomplete: `nested more than ${MAX_DEPTH} levels deep` }
  if (first.errorLines.length === 0) return { facts: first.facts }
  const { best, line } = await recover(first, read)
  return { facts: best.facts, incomplete: `syntax error at line ${line}` }
}

async function treeOf({ grammar, repair, tags }: Language, code: string, deadline: number): Promise<ParsedTree> {
  if (!grammar) {
    const root = new SyntaxNode("", "", undefined, code, 0, code.length, 1, 1)
    return { root, errorLines: [], errorLength: 0, tooDeep: false, comments: [], strings: [] }
  }
  // Several grammars take a missing final newline for an error.
  const text = code.endsWith("\n") ? code : `${code}\n`
  const tree = await parse(grammar, text, deadline, { tags })
  const repaired = repair && tree.errorLines.length > 0 ? repair(text) : text
  if (repaired === text) return tree
  const second = await parse(grammar, repaired, deadline, { shown: text })
  return second.errorLength < tree.errorLength ? second : tree
}

function lower(
  language: Language,
  { root, comments, strings, tags }: ParsedTree,
  builder: FactsBuilder,
  translation?: Translation,
  reader?: TermReader,
): Facts {
  language.lower(root, builder, tags)
  if (translation) addTemplate(builder, translation)
  if (builder.notes) reader?.read(new NotedTerms(builder.notes), builder)
  for (const { start, end } of comments) builder.markSpan("comment", start, end)
  for (const string of strings) builder.markString(string)
  return builder.finish(language.name)
}

function landmarksOf({ decls }: Facts): Landmark[] {
  return decls
    .filter((decl) => !has(decl, Flag.local) && decl.kind !== "route")
    .map(({ name, kind, line, endLine, parent }) => {
      const holder = decls[parent]
      const around = holder && { line: holder.line, indents: holder.kind !== "module" }
      return { name, line, endLine, isFunction: isCallableKind(kind), parent: around }
    })
}
