// Joins the routers of all files into one graph, and finds the prefixes of each. Names, returned values and exports
// make several routers one; mounts and arguments put one under another.
import { isCallableKind } from "../../ir/facts"
import type { Router, Tie } from "../../ir/wiring"
import type { Context } from "../../resolve/context"
import { heritageOf } from "../../resolve/heritage"
import type { Sym } from "../../resolve/values"
import { pathOf } from "./constants"
import { applicationOf, holderOf } from "./holders"
import { joinPaths, UNKNOWN_PART } from "./paths"
import { isGroupType } from "./router-book"
import { type BlindTie, type Made, UnseenMounts } from "./unseen-mounts"

/** Where a router is served. `framework` is that of the outermost router that a call makes. */
export interface Place {
  path: string
  framework: string | undefined
}

/** A router that is served in more places than this has only the first listed. */
export const MAX_PLACES = 256

interface Mount {
  parent: Node
  prefix: string
  isInstead: boolean
}

class Node {
  /** The node that stands for all that are the same router. */
  leader: Node = this
  made: Made | undefined
  /** The file that makes it, or has it as a parameter. */
  context: Context | undefined
  expectsMount = false
  /** Other code can get at it, since it is kept in a declaration, returned, or passed to one of the project's functions. */
  escapes = false
  readonly own: string[] = []
  readonly mounts: Mount[] = []
  readonly lenders: Mount[] = []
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
  private readonly unseen = new UnseenMounts<Node>()
  /** What each list of blind ties comes to, since many routers ask about the same one. */
  private readonly routersAbove = new Map<BlindTie<Node>[], Set<Node>>()
  private readonly addPrefixes = new Map<BlindTie<Node>[], boolean>()

