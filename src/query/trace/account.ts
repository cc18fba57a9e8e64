import { isCallableKind, isTypeKind } from "../../ir/facts"
import { countCalls, countUntargetedCalls } from "../../store/counts"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { symbolsNamed } from "../../store/symbols"
import { qualifiedName } from "../symbols"
import type { Graph } from "./relations"

/** Where all the calls of one name go. A call with several possible targets counts for each. */
export interface Account {
  name: string
  total: number
  here: number
  /** The other declarations of the name that are called, most called first. Overloads count as one. */
  elsewhere: { symbol: string; file: string; calls: number }[]
  external: number
  unresolved: number
}

/** `here` holds the keys of the symbols that were asked about. */
export function accountFor(graph: Graph, name: string, here: number[]): Account {
  const { snapshot } = graph
  // A call that names a class may be stored as one of its constructor.
  const keys = symbolsNamed(snapshot, name).flatMap((symbol) =>
    isTypeKind(symbol.kind) ? graph.aliasesOf(symbol).map(({ key }) => key) : symbol.key,
  )
  const called = countCalls(snapshot, keys, here)
  const { external, unresolved } = countUntargetedCalls(snapshot, name)
  const sum = (rows: typeof called): number => rows.reduce((count, { calls }) => count + calls, 0)
  return {
    name,
    total: sum(called) + external + unresolved,
    here: sum(called.filter(({ isHere }) => isHere)),
    elsewhere: called
      .filter(({ isHere }) => !isHere)
      .map((row) => ({ symbol: qualifiedName(row), file: row.file, calls: row.calls })),
    external,
    unresolved,
  }
}

/** The only function of this name in a language, if there is just one. */
export function soleCallable(snapshot: Snapshot, name: string, language: string | null): SymbolRow | undefined {
  const found = symbolsNamed(snapshot, name).filter(
    (symbol) => symbol.language === language && isCallableKind(symbol.kind),
  )
  return found.length === 1 ? found[0] : undefined
}
