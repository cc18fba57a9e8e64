import { callsTo } from "../../store/edges"
import { Confidence } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { type SymbolRow, symbolsByIds } from "../../store/symbols"
import { isTestSymbol } from "../site-filter"
import { byPlace, qualifiedName } from "../symbols"

export interface CoveringTest {
  name: string
  file: string
  line: number
  /** The answer that it reaches. */
  covers: string
}

const PER_SYMBOL = 2
const MAX_CALLERS = 200
/** How many callers are asked for their tests, where a symbol has none of its own. */
const MAX_BETWEEN = 5

/** A few tests that call each symbol, directly or through one function. `detect_changes` finds them all. */
export function coveringTests(snapshot: Snapshot, symbols: SymbolRow[]): CoveringTest[] {
  const found = new Map<number, CoveringTest>()
  for (const symbol of symbols.filter((symbol) => !isTestSymbol(symbol))) {
    const callers = callersOf(snapshot, symbol)
    const isDirect = callers.some(isTestSymbol)
    const reaching = isDirect ? callers : callers.slice(0, MAX_BETWEEN).flatMap((caller) => callersOf(snapshot, caller))
    const isNamedFor = ({ name }: SymbolRow): number => Number(name.toLowerCase().includes(symbol.name.toLowerCase()))
    const tests = reaching.filter(isTestSymbol).sort((one, other) => isNamedFor(other) - isNamedFor(one))
    for (const test of tests.slice(0, PER_SYMBOL)) {
      found.getOrInsert(test.id, {
        name: qualifiedName(test),
        file: test.file,
        line: test.line,
        covers: qualifiedName(symbol),
      })
    }
  }
  return [...found.values()]
}

function callersOf(snapshot: Snapshot, { key }: SymbolRow): SymbolRow[] {
  const calls = callsTo(snapshot, key).filter(({ confidence }) => confidence === Confidence.certain)
  // Tests come last.
  const ids = calls.slice(-MAX_CALLERS).flatMap(({ source }) => source ?? [])
  return symbolsByIds(snapshot, ids).sort(byPlace)
}
