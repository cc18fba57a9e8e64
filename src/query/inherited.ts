// Finds a member under the name of a type that only inherits it: `Trawler.moor` is `Vessel.moor`, unless a class in
// between overrides it.

import { isTypeKind } from "../ir/facts"
import { preferring } from "../platform/lists"
import { folderOf } from "../platform/paths"
import { heritageFrom } from "../store/edges"
import { EdgeKind, SymbolFlag } from "../store/model"
import type { Snapshot } from "../store/snapshot"
import { type SymbolRow, symbolByKey, symbolsNamed } from "../store/symbols"
import { qualifiedName } from "./symbols"

/** Those of `namesakes` that `type` inherits. */
export function inheritedBy(snapshot: Snapshot, type: SymbolRow, namesakes: SymbolRow[]): SymbolRow[] {
  const ancestors = ancestorsOf(snapshot, type)
  const holders = ancestors.filter((ancestor) => membersOf(ancestor.type, namesakes).length > 0)
  const hidden = new Set(holders.flatMap((holder) => ancestorsOf(snapshot, holder.type).map((above) => above.type.key)))
  const visible = holders.filter((holder) => !hidden.has(holder.type.key))
  // Of embedded types the shallowest wins, and of bases the first that is written.
  const [nearest] = type.flags & SymbolFlag.embeds ? holders.sort((one, other) => one.depth - other.depth) : visible
  return nearest ? membersOf(nearest.type, namesakes) : []
}

interface Ancestor {
  type: SymbolRow
  depth: number
}

/** Depth first, and each once. */
export function ancestorsOf(snapshot: Snapshot, start: SymbolRow): Ancestor[] {
  const found = new Map<number, Ancestor>([[start.key, { type: start, depth: 0 }]])
  const visit = (type: SymbolRow, depth: number): void => {
    for (const key of baseKeys(snapshot, type)) {
      const known = found.get(key)
      const base = known && known.depth <= depth ? undefined : symbolByKey(snapshot, key)
      if (!base) continue
      found.set(key, { type: base, depth })
      visit(base, depth + 1)
    }
  }
  visit(start, 1)
  return [...found.values()].slice(1)
}

/** Classes before interfaces. A type may also get its bases from `impl` blocks. */
function baseKeys(snapshot: Snapshot, type: SymbolRow): number[] {
  const blocks = symbolsNamed(snapshot, type.name).filter(({ kind }) => kind === "impl")
  const edges = [type, ...nearestTo(type, blocks)].flatMap((part) => heritageFrom(snapshot, part))
  const isContract = ({ kind }: { kind: EdgeKind }): number => Number(kind === EdgeKind.implements)
  return edges.sort((one, other) => isContract(one) - isContract(other)).map(({ target }) => target)
}

function membersOf(type: SymbolRow, namesakes: SymbolRow[]): SymbolRow[] {
  const container = qualifiedName(type)
  // Members may be declared beside their type, as Go's methods are.
  const isMember = (symbol: SymbolRow): boolean =>
    symbol.container === container && folderOf(symbol.file) === folderOf(type.file)
  return isTypeKind(type.kind) || type.kind === "module" ? nearestTo(type, namesakes.filter(isMember)) : []
}

function nearestTo(type: SymbolRow, symbols: SymbolRow[]): SymbolRow[] {
  return preferring(symbols, ({ fileId }) => fileId === type.fileId)
}
