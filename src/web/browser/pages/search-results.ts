import { type Answer, callTool, hasCode } from "../api"
import { counted } from "../format"
import { fileHref, symbolHref } from "../route"

export interface Result {
  href: string
  kind?: string
  text: string
  place: string
}

export interface Group {
  title: keyof Limits
  count: string
  total: number
  results: Result[]
  /** How well its first result fits: one of `BEST_FIRST`. */
  fit: string
}

export type Limits = Record<"Symbols" | "Files" | "Text", number>

const BEST_FIRST = ["exact", "prefix", "fragment", "text", "words", "fuzzy"]

/** The groups that have something, the best first, since Enter opens the first result. */
export async function search(project: string, words: string, limits: Limits, signal: AbortSignal): Promise<Group[]> {
  if (words === "") return []
  const named = (title: Group["title"], kind?: string) =>
    callTool("search_graph", { project, query: words, kind, limit: limits[title] }, signal).catch(noNames)
  const asText = { project, pattern: words, ignore_case: words === words.toLowerCase(), limit: limits.Text }
  const [symbols, files, written] = await Promise.all([
    named("Symbols"),
    named("Files", "file"),
    callTool("search_code", asText, signal),
  ])
  const groupOf = (title: Group["title"], noun: string, { total, symbols: rows }: Names): Group => ({
    title,
    count: counted(total, noun),
    total,
    fit: rows[0]?.match ?? "words",
    results: rows.map((symbol) => ({
      href: symbolHref(project, symbol),
      kind: symbol.kind,
      text: symbol.qualifiedName,
      place: symbol.kind === "file" ? symbol.signature : `${symbol.file}:${symbol.line}`,
    })),
  })
  const text: Group = {
    title: "Text",
    count: `${written.totalExact ? "" : "at least "}${counted(written.total, "line")}`,
    total: written.total,
    fit: "text",
    results: written.matches.map((match) => ({
      href: fileHref(project, match),
      text: match.text.trim(),
      place: `${match.file}:${match.line}`,
    })),
  }
  // Where no symbol fits, the tool answers with files, which have their own group.
  const ofCode = symbols.symbols[0]?.kind === "file" ? NO_NAMES : symbols
  return [groupOf("Symbols", "symbol", ofCode), groupOf("Files", "file", files), text]
    .filter(({ total }) => total > 0)
    .sort((one, other) => BEST_FIRST.indexOf(one.fit) - BEST_FIRST.indexOf(other.fit))
}

type Names = Pick<Answer<"search_graph">, "total" | "symbols">

const NO_NAMES: Names = { total: 0, symbols: [] }

/** Text such as `// TODO:` reads as a bad name or as a path outside the project, and may still be found as text. */
function noNames(error: unknown): Names {
  if (hasCode(error, "forbidden", "invalid_argument", "not_found")) return NO_NAMES
  throw error
}
