// Resolves a file by its language's rules, and then adds the edges that frameworks make: from a route to its handler,
// from a request to both, and whatever a framework's own `link` finds.
import { UNKNOWN } from "../ir/expr"
import { type Body, isTypeKind } from "../ir/facts"
import { OccurrenceFlag, type Position, RULE_SHIFT } from "../ir/occurrence"
import { BY_NAME, OFFERS, type Request } from "../ir/wiring"
import { MAX_GUESSES } from "../resolve/calls"
import type { Context } from "../resolve/context"
import { Evaluator } from "../resolve/evaluator"
import { type Links, linkFile } from "../resolve/link"
import type { Use } from "../resolve/occurrences"
import type { ProjectView } from "../resolve/project-view"
import { type Sym, symbolIn, type Value } from "../resolve/values"
import { urlOf } from "./http/constants"
import { withBase } from "./http/match"
import { ANY, VERBS } from "./http/paths"
import { type PlacedRoute, type RouteTable, routeTableFor } from "./http/table"
import { frameworkNamed, ruleOf } from "./registry"
import type { Wire } from "./sites"

export interface WiredLinks extends Links {
  routes: PlacedRoute[]
  wires: Wire[]
}

export function linkWithFrameworks(view: ProjectView, path: string, body: Body): WiredLinks {
  const links = linkFile(view, path, body)
  const file = view.file(path)
  const wiring = file?.surface.wiring
  if (!file || !wiring) return { ...links, routes: [], wires: [] }
  const context = new Evaluator(view, file)
  const added: Use[] = []
  const wires: Wire[] = []
  for (const name of wiring.frameworks) {
    frameworkNamed(name)?.link?.({
      context,
      uses: links.uses,
      wires,
      offered: (key) => offered(context, key),
      calls(at, targets) {
        if (targets.length > MAX_GUESSES) return
        for (const target of targets) added.push(ruleCall(name, at, target, targets.length === 1))
      },
    })
  }
  const table = wiring.routes.length + wiring.requests.length > 0 ? routeTableFor(view, file) : undefined
  const routes = table?.routesIn(path) ?? []
  added.push(...handlerCalls(routes, body, links.uses), ...verbMethodCalls(context, routes, body))
  for (const request of wiring.requests) if (table) added.push(...requestCalls(context, table, request, wires))
  if (added.length === 0) return { ...links, routes, wires }
  const uses = [...links.uses, ...added].sort((one, other) => one.occurrence.line - other.occurrence.line)
  return { ...links, uses, routes, wires }
}

function offered(context: Context, key: string): Value[] {
  return context.providers(OFFERS, key).flatMap((path) => {
    const file = context.workspace.file(path)
    const offers = file?.surface.wiring?.offers.filter((offer) => offer.key === key) ?? []
    return offers.flatMap(({ target }) => (file ? context.find(file, target, "call") : []))
  })
}

function ruleCall(framework: string, at: Position & { source: number }, target: Sym, isSure: boolean): Use {
  const { line, column, source } = at
  const flags = OccurrenceFlag.implicit | (ruleOf(framework) << RULE_SHIFT)
  return {
    occurrence: { line, column, name: "", role: "call", flags, source, target: UNKNOWN, literals: undefined },
    role: "call",
    outcome: { status: isSure ? "certain" : "guess", target },
  }
}

/** Where the route's line names its handler, that use becomes the call, so that the line is listed once. */
function handlerCalls(routes: PlacedRoute[], { lines }: Body, uses: Use[]): Use[] {
  const byLine = Map.groupBy(routes.length > 0 ? uses : [], ({ occurrence }) => occurrence.line)
  const distinct = new Map(routes.map((route) => [route.symbol, route]))
  return [...distinct.values()].flatMap(({ symbol, handler, framework }) => {
    const line = lines[symbol.index]
    if (!handler || line === undefined) return []
    const call = ruleCall(framework, { line, column: 0, source: symbol.index }, handler, true)
    const isMention = ({ role, outcome }: Use): boolean =>
      role === "read" && "target" in outcome && outcome.target === handler
    const mention = byLine.get(line)?.find(isMention)
    if (!mention) return call
    const flags = mention.occurrence.flags | (ruleOf(framework) << RULE_SHIFT)
    mention.occurrence = { ...mention.occurrence, flags, source: symbol.index }
    mention.role = "call"
    return []
  })
}

/** A route to a class runs whichever of its methods is named after the request's. */
function verbMethodCalls(context: Context, routes: PlacedRoute[], { lines }: Body): Use[] {
  const distinct = new Map(routes.map((route) => [route.symbol, route]))
  return [...distinct.values()].flatMap(({ symbol, handler, framework, method }) => {
    const line = lines[symbol.index]
    if (!handler || line === undefined || method !== ANY) return []
    const methods = VERBS.split("|").map((verb) => methodOf(context, handler, verb))
    const at = { line, column: 0, source: symbol.index }
    return methods.filter((each) => each !== handler).map((each) => ruleCall(framework, at, each, true))
  })
}

function requestCalls(context: Context, table: RouteTable, request: Request, wires: Wire[]): Use[] {
  const bases = table.basesOf(context, request.client)
  const url = urlOf(context, request.url)
  // A word alone is a URL only under a base.
  if (/^[\w-]+$/.test(url) && !bases.some(Boolean)) return []
  const isName = url.startsWith(BY_NAME)
  const { routes, isWhole } = isName
    ? table.names.match(context, request.method, url.slice(BY_NAME.length))
    : table.index.match(request.method, url, bases)
  const targets = new Set(routes.map(({ symbol, handler }) => handler ?? symbol))
  const isSure = request.isSure && isWhole && targets.size === 1
  for (const base of isSure || !/\w/.test(url) || isName ? [] : bases) {
    wires.push({
      kind: "request",
      line: request.line,
      scope: request.method,
      key: withBase(base, url),
      isSure: request.isSure,
    })
  }
  if (targets.size > MAX_GUESSES) return []
  const reached = routes.flatMap(({ symbol, handler }) =>
    handler ? [symbol, methodOf(context, handler, request.method)] : symbol,
  )
  return [...new Set(reached)].map((target) => ruleCall(request.framework, request, target, isSure))
}

/** A class that is a handler, as in Django and Tornado, has a method for each of HTTP's. */
function methodOf(context: Context, handler: Sym, method: string): Sym {
  if (!isTypeKind(handler.decl.kind)) return handler
  const instance = context.selfOf(context.dependOn(handler))
  return symbolIn(context.member(instance, method.toLowerCase(), "call")) ?? handler
}
