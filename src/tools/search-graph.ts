import * as v from "valibot"
import { SYMBOL_KINDS } from "../ir/facts"
import { CairnError } from "../platform/errors"
import { baseName } from "../platform/paths"
import { fileAsSymbol, filesLike } from "../query/file-search"
import { compilePattern } from "../query/search/pattern"
import { SiteFilter } from "../query/site-filter"
import { type Match, symbolsLike, symbolsMatching } from "../query/symbol-search"
import { type PublicSymbol, toPublic } from "../query/symbols"
import { findSymbols } from "../query/targets"
import { FileRole } from "../store/model"
import type { SymbolRow } from "../store/symbols"
import { byFile, byFolder, gathered } from "./by-file"
import { defineTool, paging, text } from "./define"
import { FILTERS } from "./filters"
import { gapNote, gapNoteFor } from "./gaps"
import { lines, plural } from "./wording"

interface Found {
  total: number
  symbols: (PublicSymbol & { match?: Match; doc?: string })[]
  note?: string
}

const KINDS = [...SYMBOL_KINDS, "file"]

export const searchGraph = defineTool({
  name: "search_graph",
  kind: "reader",
  description: "Find symbols or files by name, or any piece of it.",
  profile: "scout",
  input: {
    query: v.optional(text("Name, Type.prefix, words or glob")),
    name_pattern: v.optional(text("Regex on names")),
    kind: v.optional(text("function, method, class, test, route, file, ...")),
    ...FILTERS,
    ...paging(20),
  },
  commands: [
    {
      name: "find",
      description: "Find symbols by name",
      positional: "query",
      examples: ["parseHeader", "Cart.to", "--name-pattern '^handle' --kind method", "'*.test.ts' --kind file"],
    },
  ],
  list: ["symbols"],

  read(snapshot, { query, name_pattern, kind, path, tests, offset, limit }): Found {
    if (!query && !name_pattern && !kind && !path)
      throw new CairnError("invalid_argument", "search_graph needs `query`, `name_pattern`, `kind` or `path`")
    const wanted = KINDS.find((known) => known === kind?.toLowerCase())
    if (kind && !wanted)
      throw new CairnError("invalid_argument", `\`kind\` must be one of ${KINDS.join(", ")}, not "${kind}"`)
    const { matches } = compilePattern(name_pattern ?? "", { regex: true })
    const filter = SiteFilter.of(snapshot, { path, tests })
    const accept = (symbol: SymbolRow): boolean =>
      (!wanted || symbol.kind === wanted) && filter.acceptsSymbol(symbol) && matches(symbol.name)
    const findFiles = (): Found => {
      const files = filesLike(snapshot, query?.trim() ?? "").filter(
        ({ file }) =>
          filter.acceptsFile(file.path, file.role) &&
          (tests !== "only" || file.role === FileRole.test) &&
          matches(baseName(file.path)),
      )
      const page = files.slice(offset, offset + limit)
      return { total: files.length, symbols: page.map(({ file, match }) => ({ ...fileAsSymbol(file), match })) }
    }
    if (wanted === "file") return findFiles()
    const found: { symbol: SymbolRow; match?: Match }[] = query
      ? symbolsLike(snapshot, query.trim(), findSymbols(snapshot, query), accept, wanted)
      : symbolsMatching(snapshot, matches, wanted)
          .filter(accept)
          .map((symbol) => ({ symbol }))
    const mayMeanFile = !wanted && /[./]/.test(query ?? "") && !["exact", "prefix"].includes(found[0]?.match ?? "")
    const files = mayMeanFile && !found.some((one) => one.symbol.kind === "route") ? findFiles() : undefined
    if (files?.total) return files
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

  render({ total, symbols, note }, { query, kind }, doubt) {
    if (symbols[0]?.kind === "file")
      return lines(plural(total, "file"), byFolder(symbols.map((file) => ({ ...file, text: ` ${file.signature}` }))))
    if (total === 0 && !doubt && kind?.toLowerCase() === "file") return "No file matches; get_outline lists the files."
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
      byFile(gathered(symbols).map((symbol) => ({ ...symbol, text: ` ${described(symbol)}` }))),
    )
  },
})

/** A signature holds the name, and often the kind, so they are said apart only where they add to it. */
function described({ kind, name, qualifiedName, signature }: PublicSymbol): string {
  const words = new Set(signature.split(/[^\p{L}\p{N}_$]+/u))
  const heading = [!words.has(kind) && kind, (qualifiedName !== name || !words.has(name)) && qualifiedName]
  const said = heading.filter(Boolean).join(" ")
  return said ? `${said}: ${signature}` : signature
}
