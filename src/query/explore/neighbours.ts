import { isCallableKind } from "../../ir/facts"
import { mayHaveMoreEdgesTo, overriderIds, userIds, usesOf } from "../../store/edges"
import { SymbolFlag } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { symbolsByIds, symbolsByKeys } from "../../store/symbols"
import { byPlace } from "../symbols"

/** A symbol with more users or calls than this is a utility, and its users have nothing else in common. */
const MAX_USERS = 40
const MAX_CALLS = 80

/** The rows of the symbols that call, mention or override one; none if it is a utility. */
export function usersOf(snapshot: Snapshot, key: number): number[] {
  if (isUtility(snapshot, key)) return []
  const ids = userIds(snapshot, key, MAX_USERS + 1)
  return ids.length > MAX_USERS ? [] : ids
}

/** The functions that a function runs, utilities aside. One without a body runs those that implement it. */
export function calleesOf(snapshot: Snapshot, symbol: SymbolRow): SymbolRow[] {
  if (!hasBehaviour(symbol)) return []
  if (symbol.flags & SymbolFlag.abstract) return overridersOf(snapshot, symbol)
  const keys = usesOf(snapshot, symbol).map(({ key }) => key)
  return symbolsByKeys(snapshot, keys).filter(
    (callee) => callee.id !== symbol.id && hasBehaviour(callee) && !isUtility(snapshot, callee.key),
  )
}

/** None, if there are so many that they have nothing else in common. */
export function overridersOf(snapshot: Snapshot, { key }: SymbolRow): SymbolRow[] {
  const ids = overriderIds(snapshot, key, MAX_USERS + 1)
  return ids.length > MAX_USERS ? [] : symbolsByIds(snapshot, ids).sort(byPlace)
}

export function isUtility(snapshot: Snapshot, key: number): boolean {
  return mayHaveMoreEdgesTo(snapshot, key, MAX_CALLS)
}

export function hasBehaviour({ kind }: Pick<SymbolRow, "kind">): boolean {
  return isCallableKind(kind) || kind === "property" || kind === "route" || kind === "test"
}
