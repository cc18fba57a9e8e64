import { distance } from "fastest-levenshtein"
import { termsOf } from "../platform/words"
import { Family, WordField, wordKey } from "../store/keys"
import { postingsOf } from "../store/postings"
import type { Snapshot } from "../store/snapshot"
import type { SymbolRow } from "../store/symbols"
import { namesOfLength, symbolNames, symbolsByIds, symbolsSpelled, symbolsStartingWith } from "../store/symbols"
import { routesContaining } from "./routes"
import { intersect } from "./search/candidates"
import { byImportance, qualifiedName } from "./symbols"

export type Match = "exact" | "prefix" | "words" | "fuzzy"

/** From each of these lengths on, a name may have one more typo. */
const TYPO_LENGTHS = [4, 6, 12]

/** Symbols like `query` that pass `accept`: the exact ones, by prefix, by words, and failing all those by spelling. */
export function symbolsLike(
  snapshot: Snapshot,
  query: string,
  exact: SymbolRow[],
  accept: (symbol: SymbolRow) => boolean,
  kind?: string,
): { symbol: SymbolRow; match: Match }[] {
  const found = new Map<number, { symbol: SymbolRow; match: Match }>()
  const add = (symbols: SymbolRow[], match: Match): void => {
    for (const symbol of symbols) if (!found.has(symbol.id) && accept(symbol)) found.set(symbol.id, { symbol, match })
  }
  const shortestFirst = (one: SymbolRow, other: SymbolRow): number =>
    one.role - other.role || one.name.length - other.name.length || byImportance(one, other)
  add(exact, "exact")
  add(symbolsStartingWith(snapshot, query).sort(shortestFirst), "prefix")
  if (kind === "route" || query.includes("/")) add(routesContaining(snapshot, query), "words")
  add(withWords(snapshot, query).sort(shortestFirst), "words")
  if (found.size === 0) add(spelledAlike(snapshot, query), "fuzzy")
  return [...found.values()]
}

export function symbolsMatching(snapshot: Snapshot, pattern: RegExp, kind: string | undefined): SymbolRow[] {
  const ids = symbolNames(snapshot, kind).flatMap(([id, name]) => (pattern.test(name) ? id : []))
  return symbolsByIds(snapshot, ids).sort(byImportance)
}

export function nearNames(snapshot: Snapshot, name: string): string[] {
  const alike = [
    ...symbolsSpelled(snapshot, name),
    ...spelledAlike(snapshot, name),
    ...withWords(snapshot, name).sort(byImportance),
  ]
  return [...new Set(alike.map(qualifiedName))].slice(0, 5)
}

/** Symbols whose names hold every word of the query. */
function withWords(snapshot: Snapshot, query: string): SymbolRow[] {
  const terms = termsOf(query).filter((term) => !/^\d+$/.test(term))
  if (terms.length === 0) return []
  const postings = postingsOf(snapshot, Family.words)
  const ids = terms.map((term) => postings.list(wordKey(term, WordField.name)).documents()).reduce(intersect)
  return symbolsByIds(snapshot, ids).filter((symbol) => new Set(terms).isSubsetOf(new Set(termsOf(symbol.name))))
}

function spelledAlike(snapshot: Snapshot, query: string): SymbolRow[] {
  const allowed = TYPO_LENGTHS.filter((length) => query.length >= length).length
  const lower = query.toLowerCase()
  return namesOfLength(snapshot, query.length - allowed, query.length + allowed)
    .map((name) => ({ name, edits: distance(name.toLowerCase(), lower) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((one, other) => one.edits - other.edits)
    .slice(0, 20)
    .flatMap(({ name }) => symbolsSpelled(snapshot, name).sort(byImportance))
}