  constructor(contexts: Context[]) {
    for (const context of contexts) {
      const { routers = [], ties = [] } = context.file.surface.wiring ?? {}
      const nodes = routers.map((router) => this.node(router))
      for (const router of routers) this.identify(context, router, nodes)
      for (const tie of ties) this.addTie(context, tie, nodes, routers[tie.child])
    }
    for (const record of this.deferred) record()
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
        this.unseen.addMade(router)
        this.deferred.push(() => Object.assign(leaderOf(node), { made: router, context }))
        break
      case "named":
        if (holder) unite(node, this.node(holder))
        if (holder) this.deferred.push(() => (leaderOf(node).escapes = true))
        if (isGroupType(holder?.decl.type)) this.deferred.push(() => (leaderOf(node).expectsMount = true))
        break
      case "parameter":
        if (holder) unite(node, this.parameter(context, holder, `${router.position} ${router.pathAt}`))
        this.deferred.push(() => (leaderOf(node).expectsMount ||= router.isGroup))
        this.deferred.push(() => (leaderOf(node).context ??= context))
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
    } else if (callee?.decl.kind === "class") this.deferred.push(() => (leaderOf(node).returnedBy = this.node(callee)))
    else if (receiver) unite(node, receiver)
  }

  private addTie(context: Context, tie: Tie, nodes: Node[], router: Router | undefined): void {
    const child = nodes[tie.child]
    const parent = nodes[tie.parent] ?? new Node()
    if (!child) return
    const prefix = pathOf(context, context.file, tie.prefix)
    if (tie.how === "under" && router) this.unseen.addTie(context, router, { parent, prefix })
    if (router?.k === "parameter" && holderOf(context, router.of))
      this.deferred.push(() => (leaderOf(parent).escapes = true))
    const mount = { parent, prefix, isInstead: tie.how === "instead" }
    if (tie.how === "same") unite(child, parent)
    else if (tie.how === "otherwise") this.deferred.push(() => (leaderOf(child).otherwise = { parent, prefix }))
    else if (tie.how === "own") this.deferred.push(() => leaderOf(child).own.push(prefix))
    else if (tie.how === "lent") this.deferred.push(() => leaderOf(child).lenders.push(mount))
    else this.deferred.push(() => leaderOf(child).mounts.push(mount))
  }

  private placesAt(start: Node): Place[] {
    const node = leaderOf(start)
    if (node.places) return node.places
    node.places = [] // what a router that is under itself comes to
    const own = ownPrefixesOf(node)
    const under = ({ path, framework }: Place, parts: string[]): Place[] =>
      parts.map((part) => ({ path: joinPaths(path, part), framework: framework ?? node.made?.framework }))
    const lent = node.lenders.filter(({ parent }) => leaderOf(parent).own.length > 0)
    const mounts = lent.length > 0 ? lent : node.mounts
    let places = mounts.flatMap(({ parent, prefix, isInstead }) => {
      const parts = isInstead ? [prefix] : own.map((part) => joinPaths(prefix, part))
      return this.placesAt(parent).flatMap((outer) => under(outer, parts))
    })
    if (places.length === 0) places = this.placesThroughCalls(node).flatMap((place) => under(place, [""]))
    if (places.length === 0) places = this.aroundUnmounted(node).flatMap((outer) => under(outer, own))
    node.places = [...new Map(places.map((place) => [place.path, place])).values()].slice(0, MAX_PLACES)
    return node.places
  }

  /** What a function returns is where its results are mounted. If none is, they are where it is. */
  private placesThroughCalls(node: Node): Place[] {
    const ofResults = node.results.filter((result) => isMounted(result)).flatMap((result) => this.placesAt(result))
    const returned = node.returnedBy && leaderOf(node.returnedBy)
    if (ofResults.length > 0 || !returned || node.own.length > 0) return ofResults
    return returned.results.some((result) => isMounted(result)) ? [] : this.placesAt(returned)
  }

  private aroundUnmounted(node: Node): Place[] {
    const { parent, prefix = "" } = node.otherwise ?? {}
    if (parent) return this.placesAt(parent).map((outer) => ({ ...outer, path: joinPaths(outer.path, prefix) }))
    return [{ path: node.expectsMount || this.mayHaveUnseenPrefix(node) ? UNKNOWN_PART : "", framework: undefined }]
  }

  private mayHaveUnseenPrefix(node: Node): boolean {
    const { made, context } = originsOf(node).find((origin) => origin.made) ?? node
    if (!context || made?.isPart === false) return false
    if (made && this.unseen.needsMount(made)) return true
    if (made && !node.escapes) return false
    const ties = made ? this.unseen.mountsNear(context) : this.unseen.handOversNear(context)
    if (!ties || this.routersAbove.getOrInsertComputed(ties, routersAbove).has(node)) return false
    return this.addPrefixes.getOrInsertComputed(ties, () => ties.some((tie) => this.addsPrefix(tie)))
  }

  private addsPrefix({ parent, prefix }: BlindTie<Node>): boolean {
    return this.placesAt(parent).some(({ path }) => /[^/]/.test(path + prefix))
  }
}

/** A router, then what the function returns that gave it, and so on. */
function originsOf(node: Node): Node[] {
  const origins = new Set([node])
  for (const { returnedBy } of origins) if (returnedBy) origins.add(leaderOf(returnedBy))
  return [...origins]
}

/** It has the prefix that it was made with, too. */
function ownPrefixesOf(node: Node): string[] {
  const join = (starts: string[], { own }: Node): string[] =>
    own.length > 0 ? starts.flatMap((start) => own.map((end) => joinPaths(start, end))).slice(0, MAX_PLACES) : starts
  return originsOf(node).reduceRight(join, [""])
}

function routersAbove(ties: BlindTie<Node>[]): Set<Node> {
  const above = new Set(ties.map(({ parent }) => leaderOf(parent)))
  for (const { mounts, results, returnedBy } of above) {
    for (const next of [...mounts.map(({ parent }) => parent), ...results, returnedBy])
      if (next) above.add(leaderOf(next))
  }
  return above
}

const sharedKey = (context: Context, name: string): string => `${name} ${applicationOf(context)}`

/** Whether a result is mounted, by its caller or by whom that returns it to. */
function isMounted(start: Node, seen = new Set<Node>()): boolean {
  const node = leaderOf(start)
  if (seen.has(node)) return false
  seen.add(node)
  return node.mounts.length > 0 || node.results.some((result) => isMounted(result, seen))
}
