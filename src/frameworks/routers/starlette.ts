// What FastAPI has from Starlette: `add_route`, and lists such as `routes=[Route("/", home), Mount("/v1", routes=v1)]`.
import { type Expr, UNKNOWN } from "../../ir/expr"
import type { Invocation, Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { mayBeHandler } from "../http/handlers"
import { mayBePath, pathIn, wordsIn } from "../http/paths"

const LISTED = /^(Route|APIRoute|WebSocketRoute|APIWebSocketRoute|Mount)$/

/** `holders` are the calls that may be given `routes`, which another reader has taken for routers. */
export function readStarlette(file: FrameworkFile, holders: Invocation[]): void {
  const { routers, framework } = file
  for (const call of holders) adopt(file, call.options.get("routes"), routers.resultOf(call))
  for (const call of libraryCalls(file, /^(Starlette|Router)$/)) {
    const router = routers.make(call, framework, { isPart: call.name === "Router" })
    adopt(file, call.options.get("routes") ?? (call.name === "Router" ? call.args[0] : undefined), router)
  }
  for (const call of file.calls(/^add_(websocket_)?route$/)) readRoute(file, call, routers.of(call.receiver))
  const listed = libraryCalls(file, LISTED).filter((call) => mayBePath(pathOf(call)))
  for (const call of listed) {
    const isMount = call.name === "Mount"
    const router = routers.make(call, framework, { prefix: isMount ? pathIn(pathOf(call)) : [], isPart: true })
    if (isMount) adopt(file, call.options.get("routes") ?? call.options.get("app") ?? call.args[1], router)
    else readRoute(file, call, router)
  }
  for (const { into, value } of listed.length > 0 ? file.assignments : []) {
    if (into === UNKNOWN || !value.items?.some(({ call }) => call && LISTED.test(call.name))) continue
    const list = routers.makeUnwritten(framework)
    routers.tie("same", list, routers.named(into))
    for (const item of value.items) routers.tie("under", routers.of(item), list)
  }
}

/** A project may well have a `Route` or a `Router` of its own. */
function libraryCalls(file: FrameworkFile, names: RegExp): Invocation[] {
  const isImported = (name: string): boolean =>
    file.bindings.some((each) => each.name === name && each.value.k === "member" && isLibrary(each.value.of))
  return [...file.calls(names)].filter(({ name, receiver }) =>
    receiver ? /^(routing|applications)$/.test(receiver.name) : isImported(name),
  )
}

const isLibrary = (module: Expr): boolean => module.k === "module" && /^(starlette|fastapi)\b/.test(module.name)

const pathOf = ({ args, options }: Invocation): Term | undefined => options.get("path") ?? args[0]

/** A list that a declaration holds is a router of its own, so that other files can mount it. */
function adopt({ routers }: FrameworkFile, routes: Term | undefined, parent: number): void {
  const children = routes?.occurrence ? undefined : routes?.items
  for (const child of children ?? [routes]) routers.tie("under", routers.of(child), parent)
}

/** A class serves each method that it has, and a function `GET`, unless methods are listed. */
function readRoute(file: FrameworkFile, call: Invocation, router: number): void {
  const { name, args, options } = call
  const path = pathOf(call)
  const handler = options.get("endpoint") ?? options.get("route") ?? args[1]
  if (!mayBePath(path) || !mayBeHandler(handler)) return
  const listed = /websocket/i.test(name) ? ["websocket"] : wordsIn(options.get("methods") ?? args[2])
  const usual = /^[A-Z]/.test(handler.name) ? "any" : "get"
  const methods = listed.length > 0 ? listed : [usual]
  file.route(call, { router, methods, path: pathIn(path), handler, name: options.get("name")?.string ?? handler.name })
}
