// Go's own router, and gorilla/mux, which has the same calls.
import { member } from "../../ir/expr"
import type { Invocation } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import { symbolIn } from "../../resolve/values"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { mayBeHandler } from "../http/handlers"
import { joinPaths, pathIn, wordsIn } from "../http/paths"
import { lastName } from "../http/router-book"
import type { RouteSite } from "../sites"
import { goMethods } from "./go-routes"

/** `[METHOD ][HOST]/[PATH]` */
const PATTERN = /^(?:([A-Z]+)\s+)?[\w.-]*(\/.*|)$/

export const netHttp: Framework = {
  name: "net/http",
  languages: ["go"],
  hint: /\.Handle(?:Func)?\(|NewServeMux\(|gorilla\/mux"/,
  join: joinPaths,
  hasSubtrees: true,
  read(file) {
    const { routers } = file
    for (const call of file.calls(/^New(ServeMux|Router)$/)) {
      if (call.name === "NewServeMux" || call.receiver?.name === "mux") routers.make(call, "net/http")
    }
    for (const call of file.calls(/^(PathPrefix|Path)$/)) {
      if (call.next && call.args[0]?.text) routers.group(call, pathIn(call.args[0]))
    }
    for (const call of file.calls(/^Handle(Func)?$/)) if (call.args.length === 2) readHandle(file, call)
    for (const call of file.calls(/^Handler(Func)?$/)) {
      const router = routers.of(call.receiver)
      if (call.receiver?.call && routers.isKnown(call.receiver))
        file.route(call, { router, methods: chainedMethods(call), path: [], handler: call.args[0] })
    }
  },
  settle: unlessMount,
}

export function readHandle(file: FrameworkFile, call: Invocation): void {
  const { routers } = file
  const [pattern, handler] = call.args
  const [first = "", ...rest] = withMethodSpelled(pathIn(pattern))
  const [, method, start] = typeof first === "string" ? (PATTERN.exec(first) ?? []) : []
  const isPattern = Boolean(method || start) || routers.isKnown(call.receiver) || call.receiver?.name === "http"
  if (!isPattern || !handler || handler.text) return
  const router = routers.of(call.receiver)
  // A router that is a handler sees the whole path, less what is stripped from it.
  let stripped: Text = []
  for (const layer of routers.layersOf(handler)) {
    const isKnown = routers.isKnown(layer)
    if (isKnown || layer.call || stripped.length > 0) routers.tie("under", routers.of(layer), router, stripped)
    if (isKnown) routers.claim(call)
    if (layer.call?.name === "StripPrefix") stripped = pathIn(layer.call.args[0])
  }
  if (routers.isClaimed(call)) return
  const served = [member(handler.value, "ServeHTTP")]
  file.route(call, {
    router,
    methods: method ? [method] : chainedMethods(call),
    path: [start ?? first, ...rest],
    handler: mayBeHandler(handler) ? handler : served,
  })
}

/** `http.MethodGet + " /users"` */
function withMethodSpelled(pattern: Text): Text {
  const [first, second, ...rest] = pattern
  const [method] = typeof first === "object" ? goMethods([lastName(first)]) : []
  return method && typeof second === "string" ? [method.toUpperCase() + second, ...rest] : pattern
}

/** Only now is it known whether a function that gives the handler builds a router. */
export function unlessMount({ path, handlers, isRouter }: RouteSite): string[] {
  const symbols = handlers.flatMap((found) => symbolIn(found) ?? [])
  return symbols.some(isRouter) ? [] : [path]
}

/** `.Methods("GET")`, before or after the call. */
function chainedMethods(call: Invocation): string[] {
  let link: Invocation | undefined = call
  while (link.next) link = link.next
  while (link && link.name !== "Methods") link = link.receiver?.call
  const methods = goMethods(link?.args.flatMap(wordsIn) ?? [])
  return methods.length > 0 ? methods : ["any"]
}
