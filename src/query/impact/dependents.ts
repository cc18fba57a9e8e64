import { isCallableKind, isValueKind } from "../../languages/facts"
import { Confidence, EdgeKind, FileRole, labelOf, nameKey, SymbolFlag } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { type EdgeRow, edgesFrom, edgesTo, edgesWhere } from "../edges"
import { symbolByKey } from "../symbols"
import type { Change } from "./changes"
import { isKin, type Mention, Mentions } from "./mentions"
import { isCode, isFile, type Unit, type Units } from "./units"

/** How a dependent is tied to what it depends on. */
export type Tie =
  "call" | "reference" | "extends" | "implements" | "overrides" | "import" | "dispatch" | "member" | "name"

export interface Dependent {
  unit: Unit
  distance: number
  /** Absent for what changed. */
  via?: { on: Dependent; tie: Tie; line: number }
  /** Every tie between it and the change is certain. */
  certain: boolean
}

interface Link extends Mention {
  tie: Tie
  certain: boolean
}

export const MAX_DEPENDENTS = 20_000
/** Members that the language calls without their name being written. */
const IMPLICIT =
  /^(__\w+__|toString|toJSON|equals|hashCode|compareTo|String|Error|fmt|drop|eq|next|then)$|^(\[|operator|~)/

/** All that depends on the changes, nearest first, starting with the changes themselves. */
export function findDependents(snapshot: Snapshot, units: Units, changes: Change[]): Dependent[] {
  const graph = new Links(snapshot, units)
  const found = new Map<number, Dependent>(changes.map(({ unit }) => [unit.key, { unit, distance: 0, certain: true }]))
  const changeOf = new Map(changes.map((change) => [change.unit.key, change]))
  for (const on of found.values()) {
    if (found.size >= MAX_DEPENDENTS) break
    for (const { unit, tie, line, certain } of graph.dependingOn(on, changeOf.get(on.unit.key))) {
      const next = { unit, distance: on.distance + 1, via: { on, tie, line }, certain: on.certain && certain }
      const known = found.get(unit.key)
      if (!known) found.set(unit.key, next)
      else if (known.distance === next.distance && next.certain && !known.certain) Object.assign(known, next)
    }
  }
  return [...found.values()]
}

class Links {
  private readonly mentions: Mentions

  constructor(
    private readonly snapshot: Snapshot,
    private readonly units: Units,
  ) {
    this.mentions = new Mentions(snapshot, units)
  }

  dependingOn({ unit, via }: Dependent, change: Change | undefined): Link[] {
    if (change?.change === "deleted")
      return [...byName(this.mentions.ofDeleted(unit)), ...this.throughHolder(unit, true)]
    if (isFile(unit)) return this.ofFile(unit, via, change)
    // An override does not run the method that it replaces, but must keep up with a change to it.
    const edges = edgesTo(this.snapshot, unit.key).filter(({ kind }) => change || kind !== EdgeKind.overrides)
    const direct = [...this.fromEdges(edges), ...this.throughBases(unit)]
    return [
      ...direct,
      ...this.throughHolder(
        unit,
        direct.some((link) => link.unit.role !== FileRole.test),
      ),
      ...this.unresolved(unit),
      ...byName(this.mentions.ofFixture(unit)),
    ]
  }

  /** Code at the top level runs on import. A bare mention there, as in an export, does not. */
  private ofFile(unit: Unit, via: Dependent["via"], change: Change | undefined): Link[] {
    if (via?.tie === "reference" && unit.role !== FileRole.test && !this.callsOn(unit, via.line)) return []
    const symbols = change?.whole ? this.units.inFile(unit.fileId) : []
    const edges = [unit, ...symbols].flatMap(({ key }) => edgesTo(this.snapshot, key))
    const isData = change && !symbols.some(isCode)
    return [
      ...this.fromEdges(edges),
      ...symbols.flatMap((symbol) => [...this.throughBases(symbol), ...byName(this.mentions.ofFixture(symbol))]),
      ...byName(isData ? this.mentions.ofFile(unit) : []),
    ]
  }

  private callsOn({ fileId }: Unit, line: number): boolean {
    return (
      edgesWhere(this.snapshot, `e.file_id = $fileId AND e.line = $line AND e.kind = ${EdgeKind.call}`, {
        fileId,
        line,
      }).length > 0
    )
  }

  private fromEdges(edges: EdgeRow[], tie?: Tie): Link[] {
    return edges.map((edge) => ({
      unit: this.units.sourceOf(edge),
      line: edge.line,
      tie: tie ?? labelOf(EdgeKind, edge.kind),
      certain: !tie && edge.confidence === Confidence.certain,
    }))
  }

  /** A call of a method may run any that overrides it. */
  private throughBases(method: Unit): Link[] {
    const bases = new Map(isCallableKind(method.kind) && method.container ? [[method.key, method]] : [])
    for (const below of bases.values()) {
      for (const { kind, source, target } of edgesFrom(this.snapshot, below)) {
        const base = kind === EdgeKind.overrides && source === below.id && symbolByKey(this.snapshot, target)
        if (base) bases.set(base.key, base)
      }
    }
    const edges = [...bases.keys()].slice(1).flatMap((key) => edgesTo(this.snapshot, key))
    return this.fromEdges(
      edges.filter(({ kind }) => kind !== EdgeKind.overrides),
      "dispatch",
    )
  }

  /** A nested function is part of the one around it. So is a member of its type, unless its callers can be seen. */
  private throughHolder(unit: Unit, hasCallers: boolean): Link[] {
    const around = this.units.around(unit)
    const isPart = around && (unit.flags & SymbolFlag.local || isCallableKind(around.kind) || isValueKind(around.kind))
    const isImplicit = unit.kind === "constructor" || isValueKind(unit.kind) || IMPLICIT.test(unit.name)
    const holder = isPart ? around : (isImplicit || !hasCallers) && this.units.holderOf(unit)
    return holder
      ? [{ unit: holder, line: unit.line, tie: "member", certain: !!isPart || unit.kind === "constructor" }]
      : []
  }

  /** Calls of the same name on a receiver of unknown type. */
  private unresolved({ name, file, flags }: Unit): Link[] {
    const edges = flags & SymbolFlag.local ? [] : edgesTo(this.snapshot, nameKey(name))
    return this.fromEdges(
      edges.filter((edge) => edge.confidence === Confidence.unresolved && isKin(edge.file, file)),
      "name",
    )
  }
}

function byName(mentions: Mention[]): Link[] {
  return mentions.map((mention) => ({ ...mention, tie: "name", certain: false }))
}
