// Flask and FastAPI write routes and mounts alike.
import { declared } from "../../ir/expr"
import type { Invocation, Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { roundsOf } from "../http/loops"
import { mayBePath, pathIn, VERBS, wordsIn } from "../http/paths"
import { lastName } from "../http/router-book"
import { isRouter } from "../http/verb-routes"

const ROUTE_DECORATOR = new RegExp(`^(${VERBS}|trace|route|api_route|websocket(_route)?)$`)

/** `application` and `part` are the framework's classes, and `option` is what gives a part its prefix. */
export function readPythonRouters(file: FrameworkFile, application: string, part: string, option: string): void {
  const { routers, framework, decls } = file
  for (const call of file.calls(new RegExp(`^(${application}|__init__)$|${part}$`))) {
    const prefix = call.options.get(option)
    const type = decls[file.enclosing(call)?.parent ?? -1]
    if (call.name === application || call.name === part)
      routers.make(call, framework, { prefix: pathIn(prefix), isPart: call.name === part })
    else if (call.name !== "__init__") routers.derive(call, pathIn(prefix))
    else if (type?.bases?.some((base) => lastName(base) === part)) {
      // A prefix that a subclass only hands on is read where the subclass is called.
      const made = routers.make(call, framework, { prefix: prefix?.parameter ? [] : pathIn(prefix), isPart: true })
      routers.tie("same", made, routers.named(declared(type.index)))
    }
  }
}

/** `router = Crud(prefix="/users")` is a router, once it has a route. */
function readMaker({ routers }: FrameworkFile, router: Term): void {
  const { call } = router
  if (call && !routers.isKnown(router))
    routers.derive(call, pathIn(call.options.get("prefix") ?? call.options.get("url_prefix")))
}

export function readDecoratedRoutes(file: FrameworkFile): void {
  for (const [call, decl] of file.annotations(ROUTE_DECORATOR)) {
    const path = call.options.get("path") ?? call.options.get("rule") ?? call.args[0]
    // `@mock.patch("a.b")` names no path, but one in a constant could not be told from it.
    if (!call.receiver || call.receiver.name === "mock") continue
    // Under a prefix, a path needs no slash at its start.
    const isRelative = path?.text !== undefined && (call.name === "route" || isRouter(file, call.receiver))
    if (!isRelative && !mayBePath(path)) continue
    readMaker(file, call.receiver)
    const router = file.routers.of(call.receiver)
    file.route(call, {
      router,
      methods: methodsOf(call, decl.kind === "class"),
      name: (call.options.get("endpoint") ?? call.options.get("name"))?.string ?? decl.name,
      path: pathIn(path),
      handler: [declared(decl.index)],
    })
  }
  for (const call of file.calls(/^add_(url_rule|api_route|api_websocket_route)$/)) {
    const { args, options } = call
    const handler = options.get("view_func") ?? args[2] ?? options.get("endpoint") ?? args.at(-1)
    const path = options.get("rule") ?? options.get("path") ?? args[0]
    const name = (options.get("name") ?? options.get("endpoint") ?? args[1])?.string
    const methods = methodsOf(call, handler?.call?.name === "as_view")
    if (call.receiver) readMaker(file, call.receiver)
    const router = file.routers.of(call.receiver)
    for (const round of roundsOf(call)) {
      const each = handler && round(handler)
      file.route(call, { router, methods, name: name ?? each?.name, path: pathIn(path && round(path)), handler: each })
    }
  }
}

function methodsOf({ name, options }: Invocation, isClass: boolean): string[] {
  const listed = wordsIn(options.get("methods"))
  if (listed.length > 0) return listed
  if (isClass) return ["any"]
  if (name.includes("websocket")) return ["websocket"]
  return /route|rule/.test(name) ? ["get"] : [name]
}

/** A blueprint's `url_prefix` takes the place of its own, and a FastAPI router's `prefix` goes before it. */
export function readPythonMounts(file: FrameworkFile): void {
  const { routers } = file
  for (const call of file.calls(/^(register_blueprint|add_namespace|include_router|mount)$/)) {
    const { name, args, options } = call
    const [child, added] =
      name === "mount"
        ? [args[1] ?? options.get("app"), args[0] ?? options.get("path")]
        : [args[0] ?? options.get("router") ?? options.get("blueprint"), options.get("prefix")]
    const stated = name === "add_namespace" ? (options.get("path") ?? args[1]) : options.get("url_prefix")
    const replacing = stated?.isNothing ? undefined : stated
    const prefix = replacing ?? added
    routers.claim(call)
    for (const round of roundsOf(call)) {
      const how = replacing ? "instead" : "under"
      routers.tie(how, routers.of(child && round(child)), routers.of(call.receiver), pathIn(prefix && round(prefix)))
    }
  }
}
