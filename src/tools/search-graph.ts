import * as v from "valibot"
import { SYMBOL_KINDS } from "../ir/facts"
import { CairnError } from "../platform/errors"
import { pathFilter } from "../query/files"
import { parseRegex } from "../query/search/pattern"
import { type Match, symbolsLike, symbolsMatching } from "../query/symbol-search"
import { type PublicSymbol, toPublic } from "../query/symbols"
import { findSymbols } from "../query/targets"
import type { SymbolRow } from "../store/symbols"
import { defineTool, paging, text } from "./define"
import { gapNote } from "./gaps"
import { lines, place, plural } from "./wording"

interface Found {
  total: number
  symbols: (PublicSymbol & { match?: Match; doc?: string })[]
  note?: string
}

export const searchGraph = defineTool({
  name: "search_graph",
  kind: "reader",
  description: "Find symbols by name: exact, then prefix, words, fuzzy.",
  profile: "scout",
  input: {
    query: v.optional(text("Name, Type.name or words")),
    name_pattern: v.optional(text("Regex on names")),
    kind: v.optional(text("function, method, class, ...")),
    path: v.optional(text("File, folder or glob")),
    ...paging(20),
  },
  commands: [
    {
      name: "find",
      description: "Find symbols by name",
      positional: "query",
      examples: ["parseHeader", "--name-pattern '^handle' --kind method"],
    },
  ],
  list: ["symbols"],

  read(snapshot, { query, name_pattern, kind, path, offset, limit }): Found {
    if (!query && !name_pattern && !kind && !path)
      throw new CairnError("invalid_argument", "search_graph needs `query`, `name_pattern`, `kind` or `path`")
    const wanted = SYMBOL_KINDS.find((known) => known === kind?.toLowerCase())
    if (kind && !wanted)
      throw new CairnError("invalid_argument", `\`kind\` must be one of ${SYMBOL_KINDS.join(", ")}, not "${kind}"`)
    const pattern = parseRegex(name_pattern?.replace(/^\(\?i\)/, "") ?? "", name_pattern?.startsWith("(?i)"))
    const inPath = pathFilter(snapshot, path)
    const accept = (symbol: SymbolRow): boolean =>
      (!wanted || symbol.kind === wanted) && inPath(symbol.file) && pattern.test(symbol.name)
    const found: { symbol: SymbolRow; match?: Match }[] = query
      ? symbolsLike(snapshot, query.trim(), findSymbols(snapshot, query), accept)
      : symbolsMatching(snapshot, pattern, wanted)
          .filter(accept)
          .map((symbol) => ({ symbol }))
    const symbols = found
      .slice(offset, offset + limit)
      .map(({ symbol, match }) => ({ ...toPublic(symbol), doc: symbol.doc ?? undefined, match }))
    return { total: found.length, symbols, note: found.length === 0 ? gapNote(snapshot, "symbols", inPath) : undefined }
  },

  merge: (parts) => ({ total: parts.reduce((sum, { total }) => sum + total, 0), symbols: [] }),

  render({ total, symbols, note }, { query }) {
    if (total === 0)
      return lines(
        `${query ? `Symbol ${query} not found` : "No symbol matches"}; search_code finds text that is not a symbol.`,
        note,
      )
    return lines(
      symbols[0]?.match === "fuzzy"
        ? `Symbol ${query} not found; ${plural(total, "near name")}:`
        : plural(total, "symbol"),
      symbols.map((symbol) => `${place(symbol)} ${symbol.kind} ${symbol.qualifiedName}: ${symbol.signature}`),
    )
  },
})
