// Joins the routers of all files into one graph, and finds the prefixes of each. Names, returned values and exports
// make several routers one; mounts and arguments put one under another.
import { type Expr, Op } from "../../ir/expr"
import { isCallableKind } from "../../ir/facts"
import type { Router, Tie } from "../../ir/wiring"
import { onlyItem } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Context } from "../../resolve/context"
import { heritageOf } from "../../resolve/heritage"
import { isPrelude } from "../../resolve/prelude"
import { optionsOf, type SourceFile, type Sym, symbolIn, type Value } from "../../resolve/values"
import { pathOf } from "./constants"
import { joinPaths, UNKNOWN_PART } from "./paths"

/** Where a router is served. `framework` is that of the outermost router that a call makes. */
export interface Place {
  path: string
  framework: string | undefined
}

/** A router that is served in more places than this has only the first listed. */
export const MAX_PLACES = 256
/** What marks the folder of an application, within which a shared router is one. */
const APPLICATION_FILES = ["package.json", "composer.json", "Gemfile"]

class Node {
  /** The node that stands for all that are the same router. */
  leader: Node = this
  made: (Router & { k: "made" }) | undefined
  expectsMount = false
  readonly own: string[] = []
  readonly mounts: { parent: Node; prefix: string; isInstead: boolean }[] = []
  /** For what a function returns: the results of its calls. And for one of those, the reverse. */
  readonly results: Node[] = []
  returnedBy: Node | undefined
  places: Place[] | undefined
}

function leaderOf(node: Node): Node {
  let leader = node
  while (leader.leader !== leader) leader = leader.leader
  node.leader = leader
  return leader
}

function unite(one: Node, other: Node): void {
  leaderOf(one).leader = leaderOf(other)
}

export class RouterGraph {
  private readonly nodes = new Map<Router | Sym | string, Node>()
  private readonly parameters = new Map<Sym, Map<number, Node>>()
  /** What is left to record once it is known which nodes are the same. */
  private readonly deferred: (() => void)[] = []
  /** Whether something that could not be named is mounted, so that a router without a mount may be that. */
  private hasBlindMount = false

  constructor(contexts: Context[]) {
    for (const context of contexts) {
      const { routers = [], ties = [] } = context.file.surface.wiring ?? {}
      const nodes = routers.map((router) => this.node(router))
      for (const router of routers) this.identify(context, router, nodes)
      for (const tie of ties) this.addTie(context, tie, nodes, routers[tie.child])
    }
    for (const record of this.deferred) record()
  }

  /** A router of a file that the graph was not made from is known only by what it names. */
  placesOf(context: Context, id: number): Place[] {
    const router = context.file.surface.wiring?.routers[id]
    const holder = router?.k === "named" ? holderOf(context, router.of) : undefined
    const node = router && (this.nodes.get(router) ?? (holder && this.nodes.get(holder)))
    return node ? this.placesAt(node) : [{ path: "", framework: undefined }]
  }

  private node(key: Router | Sym | string): Node {
    return this.nodes.getOrInsertComputed(key, () => new Node())
  }

  private identify(context: Context, router: Router, nodes: Node[]): void {
    const node = this.node(router)
    const holder = "of" in router ? holderOf(context, router.of) : undefined
    switch (router.k) {
      case "made":
        this.deferred.push(() => (leaderOf(node).made = router))
        break
      case "named":
        if (holder) unite(node, this.node(holder))
        break
      case "parameter":
        if (holder) unite(node, this.parameter(context, holder, router.position))
        this.deferred.push(() => (leaderOf(node).expectsMount ||= router.isGroup))
        break
      case "result":
        this.addResult(node, holder, nodes[router.receiver])
        break
      case "shared":
        unite(node, this.node(`${router.name} ${applicationOf(context)}`))
    }
  }

  /** A method is given whatever the interface's method is. */
  private parameter(context: Context, holder: Sym, position: number): Node {
    const known = this.parameters.getOrInsertComputed(holder, () => new Map())
    const existing = known.get(position)
    if (existing) return existing
    const node = known.getOrInsert(position, new Node())
    const overridden = holder.decl.kind === "method" ? heritageOf(context, holder) : []
    for (const { target } of overridden) {
      const parent = this.parameter(context, target, position)
      this.deferred.push(() => leaderOf(node).mounts.push({ parent, prefix: "", isInstead: false }))
    }
    return node
  }

