// A call of `Value.Set` can run a changed `Int16Value.Set` only in a test that also comes to make an `Int16Value`.
// Without this, a change to any implementation of a busy interface names every test.

import { FileRole, SymbolFlag } from "../../store/model"
import type { Change } from "./changes"
import { findDependents, MAX_DEPENDENTS } from "./dependents"
import type { Link, Links } from "./links"
import type { Unit, Units } from "./units"

/** Tells of a file that the walk reached whether it may run the change all the same. In doubt, it may. */
export function mayRunChange(graph: Links, units: Units, changes: Change[]): (file: string) => boolean {
  const dispatched = new Set<Unit>()
  const direct = findDependents((unit, change) => {
    const links = graph.dependingOn(unit, change)
    if (links.some((link) => needsInstance(unit, link))) dispatched.add(unit)
    return links.filter((link) => !needsInstance(unit, link))
  }, changes)
  const holders = [...dispatched].map((method) => units.holderOf(method))
  const types = [...new Set(holders)].filter((type) => type !== undefined)
  const isMember = (unit: Unit): boolean => types.some((type) => unit.key === type.key || units.holderOf(unit) === type)
  // What no code is seen to make is made by reflection or by a framework, for any test.
  const isMadeInSight = (type: Unit): boolean =>
    !(type.flags & SymbolFlag.decorated) &&
    graph.dependingOn(type, undefined).some(({ unit }) => unit.role !== FileRole.test && !isMember(unit))
  if (types.length === 0 || holders.includes(undefined) || !types.every(isMadeInSight)) return () => true
  const making = findDependents(
    (unit) => graph.dependingOn(unit, undefined).filter((link) => !(needsInstance(unit, link) && isMember(unit))),
    types.map((unit): Change => ({ unit, change: "named" })),
  )
  if (making.unfollowed > 0 || making.reached.length >= MAX_DEPENDENTS) return () => true
  const files = new Set([...direct.reached, ...making.reached].map(({ unit }) => unit.file))
  return (file) => files.has(file)
}

/** A call through a base, or on a receiver of unknown type. */
function needsInstance({ kind, flags }: Unit, { tie }: Link): boolean {
  return kind === "method" && !(flags & SymbolFlag.static) && (tie === "dispatch" || tie === "name")
}
