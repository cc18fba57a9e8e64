// Walks breadth first from what changed to all that depends on it, counting the doubtful ties on the way. If `total`
// changed, its caller `checkout` is at distance 1, and the test that calls `checkout` at distance 2.

import type { Change } from "./changes"
import type { Links, Tie } from "./links"
import type { Unit } from "./units"

export interface Dependent {
  unit: Unit
  distance: number
  /** Absent for what changed. */
  via?: { on: Dependent; tie: Tie; line: number }
  /** How many of the ties between it and the change are doubtful. */
  doubts: number
}

export interface Reach {
  /** Each by its shortest way from a change, the changes included. */
  reached: Dependent[]
  /** The same units, each by its least doubtful way. */
  surest: Dependent[]
  /** How many were too doubtful to follow. */
  unfollowed: number
}

export const MAX_DEPENDENTS = 10_000
/** Guesses compound: a few in a row lead from anything to everything. */
const MAX_DOUBTS = 2
/** A common name such as `write` has more doubtful dependents than this. They are followed only if it changed itself. */
const MAX_DOUBTFUL = 60

export function findDependents(dependingOn: Links["dependingOn"], changes: Change[]): Reach {
  const changeOf = new Map(changes.map((change) => [change.unit.key, change]))
  const queue: Dependent[] = changes.map(({ unit }) => ({ unit, distance: 0, doubts: 0 }))
  const nearest = new Map(queue.map((start) => [start.unit.key, start]))
  // A unit is visited again when a surer way to it turns up, since that way may lead further.
  const surest = new Map(nearest)
  const doubted = new Set<number>()
  for (const on of queue) {
    if (nearest.size >= MAX_DEPENDENTS) break
    const links = dependingOn(on.unit, changeOf.get(on.unit.key))
    const isCommon = on.distance > 0 && links.filter(({ certain }) => !certain).length > MAX_DOUBTFUL
    for (const { unit, tie, line, certain } of links) {
      const next = { unit, distance: on.distance + 1, via: { on, tie, line }, doubts: on.doubts + (certain ? 0 : 1) }
      if (next.doubts > MAX_DOUBTS || (isCommon && !certain)) {
        doubted.add(unit.key)
        continue
      }
      const surestSoFar = surest.get(unit.key)
      if (surestSoFar && surestSoFar.doubts <= next.doubts) continue
      surest.set(unit.key, next)
      queue.push(next)
      const nearestSoFar = nearest.get(unit.key)
      if (!nearestSoFar || next.distance <= nearestSoFar.distance) nearest.set(unit.key, next)
    }
  }
  return { reached: [...nearest.values()], surest: [...surest.values()], unfollowed: doubted.difference(nearest).size }
}