  /** One function may build a router for each of its callers, so their results are not made one. */
  private addResult(node: Node, callee: Sym | undefined, receiver: Node | undefined): void {
    if (callee && isCallableKind(callee.decl.kind)) {
      const returned = this.node(callee)
      this.deferred.push(() => {
        leaderOf(returned).results.push(node)
        leaderOf(node).returnedBy = returned
      })
    } else if (receiver) unite(node, receiver)
  }

  private addTie(context: Context, tie: Tie, nodes: Node[], router: Router | undefined): void {
    const child = nodes[tie.child]
    const parent = nodes[tie.parent] ?? new Node()
    if (!child) return
    const prefix = pathOf(context, context.file, tie.prefix)
    const isNameless = router?.k === "named" && router.of.k !== "unknown" && !holderOf(context, router.of)
    this.hasBlindMount ||= isNameless && prefix.includes(UNKNOWN_PART)
    if (tie.how === "same") unite(child, parent)
    else if (tie.how === "own") this.deferred.push(() => leaderOf(child).own.push(prefix))
    else this.deferred.push(() => leaderOf(child).mounts.push({ parent, prefix, isInstead: tie.how === "instead" }))
  }

  private placesAt(start: Node): Place[] {
    const node = leaderOf(start)
    if (node.places) return node.places
    node.places = [] // what a router that is under itself comes to
    const own = node.own.length > 0 ? node.own : [""]
    const under = ({ path, framework }: Place, parts: string[]): Place[] =>
      parts.map((part) => ({ path: joinPaths(path, part), framework: framework ?? node.made?.framework }))
    const mounted = node.mounts.flatMap(({ parent, prefix, isInstead }) => {
      const parts = isInstead ? [prefix] : own.map((part) => joinPaths(prefix, part))
      return this.placesAt(parent).flatMap((outer) => under(outer, parts))
    })
    const places = mounted.length > 0 ? mounted : this.aroundUnmounted(node).flatMap((outer) => under(outer, own))
    node.places = [...new Map(places.map((place) => [place.path, place])).values()].slice(0, MAX_PLACES)
    return node.places
  }

  private aroundUnmounted(node: Node): Place[] {
    const ofResults = node.results.filter((result) => isMounted(result)).flatMap((result) => this.placesAt(result))
    if (ofResults.length > 0) return ofResults
    const returned = node.returnedBy && leaderOf(node.returnedBy)
    const ofFunction = returned && !returned.results.some((result) => isMounted(result)) ? this.placesAt(returned) : []
    if (ofFunction.length > 0) return ofFunction
    const isLost = node.expectsMount || (this.hasBlindMount && node.made?.isPart)
    return [{ path: isLost ? UNKNOWN_PART : "", framework: undefined }]
  }
}

/** Whether a result is mounted, by its caller or by whom that returns it to. */
function isMounted(start: Node, seen = new Set<Node>()): boolean {
  const node = leaderOf(start)
  if (seen.has(node)) return false
  seen.add(node)
  return node.mounts.length > 0 || node.results.some((result) => isMounted(result, seen))
}

/** The declaration that an expression names. A module stands for what it exports, and an instance for its class. */
function holderOf(context: Context, expr: Expr): Sym | undefined {
  const asValue = holderIn(context, context.find(context.file, expr, "value"))
  return asValue ?? holderIn(context, context.find(context.file, expr, "call"))
}

function holderIn(context: Context, value: Value): Sym | undefined {
  const found = onlyItem(optionsOf(value).filter(({ k }) => k !== "unknown" && k !== "external"))
  if (found?.k === "instance") return found.type
  const exported =
    found?.k === "module" && (context.member(found, Op.whole, "value") ?? context.member(found, "default", "value"))
  const symbol = symbolIn(exported || found)
  return symbol && !isPrelude(symbol.file) ? aliased(context, symbol) : undefined
}

/** `const users = require("./users")` and `export default router` only pass a router on. */
function aliased(context: Context, symbol: Sym): Sym {
  const { type, kind } = symbol.decl
  const isPassedOn = (kind === "constant" || kind === "variable") && type && /^(name|decl|member|module)$/.test(type.k)
  const follow = (file: SourceFile, expr: Expr): Sym | undefined => holderIn(context, context.find(file, expr, "value"))
  return (isPassedOn && context.guarded(symbol, () => follow(symbol.file, type))) || symbol
}

function applicationOf({ file, workspace }: Context): string {
  const isApplication = (folder: string): boolean =>
    APPLICATION_FILES.some((name) => workspace.exists(joinPath(folder, name)))
  return [...foldersUp(folderOf(file.path))].find(isApplication) ?? ""
}
