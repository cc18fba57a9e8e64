import { ruleNamed } from "../../frameworks/registry"
import { isTypeKind } from "../../ir/facts"
import type { EdgeRow } from "../../store/edges"
import {
  callsTo,
  edgesFrom,
  edgesTo,
  heritageFrom,
  heritageTo,
  importsOfFile,
  inOrder,
  topLevelEdges,
} from "../../store/edges"
import { fileAt } from "../../store/files"
import { Confidence, EdgeKind, fileKey, labelOf, SymbolFlag, USE_RULE_SHIFT, UseFlag, UseRole } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { type ObservedCall, type ObservedCalls, observedCalls } from "../../store/traces"
import type { Site } from "../site-filter"
import { importsOfPackage } from "../uses/libraries"
import { fileOf, type GraphNode, identityOf, isSymbol, type ModuleNode, Nodes } from "./nodes"

export const RELATIONS = ["callers", "callees", "implementations", "references", "importers", "imports"] as const
export type Relation = (typeof RELATIONS)[number]

/** One step away from a node. */
export interface Link {
  near: GraphNode
  /** Looked up on demand, since a page shows few of a popular symbol's callers. */
  far(): GraphNode
  kind: keyof typeof EdgeKind
  role: keyof typeof UseRole
  confidence: keyof typeof Confidence | "observed"
  site: Site & { source?: number | null }
  /** The interface's or base's method that the call names. */
  via?: SymbolRow
  samples?: number
  /** The framework whose rule made it. */
  rule?: string
}

/** The relations of one snapshot's graph. */
export class Graph {
  readonly nodes: Nodes
  private readonly observed: ObservedCalls | undefined
  /** By key. Hundreds of methods named `String` stand in for the same one. */
  private readonly calls = new Map<number, EdgeRow[]>()
  private readonly bases = new Map<number, SymbolRow[]>()

  constructor(readonly snapshot: Snapshot) {
    this.nodes = new Nodes(snapshot)
    this.observed = observedCalls(snapshot.project)
  }

  /** Guesses last, and production code before tests. `reached` says that a walk came to the node by an edge. */
  links(relation: Relation, node: GraphNode, reached: boolean): Link[] {
    const isGuess = (link: Link): number => Number(link.confidence === "guess")
    return this.unordered(relation, node, reached).sort(
      (one, other) => isGuess(one) - isGuess(other) || one.site.role - other.site.role,
    )
  }

  /** The calls that a symbol makes, or the top level of a file, with or without a target. */
  callsFrom(node: GraphNode): EdgeRow[] {
    const edges = isSymbol(node) ? edgesFrom(this.snapshot, node) : this.edgesOfModule(node, topLevelEdges)
    return edges.filter(({ kind }) => kind === EdgeKind.call)
  }

  /** What a call can name to run a symbol directly: a class and its constructors stand for each other. */
  aliasesOf(symbol: SymbolRow): SymbolRow[] {
    if (isTypeKind(symbol.kind)) return [symbol, ...this.nodes.constructorsOf(symbol)]
    const type = symbol.kind === "constructor" ? this.nodes.parentOf(symbol) : undefined
    return type && isTypeKind(type.kind) ? [symbol, type] : [symbol]
  }

  /** The symbols whose uses are a symbol's own: a type's include its constructors'. */
  namedAs(symbol: SymbolRow): SymbolRow[] {
    return isTypeKind(symbol.kind) ? this.aliasesOf(symbol) : [symbol]
  }

  private unordered(relation: Relation, node: GraphNode, reached: boolean): Link[] {
    if (relation === "imports") return this.imports({ module: fileOf(node) })
    if (relation === "importers") return this.importers(isSymbol(node) ? { module: node.file } : node)
    if (relation === "callees") return this.callees(node, reached)
    if (!isSymbol(node)) return this.libraryLinks(relation, node)
    if (relation === "callers") return this.callers(node)
    if (relation === "implementations") return this.implementations(node)
    return this.references(node)
  }

  private references(symbol: SymbolRow): Link[] {
    const edges = this.namedAs(symbol).flatMap(({ key }) => edgesTo(this.snapshot, key))
    // `new Shop()` calls a constructor and names its class, which is one reference.
    const constructed = new Set(edges.filter(({ kind }) => kind === EdgeKind.call).map(placeOf))
    const distinct = edges.filter((edge) => edge.use !== UseRole.type || !constructed.has(placeOf(edge)))
    return distinct.sort(inOrder).map((edge) => this.inward(symbol, edge))
  }

  private libraryLinks(relation: Relation, node: ModuleNode): Link[] {
    const isWanted = ({ use }: EdgeRow): boolean =>
      relation === "references" || use === (relation === "callers" ? UseRole.call : UseRole.inherit)
    const uses = node.library?.uses.filter(isWanted) ?? []
    return uses.map((edge) => ({ ...this.inward(node, edge), confidence: "certain" }))
  }

