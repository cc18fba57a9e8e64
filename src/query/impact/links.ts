// One step of the impact walk: what depends directly on a symbol or a file. That is its edges, and also what no edge
// shows: a call of `Shape.area` may run a changed `Circle.area`, and an unresolved `x.area()` may too.

import { isCallableKind, isTypeKind, isValueKind } from "../../ir/facts"
import { areKin } from "../../languages/families"
import { conventionsOf } from "../../languages/registry"
import { folderOf } from "../../platform/paths"
import type { EdgeRow } from "../../store/edges"
import { edgesOnLines, edgesTo, unresolvedEdges } from "../../store/edges"
import { filesUnder } from "../../store/files"
import { Confidence, EdgeKind, FileRole, labelOf, type StoredFile, SymbolFlag, UseRole } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { ancestorsOf } from "../inherited"
import { isCodeSymbol } from "../symbols"
import type { Change } from "./changes"
import { type Mention, Mentions } from "./mentions"
import type { TestFiles } from "./test-files"
import { isFile, topLevelOf, type Unit, type Units } from "./units"

/** How a dependent is tied to what it depends on. */
export type Tie = keyof typeof EdgeKind | "dispatch" | "member" | "name"

export interface Link extends Mention {
  tie: Tie
  certain: boolean
}

/** How many functions without a known caller are looked for in the text, nearest first. */
const MAX_SEARCHES = 10

/** What depends directly on a unit. A test that is missed costs more than one too many, so doubtful ties count. */
export class Links {
  private readonly mentions: Mentions
  private readonly folders = new Map<string, StoredFile[]>()
  private readonly known = new Map<number, Link[]>()
  private searches = 0

  constructor(
    private readonly snapshot: Snapshot,
    private readonly units: Units,
    private readonly tests: TestFiles,
  ) {
    this.mentions = new Mentions(snapshot, units)
  }

  dependingOn(unit: Unit, change: Change | undefined): Link[] {
    return change ? this.find(unit, change) : this.known.getOrInsertComputed(unit.key, () => this.find(unit, undefined))
  }

  private find(unit: Unit, change: Change | undefined): Link[] {
    const links = this.all(unit, change)
    if (unit.role !== FileRole.test || isFile(unit)) return links
    // A test's stand-in for an interface affects that test, and not all that calls the interface.
    const mayUse = ({ file }: Unit): boolean => !this.tests.holds(unit) || file === unit.file
    return links.filter((link) => link.certain || (link.unit.role === FileRole.test && mayUse(link.unit)))
  }

  private all(unit: Unit, change: Change | undefined): Link[] {
    if (change?.change === "deleted") return this.ofDeleted(unit)
    if (isFile(unit)) return this.ofFile(unit, change)
    const edges = this.usesOf(unit).filter((edge) => carries(edge, change))
    const direct = [...this.fromEdges(edges), ...this.throughBases(unit)]
    const hasCallers = direct.some((link) => link.unit.role !== FileRole.test)
    const isOrphan = edges.length === 0 && unit.kind === "function" && !(unit.flags & SymbolFlag.implicit)
    const searchesText = isOrphan && unit.role !== FileRole.test && this.searches < MAX_SEARCHES
    if (searchesText) this.searches++
    return [
      ...direct,
      ...this.throughHolder(unit, hasCallers),
      ...this.unresolved(unit),
      ...byName(this.mentions.ofFixture(unit)),
      ...byName(searchesText ? this.mentions.ofName(unit, { isDeleted: false }) : []),
    ]
  }

  private ofDeleted(unit: Unit): Link[] {
    if (isFile(unit)) return byName(this.mentions.ofDeletedModule(unit))
    return [...byName(this.mentions.ofName(unit, { isDeleted: true })), ...this.throughHolder(unit, true)]
  }

  /** Making an instance is an edge to the constructor, and a use of the type all the same. */
  private usesOf(unit: Unit): EdgeRow[] {
    const members = isTypeKind(unit.kind) ? this.units.membersOf(unit) : []
    const constructors = members.filter(({ kind }) => kind === "constructor")
    return [unit, ...constructors].flatMap(({ key }) => edgesTo(this.snapshot, key))
  }

