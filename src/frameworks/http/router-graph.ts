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
import { frameworkNamed } from "../registry"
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
  otherwise: { parent: Node; prefix: string } | undefined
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
  private readonly parameters = new Map<Sym, Map<string, Node>>()
  /** What is left to record once it is known which nodes are the same. */
  private readonly deferred: (() => void)[] = []
  /** The languages in which something is mounted that could not be named, so that a router without a mount may be that. */
  private readonly blindLanguages = new Set<string>()
  /** The routers that have such a mount, and those above them. */
  private readonly aboveBlindMounts = new Set<Node>()

  constructor(contexts: Context[]) {
    for (const context of contexts) {
      const { routers = [], ties = [] } = context.file.surface.wiring ?? {}
      const nodes = routers.map((router) => this.node(router))
      for (const router of routers) this.identify(context, router, nodes)
      for (const tie of ties) this.addTie(context, tie, nodes, routers[tie.child])
    }
    for (const record of this.deferred) record()
    for (const node of this.aboveBlindMounts) {
      this.aboveBlindMounts.add(leaderOf(node))
      for (const { parent } of node.mounts) this.aboveBlindMounts.add(parent)
    }
  }

  prefixesOf(context: Context, router: Sym | string | undefined): string[] {
    const node = router && this.nodes.get(typeof router === "string" ? sharedKey(context, router) : router)
    return node ? this.placesAt(node).map(({ path }) => path) : []
  }

  isRouter(holder: Sym): boolean {
    const node = this.nodes.get(holder)
    return node !== undefined && leaderOf(node).made !== undefined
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
        if (holder) unite(node, this.parameter(context, holder, `${router.position} ${router.pathAt}`))
        this.deferred.push(() => (leaderOf(node).expectsMount ||= router.isGroup))
        break
      case "result":
        this.addResult(node, holder, nodes[router.receiver])
        break
      case "shared":
        unite(node, this.node(sharedKey(context, router.name)))
    }
  }

  /** A method is given whatever the interface's method is. */
  private parameter(context: Context, holder: Sym, position: string): Node {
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
    if (tie.how === "under" && router && isBlindMount(context, router, prefix)) {
      this.blindLanguages.add(context.file.surface.language)
      this.aboveBlindMounts.add(parent)
    }
    if (tie.how === "same") unite(child, parent)
    else if (tie.how === "otherwise") this.deferred.push(() => (leaderOf(child).otherwise = { parent, prefix }))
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
    const { parent, prefix = "" } = node.otherwise ?? {}
    if (parent) return this.placesAt(parent).map((outer) => ({ ...outer, path: joinPaths(outer.path, prefix) }))
    return [{ path: node.expectsMount || this.mayBeMountedBlindly(node) ? UNKNOWN_PART : "", framework: undefined }]
  }

  private mayBeMountedBlindly(node: Node): boolean {
    const languages = (node.made?.isPart && frameworkNamed(node.made.framework)?.languages) || []
    return languages.some((language) => this.blindLanguages.has(language)) && !this.aboveBlindMounts.has(node)
  }
}

/** A loop's variable under any prefix, or what has no declaration under an unknown one. */
function isBlindMount(context: Context, child: Router, prefix: string): boolean {
  const isUnknown = prefix.includes(UNKNOWN_PART)
  if (child.k === "parameter") return isUnknown && child.pathAt < 0 && child.of.k === "decl"
  if (child.k !== "named" || child.of.k === "unknown") return false
  return (isUnknown || (prefix !== "" && isFromList(child.of))) && !holderOf(context, child.of)
}

const isFromList = (expr: Expr): boolean => expr.k === "member" && (expr.name === Op.element || isFromList(expr.of))

const sharedKey = (context: Context, name: string): string => `${name} ${applicationOf(context)}`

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
