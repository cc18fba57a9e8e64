import { Segment, shapeOf } from "../frameworks/http/paths"
import { FileRole } from "../store/model"
import { allRoutes, type RouteRow } from "../store/routes"
import type { Snapshot } from "../store/snapshot"
import { type SymbolRow, symbolsByIds, symbolsByKeys } from "../store/symbols"
import { byImportance, type PublicSymbol, toPublic } from "./symbols"

export interface Route {
  method: string
  path: string
  framework: string
  file: string
  line: number
  /** Null where it is written in place, or is not the project's. */
  handler: PublicSymbol | null
}

/** Those of production code. */
export function findRoutes(snapshot: Snapshot): Route[] {
  const routes = allRoutes(snapshot).filter(({ role }) => role !== FileRole.test)
  const keys = new Set(routes.flatMap(({ handler }) => handler ?? []))
  // Routes that share a handler written in place lead to the first of them.
  const named = symbolsByKeys(snapshot, [...keys]).filter(({ kind }) => kind !== "route")
  const handlers = new Map(named.map((symbol) => [symbol.key, toPublic(symbol)]))
  return routes.map(({ method, path, framework, file, line, handler }) => ({
    method,
    path,
    framework,
    file,
    line,
    handler: (handler !== null && handlers.get(handler)) || null,
  }))
}

/** The routes that `GET /users/:id` or `/users/{id}` stands for, however their parameters are written. */
export function routesNamed(snapshot: Snapshot, name: string): SymbolRow[] {
  const [, method, path] = name.match(/^(?:([a-z]+) +)?((?:\/|\{\?\})\S*)$/i) ?? []
  if (!path) return []
  const shape = shapeOf(path).join("/")
  const methods = [method?.toUpperCase(), "ANY"]
  const isMeant = (route: RouteRow): boolean =>
    (!method || methods.includes(route.method)) && shapeOf(route.path).join("/") === shape
  return symbolsOf(snapshot, isMeant)
}

/** The routes of production code that serve a request such as `GET /users/42`, those with fewest parameters only. */
export function routesServing(snapshot: Snapshot, request: string): RouteRow[] {
  const [path = "", method] = request.split(" ").reverse()
  const asked = shapeOf(path)
  const serving = allRoutes(snapshot).flatMap((route) => {
    const shape = shapeOf(route.path)
    const isOffered = route.role !== FileRole.test && (!method || [method, "ANY"].includes(route.method))
    const fits =
      shape.length === asked.length && shape.every((part, at) => part === asked[at] || part === Segment.parameter)
    return isOffered && fits ? { route, literals: shape.filter((part) => part !== Segment.parameter).length } : []
  })
  const most = serving.reduce((highest, { literals }) => Math.max(highest, literals), 1)
  return serving.filter(({ literals }) => literals === most).map(({ route }) => route)
}

export function routesContaining(snapshot: Snapshot, text: string): SymbolRow[] {
  const wanted = text.toLowerCase()
  return symbolsOf(snapshot, ({ method, path }) => `${method} ${path}`.toLowerCase().includes(wanted))
}

function symbolsOf(snapshot: Snapshot, accept: (route: RouteRow) => boolean): SymbolRow[] {
  const ids = allRoutes(snapshot).flatMap((route) => (accept(route) ? route.id : []))
  return symbolsByIds(snapshot, ids).sort(byImportance)
}
