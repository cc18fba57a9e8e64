import { isCallableKind } from "../../ir/facts"
import { mayHaveMoreEdgesTo, overriderIds, userIds, usesOf } from "../../store/edges"
import { SymbolFlag } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { symbolsByIds, symbolsByKeys } from "../../store/symbols"

/** A symbol with more users than this is a utility, and its users have nothing else in common. */
const MAX_USERS = 40

/** The rows of the symbols that call, mention or override one; none if it is a utility. */
export function usersOf(snapshot: Snapshot, key: number): number[] {
  const ids = userIds(snapshot, key, MAX_USERS + 1)
  return ids.length > MAX_USERS ? [] : ids
}

/** The functions that a function runs, utilities aside. One without a body runs those that implement it. */
export function calleesOf(snapshot: Snapshot, symbol: SymbolRow): SymbolRow[] {
  if (!hasBehaviour(symbol)) return []
  if (symbol.flags & SymbolFlag.abstract) return symbolsByIds(snapshot, overriderIds(snapshot, symbol.key, MAX_USERS))
  const keys = usesOf(snapshot, symbol).map(({ key }) => key)
  return symbolsByKeys(snapshot, keys).filter(
    (callee) => callee.id !== symbol.id && hasBehaviour(callee) && !isUtility(snapshot, callee.key),
  )
}

/** The first count needs only the index of edges, and spares most symbols the second. */
function isUtility(snapshot: Snapshot, key: number): boolean {
  return mayHaveMoreEdgesTo(snapshot, key, MAX_USERS) && usersOf(snapshot, key).length === 0
}

export function hasBehaviour({ kind }: Pick<SymbolRow, "kind">): boolean {
  return isCallableKind(kind) || kind === "property"
}
