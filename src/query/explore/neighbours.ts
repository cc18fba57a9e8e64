import { isCallableKind } from "../../languages/facts"
import { Confidence, EdgeKind, SymbolFlag } from "../../store/model"
import { live } from "../../store/schema"
import type { Snapshot } from "../../store/snapshot"
import { type SymbolRow, symbolsByIds, symbolsWhere } from "../symbols"

/** A symbol with more users than this is a utility, and its users have nothing else in common. */
const MAX_USERS = 40
const LINKED = `${live("e")} AND e.confidence <= ${Confidence.guess} AND e.kind != ${EdgeKind.import}`

export interface Use {
  key: number
  line: number
  kind: EdgeKind
  confidence: Confidence
}

/** What a symbol's lines call or mention. */
export function usesOf(
  snapshot: Snapshot,
  { fileId, startLine, endLine }: Pick<SymbolRow, "fileId" | "startLine" | "endLine">,
): Use[] {
  return snapshot.all<Use>(
    `SELECT e.target AS key, e.line, e.kind, e.confidence FROM edges e
     WHERE e.file_id = $fileId AND e.line BETWEEN $startLine AND $endLine AND ${LINKED}`,
    { fileId, startLine, endLine },
  )
}

/** The rows of the symbols that call, mention or override one; none if it is a utility. */
export function usersOf(snapshot: Snapshot, key: number): number[] {
  const rows = snapshot.values<[number]>(
    `SELECT DISTINCT e.source FROM edges e WHERE e.target = $key AND e.source IS NOT NULL AND ${LINKED} LIMIT ${MAX_USERS + 1}`,
    { key },
  )
  return rows.length > MAX_USERS ? [] : rows.flat()
}

/** The functions that a function runs, utilities aside. One without a body runs those that implement it. */
export function calleesOf(snapshot: Snapshot, symbol: SymbolRow): SymbolRow[] {
  if (!hasBehaviour(symbol)) return []
  if (symbol.flags & SymbolFlag.abstract) {
    const overrides = `SELECT e.source FROM edges e WHERE e.target = $key AND e.kind = ${EdgeKind.overrides} AND ${live("e")}`
    return symbolsByIds(
      snapshot,
      snapshot.values<[number]>(`${overrides} LIMIT ${MAX_USERS}`, { key: symbol.key }).flat(),
    )
  }
  const keys = JSON.stringify(usesOf(snapshot, symbol).map(({ key }) => key))
  return symbolsWhere(snapshot, "s.key IN (SELECT value FROM json_each($keys))", { keys }).filter(
    (callee) => callee.id !== symbol.id && hasBehaviour(callee) && !isUtility(snapshot, callee.key),
  )
}

/** The first count needs only the index of edges, and spares most symbols the second. */
function isUtility(snapshot: Snapshot, key: number): boolean {
  const many = snapshot.get(`SELECT 1 FROM edges WHERE target = $key LIMIT 1 OFFSET ${MAX_USERS}`, { key })
  return many !== undefined && usersOf(snapshot, key).length === 0
}

export function hasBehaviour({ kind }: Pick<SymbolRow, "kind">): boolean {
  return isCallableKind(kind) || kind === "property"
}
