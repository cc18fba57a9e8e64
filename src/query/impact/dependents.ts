import type { Snapshot } from "../../store/snapshot"
import type { Change } from "./changes"
import { Links, type Tie } from "./links"
import type { Unit, Units } from "./units"

export interface Dependent {
  unit: Unit
  distance: number
  /** Absent for what changed. */
  via?: { on: Dependent; tie: Tie; line: number }
  /** Every tie between it and the change is certain. */
  certain: boolean
}

export const MAX_DEPENDENTS = 20_000

/** All that depends on the changes, nearest first, starting with the changes themselves. */
export function findDependents(snapshot: Snapshot, units: Units, changes: Change[]): Dependent[] {
  const graph = new Links(snapshot, units)
  const found = new Map<number, Dependent>(changes.map(({ unit }) => [unit.key, { unit, distance: 0, certain: true }]))
  const changeOf = new Map(changes.map((change) => [change.unit.key, change]))
  for (const on of found.values()) {
    if (found.size >= MAX_DEPENDENTS) break
    for (const { unit, tie, line, certain } of graph.dependingOn(on.unit, changeOf.get(on.unit.key))) {
      const next = { unit, distance: on.distance + 1, via: { on, tie, line }, certain: on.certain && certain }
      const known = found.get(unit.key)
      if (!known) found.set(unit.key, next)
      else if (known.distance === next.distance && next.certain && !known.certain) Object.assign(known, next)
    }
  }
  return [...found.values()]
}
