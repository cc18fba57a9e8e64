// One step of the impact walk: what depends directly on a symbol or a file. That is its edges, and also what no edge
// shows: a call of `Shape.area` may run a changed `Circle.area`, and an unresolved `x.area()` may too.

import { isCallableKind, isTypeKind, isValueKind } from "../../ir/facts"
import { baseName, folderOf } from "../../platform/paths"
import type { EdgeRow } from "../../store/edges"
import { edgesFrom, edgesOnLines, edgesTo, unresolvedEdges } from "../../store/edges"
import { filesUnder } from "../../store/files"
import { Confidence, EdgeKind, FileRole, labelOf, SymbolFlag } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { symbolByKey } from "../../store/symbols"
import type { Change } from "./changes"
import { isKin, type Mention, Mentions } from "./mentions"
import type { TestFiles } from "./test-files"
import { isCode, isFile, topLevelOf, type Unit, type Units } from "./units"

/** How a dependent is tied to what it depends on. */
export type Tie = keyof typeof EdgeKind | "dispatch" | "member" | "name"

interface Link extends Mention {
  tie: Tie
  certain: boolean
}

/** Members that the language calls without their name being written. */
const IMPLICIT = /^(__\w+__|toString|toJSON|equals|hashCode|compareTo|String|Error|fmt|drop|eq|then)$|^(\[|operator|~)/
/** How many functions without a known caller are looked for in the text, nearest first. */
const MAX_SEARCHES = 10

/** What depends directly on a unit. A test that is missed costs more than one too many, so doubtful ties count. */
export class Links {
  private readonly mentions: Mentions
  private searches = 0

  constructor(
    private readonly snapshot: Snapshot,
    private readonly units: Units,
    private readonly tests: TestFiles,
  ) {
    this.mentions = new Mentions(snapshot, units)
  }

  dependingOn(unit: Unit, change: Change | undefined): Link[] {
    const links = this.all(unit, change)
    if (unit.role !== FileRole.test || isFile(unit)) return links
    // A test's stand-in for an interface affects that test, and not all that calls the interface.
    const mayUse = ({ file }: Unit): boolean => !this.tests.holds(unit) || file === unit.file
    return links.filter((link) => link.certain || (link.unit.role === FileRole.test && mayUse(link.unit)))
  }

  private all(unit: Unit, change: Change | undefined): Link[] {
    if (change?.change === "deleted") return [...byName(this.mentions.ofName(unit)), ...this.throughHolder(unit, true)]
    if (isFile(unit)) return this.ofFile(unit, change)
    // An override does not run the method that it replaces, but must keep up with a change to it.
    const edges = this.usesOf(unit).filter(({ kind }) => change || kind !== EdgeKind.overrides)
    const direct = [...this.fromEdges(edges), ...this.throughBases(unit)]
    const hasCallers = direct.some((link) => link.unit.role !== FileRole.test)
    const isOrphan = edges.length === 0 && unit.kind === "function" && !/^(main|init)$/.test(unit.name)
    const searchesText = isOrphan && unit.role !== FileRole.test && this.searches < MAX_SEARCHES
    if (searchesText) this.searches++
    return [
      ...direct,
      ...this.throughHolder(unit, hasCallers),
      ...this.unresolved(unit),
      ...byName(this.mentions.ofFixture(unit)),
      ...byName(searchesText ? this.mentions.ofName(unit) : []),
    ]
  }

  /** Making an instance is an edge to the constructor, and a use of the type all the same. */
  private usesOf(unit: Unit): EdgeRow[] {
    const members = isTypeKind(unit.kind) ? this.units.membersOf(unit) : []
    const constructors = members.filter(({ kind }) => kind === "constructor")
    return [unit, ...constructors].flatMap(({ key }) => edgesTo(this.snapshot, key))
  }

  /** Code at the top level runs on import, and a Python package's on the import of anything in it. */
  private ofFile(unit: Unit, change: Change | undefined): Link[] {
    const symbols = change?.whole ? this.units.inFile(unit.fileId) : []
    const inside = baseName(unit.file) === "__init__.py" ? filesUnder(this.snapshot, folderOf(unit.file)) : []
    return [
      ...this.fromEdges([unit, ...symbols].flatMap(({ key }) => edgesTo(this.snapshot, key))),
      ...inside
        .filter(({ path }) => isKin(path, unit.file))
        .map((file): Link => ({ unit: topLevelOf(file), line: 1, tie: "import", certain: true })),
      ...symbols.flatMap((symbol) => [...this.throughBases(symbol), ...byName(this.mentions.ofFixture(symbol))]),
      ...byName(change && !symbols.some(isCode) ? this.mentions.ofFile(unit) : []),
    ]
  }

  private fromEdges(edges: EdgeRow[], tie?: Tie): Link[] {
    return edges.flatMap((edge) => {
      const unit = this.units.sourceOf(edge)
      if (isFile(unit) && this.isBareMention(edge)) return []
      const certain = !tie && edge.confidence === Confidence.certain
      const link: Link = { unit, line: edge.line, tie: tie ?? labelOf(EdgeKind, edge.kind), certain }
      const top = topLevelOf({ id: edge.fileId, path: edge.file, role: edge.role })
      return runsOnImport(edge, unit) ? [link, { ...link, unit: top }] : link
    })
  }

  /** A symbol that is only named, as in a list of exports, is not run. One that is handed to a call may be run by it. */
  private isBareMention({ kind, role, fileId, line }: EdgeRow): boolean {
    if (kind !== EdgeKind.reference || role === FileRole.test) return false
    return !edgesOnLines(this.snapshot, { fileId, startLine: line - 3, endLine: line }).some(
      (edge) => edge.kind === EdgeKind.call && edge.source === null,
    )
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
    const uses = edges.filter(({ kind }) => kind !== EdgeKind.overrides)
    return this.fromEdges(uses, "dispatch")
  }

  /** A change to a nested function affects the one around it. One to a member affects its type, if no caller is seen. */
  private throughHolder(unit: Unit, hasCallers: boolean): Link[] {
    const around = this.units.around(unit)
    const isPart = around && (unit.flags & SymbolFlag.local || isCallableKind(around.kind) || isValueKind(around.kind))
    const isImplicit = unit.kind === "constructor" || isValueKind(unit.kind) || IMPLICIT.test(unit.name)
    const holder = isPart ? around : (isImplicit || !hasCallers) && this.units.holderOf(unit)
    const certain = !!isPart || unit.kind === "constructor"
    return holder ? [{ unit: holder, line: unit.line, tie: "member", certain }] : []
  }

  /** Calls of the same name on a receiver of unknown type. */
  private unresolved({ name, file, flags }: Unit): Link[] {
    const edges = flags & SymbolFlag.local ? [] : unresolvedEdges(this.snapshot, name)
    const open = edges.filter((edge) => isKin(edge.file, file))
    return this.fromEdges(open, "name")
  }
}

/** Whether a call runs when its file is imported, as a decorator or the initializer of a module's variable does. */
function runsOnImport({ kind, line }: EdgeRow, source: Unit): boolean {
  if (source.flags & SymbolFlag.local || isFile(source)) return false
  const isDecorator = line < source.line && (source.flags & SymbolFlag.decorated) !== 0
  return kind === EdgeKind.call && (isDecorator || (source.depth === 0 && isValueKind(source.kind)))
}

function byName(mentions: Mention[]): Link[] {
  return mentions.map((mention) => ({ ...mention, tie: "name", certain: false }))
}
