import { distance } from "fastest-levenshtein"
import { hash32 } from "../platform/hash"
import { forEachTerm, numberTermsOf, termsOf } from "../platform/words"
import { Family, fieldKey, WordField } from "../store/keys"
import { postingsOf } from "../store/postings"
import type { Snapshot } from "../store/snapshot"
import type { SymbolRow } from "../store/symbols"
import {
  namesOfLength,
  symbolIdsContaining,
  symbolNames,
  symbolsByIds,
  symbolsInFile,
  symbolsSpelled,
  symbolsStartingWith,
} from "../store/symbols"
import { routesContaining } from "./routes"
import { byImportance, dottedForm, qualifiedName } from "./symbols"

export type Match = "exact" | "prefix" | "words" | "fragment" | "fuzzy"

/** From each of these lengths on, a name may have one more typo. */
const TYPO_LENGTHS = [4, 6, 12]

/** A shorter piece is in too many names to tell anything. */
const MIN_FRAGMENT = 3
/** Far longer than a name, and within what SQLite's LIKE takes. */
const MAX_FRAGMENT = 1000

/**
 * Symbols like `query` that pass `accept`: the exact ones, then by prefix, by words and by a piece of the name, and
 * failing all those by spelling. `Cart.to` finds the members of Cart, and `get*Name` is a glob.
 */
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
  const [, owner, member] = dottedForm(query).match(/^(.+)\.([^.]*)$/) ?? []
  const members = owner && member !== undefined ? membersLike(snapshot, owner, member).sort(shortestFirst) : []
  add(
    members.filter(({ name }) => name.toLowerCase().startsWith(member?.toLowerCase() ?? "")),
    "prefix",
  )
  add(members, "fragment")
  if (members.some(accept)) return [...found.values()]
  if (found.size === 0 && /^[\w$*?]*[*?][\w$*?]*$/.test(query)) add(matchingGlob(snapshot, query, kind), "fragment")
  if (kind === "route" || query.includes("/")) add(routesContaining(snapshot, query), "words")
  add(withWords(snapshot, query).sort(shortestFirst), "words")
  // This reads every name, which an exact match spares.
  if (query.length >= MIN_FRAGMENT && !exact.some(accept))
    add(containing(snapshot, query).sort(shortestFirst), "fragment")
  if (found.size === 0) add(spelledAlike(snapshot, query), "fuzzy")
  return [...found.values()]
}

export function symbolsMatching(
  snapshot: Snapshot,
  matches: (name: string) => boolean,
  kind: string | undefined,
): SymbolRow[] {
  const ids = symbolNames(snapshot, kind).flatMap(([id, name]) => (matches(name) ? id : []))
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

function containing(snapshot: Snapshot, fragment: string): SymbolRow[] {
  return fragment.length > MAX_FRAGMENT ? [] : symbolsByIds(snapshot, symbolIdsContaining(snapshot, fragment))
}

/** The symbols in a type or module called `owner` whose names hold `fragment`, in any case. */
function membersLike(snapshot: Snapshot, owner: string, fragment: string): SymbolRow[] {
  const tail = `.${owner.toLowerCase()}`
  const piece = fragment.replace(/\*$/, "")
  const isOwned = ({ container }: SymbolRow): boolean => `.${dottedForm(container).toLowerCase()}`.endsWith(tail)
  if (piece) return containing(snapshot, piece).filter(isOwned)
  const files = new Set(symbolsSpelled(snapshot, owner.replace(/.*\./, "")).map(({ fileId }) => fileId))
  return [...files].flatMap((fileId) => symbolsInFile(snapshot, fileId)).filter(isOwned)
}

function matchingGlob(snapshot: Snapshot, written: string, kind: string | undefined): SymbolRow[] {
  const glob = new Bun.Glob(written.toLowerCase())
  return symbolsMatching(snapshot, (name) => glob.match(name.toLowerCase()), kind)
}

/** Symbols whose names hold every word and number of the query. A number alone says too little. */
function withWords(snapshot: Snapshot, query: string): SymbolRow[] {
  const words = termsOf(query).filter((term) => !/^\d+$/.test(term))
  const wanted = words.length > 0 ? [...words.map((word) => hash32(word)), ...numberTermsOf(query)] : []
  const postings = postingsOf(snapshot, Family.words)
  const lists = wanted.map((term) => postings.list(fieldKey(term, WordField.name)))
  const [rarest, ...others] = lists.sort((one, other) => one.weight - other.weight)
  const ids = others.reduce((common, list) => list.among(common), rarest?.documents() ?? [])
  return symbolsByIds(snapshot, ids).filter(({ name }) => {
    const held = numberTermsOf(name)
    forEachTerm(name, 0, name.length, (term) => held.push(term))
    return wanted.every((term) => held.includes(term))
  })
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