  /** Code at the top level runs on import, and in some languages with the files around it. */
  private ofFile(unit: Unit, change: Change | undefined): Link[] {
    const symbols = change?.whole ? this.units.inFile(unit.fileId) : []
    const { loadsWith } = conventionsOf(unit.language)
    const around = loadsWith ? this.filesUnder(folderOf(unit.file)) : []
    return [
      ...this.fromEdges([unit, ...symbols].flatMap(({ key }) => edgesTo(this.snapshot, key))),
      ...around
        .filter(({ path, language }) => areKin(language, unit.language) && loadsWith?.(unit.file, path))
        .map((file): Link => ({ unit: topLevelOf(file), line: 1, tie: "import", certain: true })),
      ...symbols.flatMap((symbol) => [...this.throughBases(symbol), ...byName(this.mentions.ofFixture(symbol))]),
      ...byName(change && !symbols.some(isCodeSymbol) ? this.mentions.ofFile(unit) : []),
    ]
  }

  private filesUnder(folder: string): StoredFile[] {
    return this.folders.getOrInsertComputed(folder, () => filesUnder(this.snapshot, folder))
  }

  private fromEdges(edges: EdgeRow[], tie?: Tie): Link[] {
    return edges.flatMap((edge) => {
      const unit = this.units.sourceOf(edge)
      if (isFile(unit) && this.isBareMention(edge)) return []
      const certain = !tie && edge.confidence === Confidence.certain
      const link: Link = { unit, line: edge.line, tie: tie ?? labelOf(EdgeKind, edge.kind), certain }
      return runsOnImport(edge, unit) ? [link, { ...link, unit: this.units.fileOf(edge) }] : link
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
    const bases = method.kind === "method" ? ancestorsOf(this.snapshot, method) : []
    const edges = bases.flatMap(({ type }) => edgesTo(this.snapshot, type.key))
    const uses = edges.filter(({ kind }) => kind !== EdgeKind.overrides)
    return this.fromEdges(uses, "dispatch")
  }

  /** A change to a nested function affects the one around it. One to a member affects its type, if no caller is seen. */
  private throughHolder(unit: Unit, hasCallers: boolean): Link[] {
    const around = this.units.around(unit)
    const runsOnLoad = unit.kind === "function" && !around && unit.flags & SymbolFlag.implicit && unit.name !== "main"
    if (runsOnLoad) return [{ unit: this.units.fileOf(unit), line: unit.line, tie: "member", certain: true }]
    const isPart = around && (unit.flags & SymbolFlag.local || isCallableKind(around.kind) || isValueKind(around.kind))
    const isImplicit = unit.kind === "constructor" || isValueKind(unit.kind) || unit.flags & SymbolFlag.implicit
    const holder = isPart ? around : (isImplicit || !hasCallers) && this.units.holderOf(unit)
    const certain = !!isPart || unit.kind === "constructor"
    return holder ? [{ unit: holder, line: unit.line, tie: "member", certain }] : []
  }

  /** Uses of the same name on a receiver of unknown type. `thing.constructor.name` runs no constructor. */
  private unresolved({ name, kind, language, flags }: Unit): Link[] {
    const edges = flags & SymbolFlag.local ? [] : unresolvedEdges(this.snapshot, name)
    const open = edges
      .filter((edge) => kind !== "constructor" || edge.kind === EdgeKind.call)
      .filter((edge) => areKin(this.units.fileOf(edge).language, language))
    return this.fromEdges(open, "name")
  }
}

/**
 * An import of a symbol runs none of it. An override does not run the method that it replaces, nor an assignment the
 * old value's initializer, but both must keep up with a change to the declaration itself.
 */
function carries({ kind, use }: EdgeRow, change: Change | undefined): boolean {
  if (use === UseRole.import) return false
  return change !== undefined || (kind !== EdgeKind.overrides && use !== UseRole.write)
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
