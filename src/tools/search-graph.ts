import * as v from "valibot"
import { SYMBOL_KINDS } from "../ir/facts"
import { CairnError } from "../platform/errors"
import { parseRegex } from "../query/search/pattern"
import { SiteFilter } from "../query/site-filter"
import { type Match, symbolsLike, symbolsMatching } from "../query/symbol-search"
import { type PublicSymbol, toPublic } from "../query/symbols"
import { findSymbols } from "../query/targets"
import type { SymbolRow } from "../store/symbols"
import { defineTool, paging, text } from "./define"
import { FILTERS } from "./filters"
import { gapNote, gapNoteFor } from "./gaps"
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
    kind: v.optional(text("function, method, class, test, route, ...")),
    ...FILTERS,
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

  read(snapshot, { query, name_pattern, kind, path, tests, offset, limit }): Found {
    if (!query && !name_pattern && !kind && !path)
      throw new CairnError("invalid_argument", "search_graph needs `query`, `name_pattern`, `kind` or `path`")
    const wanted = SYMBOL_KINDS.find((known) => known === kind?.toLowerCase())
    if (kind && !wanted)
      throw new CairnError("invalid_argument", `\`kind\` must be one of ${SYMBOL_KINDS.join(", ")}, not "${kind}"`)
    const pattern = parseRegex(name_pattern?.replace(/^\(\?i\)/, "") ?? "", name_pattern?.startsWith("(?i)"))
    const filter = SiteFilter.of(snapshot, { path, tests })
    const accept = (symbol: SymbolRow): boolean =>
      (!wanted || symbol.kind === wanted) && filter.acceptsSymbol(symbol) && pattern.test(symbol.name)
    const found: { symbol: SymbolRow; match?: Match }[] = query
      ? symbolsLike(snapshot, query.trim(), findSymbols(snapshot, query), accept, wanted)
      : symbolsMatching(snapshot, pattern, wanted)
          .filter(accept)
          .map((symbol) => ({ symbol }))
    const symbols = found
      .slice(offset, offset + limit)
      .map(({ symbol, match }) => ({ ...toPublic(symbol), doc: symbol.doc ?? undefined, match }))
    if (found.length > 0) return { total: found.length, symbols }
    const name = query?.match(/\w+/g)?.at(-1)
    const note = name
      ? gapNoteFor(snapshot, name, filter.acceptsPath)
      : gapNote(snapshot, "symbols", filter.acceptsPath)
    return { total: 0, symbols, note }
  },

  merge: (parts) => ({ total: parts.reduce((sum, { total }) => sum + total, 0), symbols: [] }),

  render({ total, symbols, note }, { query }, doubt) {
    if (total === 0 && doubt) return lines(`${query ?? "A match"} was not found, but ${doubt}.`, note)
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
