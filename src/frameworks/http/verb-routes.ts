// What most routers have in common: `router.get(path, …, handler)`.
import type { Invocation, Term } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import type { FrameworkFile } from "../file"
import { mayBeHandler } from "./handlers"
import { roundsOf } from "./loops"
import { mayBePath, pathsIn, regexPath, VERBS } from "./paths"

/** The name of the rule for a router that is handed to a file which imports no framework. */
export const ANY_ROUTER = "router"

export const VERB_CALLS = new RegExp(`^(${VERBS}|all|any)$`, "i")

/** Clients and maps have `get` too, so a router that is handed in is known only by its name. */
const ROUTER_NAME = /^(server|fastify|r|mux|engine|bp)$|rout|blueprint|app$/i

const CLIENT_NAME = /test|client|request|agent|http|axios|mock|api$/i

export function isRouter({ routers }: FrameworkFile, term: Term | undefined): boolean {
  let root = term
  while (root?.call?.receiver && !root.name) root = root.call.receiver
  const maker = root?.call?.name ?? ""
  const isNamedSo = ROUTER_NAME.test(root?.name ?? "") || /Router$|App$/.test(maker)
  return routers.isKnown(term) || (isNamedSo && !CLIENT_NAME.test(maker))
}

/** In a file that imports the framework, it is enough that a path is given a function, or is on a plugin's parameter. */
export function isRouteCall(file: FrameworkFile, { receiver, args }: Invocation): boolean {
  if (isRouter(file, receiver)) return true
  const last = args.at(-1)
  const isPlugin = file.framework === "fastify" && receiver?.parameter?.position === 0
  const isHandler = last?.function !== undefined || (isPlugin && mayBeHandler(last))
  const hasShape = isHandler && args.some(({ string }) => string?.startsWith("/"))
  const names = [receiver?.name, receiver?.call?.name]
  return (
    hasShape &&
    file.framework !== ANY_ROUTER &&
    Boolean(receiver?.name) &&
    !names.some((name) => CLIENT_NAME.test(name ?? ""))
  )
}

/** Declares a route on the call's receiver, if the path and the handler look like such. */
export function verbRoute(file: FrameworkFile, call: Invocation, methods: string[], path?: Term, handler?: Term): void {
  if (mayBePath(path)) routeAt(file, call, methods, path, handler)
}

/** Like `verbRoute`, for what is known to be a path. */
export function routeAt(file: FrameworkFile, call: Invocation, methods: string[], path: Term, handler?: Term): void {
  if (path === handler || !mayBeHandler(handler)) return
  const router = file.routers.of(call.receiver)
  for (const round of roundsOf(call)) {
    const last = round(handler).items?.at(-1) ?? round(handler)
    for (const each of pathsIn(round(path)))
      file.route(call, { router, methods, path: unlessRegex(each), handler: last })
  }
}

/** `/^\/users$/i` is `/users`. */
function unlessRegex(path: Text): Text {
  const pattern = path.length === 1 ? /^\/((?:\^|\\\/).*)\/[a-z]*$/.exec(String(path[0]))?.[1] : undefined
  return pattern ? regexPath([pattern]) : path
}
