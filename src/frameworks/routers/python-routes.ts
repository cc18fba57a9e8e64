// Flask and FastAPI write routes and mounts alike.
import { declared } from "../../ir/expr"
import type { Invocation } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { roundsOf } from "../http/loops"
import { mayBePath, pathIn, VERBS, wordsIn } from "../http/paths"

const ROUTE_DECORATOR = new RegExp(`^(${VERBS}|route|api_route|websocket)$`)

export function readDecoratedRoutes(file: FrameworkFile): void {
  for (const [call, decl] of file.annotations(ROUTE_DECORATOR)) {
    const path = call.options.get("path") ?? call.options.get("rule") ?? call.args[0]
    // `@mock.patch("a.b")` names no path, but one in a constant could not be told from it.
    if (!call.receiver || call.receiver.name === "mock" || !mayBePath(path)) continue
    const router = file.routers.of(call.receiver)
    file.route(call, {
      router,
      methods: methodsOf(call, decl.kind === "class"),
      name: (call.options.get("endpoint") ?? call.options.get("name"))?.string ?? decl.name,
      path: pathIn(path),
      handler: [declared(decl.index)],
    })
  }
  for (const call of file.calls(/^add_(url_rule|api_route)$/)) {
    const { args, options } = call
    const handler = options.get("view_func") ?? args[2] ?? options.get("endpoint") ?? args.at(-1)
    const isClass = handler?.call?.name === "as_view"
    file.route(call, {
      router: file.routers.of(call.receiver),
      methods: methodsOf(call, isClass),
      path: pathIn(args[0]),
      handler,
    })
  }
}

function methodsOf({ name, options }: Invocation, isClass: boolean): string[] {
  const listed = wordsIn(options.get("methods"))
  if (listed.length > 0) return listed
  if (isClass) return ["any"]
  return /route|rule/.test(name) ? ["get"] : [name]
}

/** A blueprint's `url_prefix` takes the place of its own, and a FastAPI router's `prefix` goes before it. */
export function readPythonMounts(file: FrameworkFile): void {
  const { routers } = file
  for (const call of file.calls(/^(register_blueprint|add_namespace|include_router|mount)$/)) {
    const { name, args, options } = call
    const [child, added] =
      name === "mount"
        ? [args[1] ?? options.get("app"), args[0]]
        : [args[0] ?? options.get("router"), options.get("prefix")]
    const replacing = name === "add_namespace" ? (options.get("path") ?? args[1]) : options.get("url_prefix")
    const prefix = replacing ?? added
    routers.claim(call)
    for (const round of roundsOf(call)) {
      const how = replacing ? "instead" : "under"
      routers.tie(how, routers.of(child && round(child)), routers.of(call.receiver), pathIn(prefix && round(prefix)))
    }
  }
}