  private callers(symbol: SymbolRow): Link[] {
    const callsOf = ({ key }: SymbolRow): EdgeRow[] =>
      this.calls.getOrInsertComputed(key, () => callsTo(this.snapshot, key))
    const aliases = this.aliasesOf(symbol)
    const direct = aliases.flatMap(callsOf).map((edge) => this.inward(symbol, edge))
    // `super.save()` runs the base's own body, never an override.
    const dispatched = this.overriddenBy(symbol).flatMap((via) =>
      callsOf(via)
        .filter((edge) => !(edge.flags & UseFlag.super))
        .map((edge): Link => {
          const link = { ...this.inward(symbol, edge), via }
          // Which of the functions that are stored in a field it holds at this call is not known.
          return via.kind === "field" ? { ...link, confidence: "guess" } : link
        }),
    )
    const seen = aliases.flatMap(({ key }) => this.observed?.byCallee.get(key) ?? [])
    return this.withObserved([...direct, ...dispatched], symbol, seen, "callers")
  }

  private callees(node: GraphNode, reached: boolean): Link[] {
    // To call a class runs its constructors, not all of its methods.
    if (reached && isSymbol(node) && isTypeKind(node.kind)) {
      return this.nodes.constructorsOf(node).flatMap((found) => this.callees(found, true))
    }
    const calls = this.callsFrom(node).flatMap((edge) => {
      const target = edge.confidence <= Confidence.guess && this.nodes.byKey(edge.target)
      return target ? linkOf(edge, node, () => target) : []
    })
    if (!isSymbol(node)) return calls
    const dispatches = node.kind === "method" && (reached || node.flags & SymbolFlag.abstract)
    const known = dispatches ? [...calls, ...this.implementations(node)] : calls
    return this.withObserved(known, node, this.observed?.byCaller.get(node.key) ?? [], "callees")
  }

  private implementations(symbol: SymbolRow): Link[] {
    return heritageTo(this.snapshot, symbol.key).map((edge) => this.inward(symbol, edge))
  }

  private importers(node: ModuleNode): Link[] {
    const edges = node.external
      ? importsOfPackage(this.snapshot, node.module)
      : edgesTo(this.snapshot, fileKey(node.module))
    return edges.map((edge) => linkOf(edge, node, () => ({ module: edge.file })))
  }

  private imports(node: ModuleNode): Link[] {
    return this.edgesOfModule(node, importsOfFile).map((edge) =>
      linkOf(edge, node, () => ({ module: edge.name, external: edge.confidence > Confidence.guess })),
    )
  }

  private edgesOfModule<Edge>({ module }: ModuleNode, edgesOf: (snapshot: Snapshot, fileId: number) => Edge[]): Edge[] {
    const file = fileAt(this.snapshot, module)
    return file ? edgesOf(this.snapshot, file.id) : []
  }

  /** The methods of interfaces and bases that a method stands in for, nearest first, or the fields that hold a function. */
  overriddenBy(method: SymbolRow): SymbolRow[] {
    if (method.kind !== "method" && method.kind !== "function") return []
    const found = new Map([[method.key, method]])
    for (const overriding of found.values()) for (const base of this.basesOf(overriding)) found.set(base.key, base)
    return [...found.values()].slice(1)
  }

  private basesOf(symbol: SymbolRow): SymbolRow[] {
    return this.bases.getOrInsertComputed(symbol.key, () =>
      heritageFrom(this.snapshot, symbol).flatMap(({ target }) => this.nodes.byKey(target) ?? []),
    )
  }

  /** Adds the calls that only a profile has seen. Their site is the caller's declaration: profiles give no other. */
  private withObserved(known: Link[], near: SymbolRow, seen: ObservedCall[], relation: "callers" | "callees"): Link[] {
    if (seen.length === 0) return known
    const certain = new Set(known.flatMap((link) => (link.confidence === "certain" ? identityOf(link.far()) : [])))
    const observed = seen.flatMap(([caller, callee, samples]): Link[] => {
      const far = this.nodes.byKey(relation === "callers" ? caller : callee)
      if (!far || this.aliasesOf(far).some(({ key }) => certain.has(key))) return []
      const site = relation === "callers" ? far : near
      return [{ near, far: () => far, kind: "call", role: "call", confidence: "observed", site, samples }]
    })
    return [...known, ...observed]
  }

  private inward(near: GraphNode, edge: EdgeRow): Link {
    return linkOf(edge, near, () => this.nodes.sourceOf(edge))
  }
}

const placeOf = ({ fileId, line }: EdgeRow): string => `${fileId}:${line}`

function linkOf(edge: EdgeRow, near: GraphNode, far: () => GraphNode): Link {
  return {
    near,
    far,
    kind: labelOf(EdgeKind, edge.kind),
    role: labelOf(UseRole, edge.use),
    confidence: labelOf(Confidence, edge.confidence),
    site: edge,
    rule: ruleNamed(edge.flags >> USE_RULE_SHIFT),
  }
}
