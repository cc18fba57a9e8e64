import { isCallableKind, isTypeKind } from "../../languages/facts"
import { Confidence, EdgeKind, nameKey } from "../../store/model"
import { live } from "../../store/schema"
import type { Snapshot } from "../../store/snapshot"
import { type EdgeRow, edgesWhere } from "../edges"
import { qualifiedName, type SymbolRow, symbolsNamed } from "../symbols"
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

const IS_CALL = `e.kind = ${EdgeKind.call}`

/** `here` holds the keys of the symbols that were asked about. */
export function accountFor(graph: Graph, name: string, here: number[]): Account {
  const { snapshot } = graph
  // A call that names a class may be stored as one of its constructor.
  const keys = symbolsNamed(snapshot, name).flatMap((symbol) =>
    isTypeKind(symbol.kind) ? graph.aliasesOf(symbol).map(({ key }) => key) : symbol.key,
  )
  const called = snapshot.all<{ isHere: number; name: string; container: string; file: string; calls: number }>(
    `SELECT s.key IN (SELECT value FROM json_each($here)) AS isHere, s.name, s.container, f.path AS file, count(*) AS calls
     FROM symbols s CROSS JOIN files f ON f.id = s.file_id CROSS JOIN edges e ON e.target = s.key
     WHERE s.key IN (SELECT value FROM json_each($keys)) AND ${live("f")} AND ${live("e")} AND ${IS_CALL}
     GROUP BY isHere, file, s.container ORDER BY calls DESC, file`,
    { keys: JSON.stringify(keys), here: JSON.stringify(here) },
  )
  const { external, unresolved } = snapshot.get<{ external: number; unresolved: number }>(
    `SELECT total(confidence = ${Confidence.external}) AS external, total(confidence = ${Confidence.unresolved}) AS unresolved
     FROM edges e WHERE e.target = $target AND ${live("e")} AND ${IS_CALL}`,
    { target: nameKey(name) },
  )!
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

/** How often symbols are named without being called: a function that is passed on may run with no caller in sight. */
export function countMentions(snapshot: Snapshot, keys: number[]): number {
  return snapshot.get<{ count: number }>(
    `SELECT count(*) AS count FROM json_each($keys) k CROSS JOIN edges e ON e.target = k.value
     WHERE ${live("e")} AND e.kind = ${EdgeKind.reference}`,
    { keys: JSON.stringify(keys) },
  )!.count
}

export function unresolvedCalls(snapshot: Snapshot, name: string): EdgeRow[] {
  return edgesWhere(snapshot, `e.target = $target AND ${IS_CALL} AND e.confidence = ${Confidence.unresolved}`, {
    target: nameKey(name),
  })
}

/** The only function of this name in a language, if there is just one. */
export function soleCallable(snapshot: Snapshot, name: string, language: string | null): SymbolRow | undefined {
  const found = symbolsNamed(snapshot, name).filter(
    (symbol) => symbol.language === language && isCallableKind(symbol.kind),
  )
  return found.length === 1 ? found[0] : undefined
}
