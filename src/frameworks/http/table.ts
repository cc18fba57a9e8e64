// All of a project's routes, with their whole paths and their handlers. It rests on every file that routes, so a file
// that uses it depends on one key, which changes only when the table does.
import { type Expr, Op } from "../../ir/expr"
import { isCallableKind, isTypeKind } from "../../ir/facts"
import { OFFERS, ROUTING, type WrittenRoute } from "../../ir/wiring"
import { languageNamed } from "../../languages/registry"
import { isTestFile } from "../../languages/test-conventions"
import { hash53 } from "../../platform/hash"
import type { Context } from "../../resolve/context"
import { Evaluator } from "../../resolve/evaluator"
import { LookupKey } from "../../resolve/lookup-keys"
import { isPrelude } from "../../resolve/prelude"
import type { ProjectView } from "../../resolve/project-view"
import { type FileScopes, scopesOf } from "../../resolve/scopes"
import { optionsOf, type Sym, symbolIn, type Value } from "../../resolve/values"
import { frameworkNamed } from "../registry"
import { pathOf } from "./constants"
import { type Routed, RouteIndex } from "./match"
import { RouteNames } from "./names"
import { joinPaths, wholePath } from "./paths"
import { RouterGraph } from "./router-graph"
import { ANY_ROUTER } from "./verb-routes"

export interface PlacedRoute extends Routed {
  symbol: Sym
  name: string
  framework: string
  handler: Sym | undefined
}

export class RouteTable {
  readonly index: RouteIndex<PlacedRoute>
  readonly names: RouteNames<PlacedRoute>
  /** Differs whenever a route's or a request's edges may. */
  readonly digest: number
  private readonly graph: RouterGraph
  private readonly byFile: Map<string, PlacedRoute[]>

  constructor(view: ProjectView, files: FileScopes[]) {
    const contexts = files.map((file) => new Evaluator(view, file))
    this.graph = new RouterGraph(contexts)
    const routes = contexts.flatMap((context) =>
      (context.file.surface.wiring?.routes ?? []).flatMap((route) => this.place(context, route)),
    )
    this.index = new RouteIndex(routes)
    this.names = new RouteNames(routes)
    this.byFile = Map.groupBy(routes, ({ symbol }) => symbol.file.path)
    const described = routes.map((route) => ({
      ...route,
      symbol: identify(route.symbol),
      handler: identify(route.handler),
    }))
    this.digest = hash53(
      JSON.stringify([described, contexts.map((context) => this.prefixesIn(context)).filter(Boolean)]),
    )
  }

  routesIn(path: string): PlacedRoute[] {
    return this.byFile.get(path) ?? []
  }

  /** The base URLs of a client. */
  basesOf(context: Context, client: number): string[] {
    return this.graph.placesOf(context, client).map(({ path }) => path)
  }

  /** Clients are among the routers that have a prefix of their own. */
  private prefixesIn(context: Context): string {
    const owners = context.file.surface.wiring?.ties.filter(({ how }) => how === "own" || how === "same") ?? []
    const prefixes = owners.flatMap(({ child }) => this.basesOf(context, child)).filter(Boolean)
    return prefixes.length > 0 ? `${context.file.path} ${prefixes}` : ""
  }

  private place(context: Context, route: WrittenRoute): PlacedRoute[] {
    const { file } = context
    const symbol = file.symbol(route.decl)
    const handlers = route.handlers.map((handler) => findHandler(context, handler))
    const handler = likeliestHandler(handlers)
    const written = pathOf(context, file, route.path)
    // All of Python's frameworks tell a router's `/` from its prefix.
    const usualJoin = file.surface.language === "python" ? joinPaths : joinUnlessRoot
    const { settle, hasSubtrees = false, join = usualJoin } = frameworkNamed(route.framework) ?? {}
    const { graph } = this
    const prefixesOf = (router: Sym | string | undefined): string[] => graph.prefixesOf(context, router)
    const isRouter = (holder: Sym): boolean => graph.isRouter(holder)
    return graph.placesOf(context, route.router).flatMap((place) => {
      const whole = wholePath(join(place.path, written))
      const isMounted = place.framework !== undefined
      const paths = settle?.({ context, symbol, route, path: whole, isMounted, handlers, prefixesOf, isRouter })
      const framework = route.framework === ANY_ROUTER ? (place.framework ?? ANY_ROUTER) : route.framework
      const { method, name } = route
      const isSubtree = hasSubtrees && whole.endsWith("/")
      const placed = { symbol, method, name, framework, handler, isSubtree }
      return [...new Set(paths ?? [whole])].map((path) => ({ ...placed, path }))
    })
  }
}

/** That of production code. Tests mount routers wherever it suits them, so their files have no say in it. */
export function routeTableOf(view: ProjectView): RouteTable {
  view.note(LookupKey.routes)
  return view.unrecorded("routes", () => {
    const files = view.providers(OFFERS, ROUTING).flatMap((path) => view.file(path) ?? [])
    return new RouteTable(
      view,
      files.filter((file) => !isTest(file)),
    )
  })
}

/** A test that has routes of its own asks for those. */
export function routeTableFor(view: ProjectView, file: FileScopes): RouteTable {
  const hasOwn = isTest(file) && Boolean(file.surface.wiring?.routes.length)
  return hasOwn ? new RouteTable(view, [file]) : routeTableOf(view)
}

function joinUnlessRoot(prefix: string, path: string): string {
  return /^\/?$/.test(path) ? prefix.replace(/\/$/, "") : joinPaths(prefix, path)
}

const isTest = ({ path, surface }: FileScopes): boolean => isTestFile(path, languageNamed(surface.language))

function identify(symbol: Sym | undefined): unknown {
  return symbol && [symbol.file.path, scopesOf(symbol.file).identity(symbol.index)]
}

function findHandler(context: Context, expr: Expr): Value {
  const found = context.find(context.file, expr, "call")
  if (found.k === "module") return context.member(found, Op.whole, "call") ?? found
  return optionsOf(found).find(({ k }) => k === "symbols") ?? found
}

/** A function or a class is likelier than a variable, which among a wrapper's arguments is just data. */
function likeliestHandler(candidates: Value[]): Sym | undefined {
  const symbols = candidates.flatMap((found) => symbolIn(found) ?? []).filter(({ file }) => !isPrelude(file))
  const runnable = symbols.find(({ decl }) => isCallableKind(decl.kind) || isTypeKind(decl.kind))
  return runnable ?? (candidates.length === 1 ? symbols[0] : undefined)
}
