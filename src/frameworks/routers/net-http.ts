// Go's own router, and gorilla/mux, which has the same calls.
import type { Invocation, Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { mayBeHandler } from "../http/handlers"
import { pathIn, wordsIn } from "../http/paths"
import { goMethods } from "./go-routes"

/** `[METHOD ][HOST]/[PATH]` */
const PATTERN = /^(?:([A-Z]+)\s+)?[\w.-]*(\/.*|)$/

export const netHttp: Framework = {
  name: "net/http",
  languages: ["go"],
  hint: /\.Handle(?:Func)?\(|NewServeMux\(|gorilla\/mux"/,
  read(file) {
    const { routers } = file
    for (const call of file.calls(/^New(ServeMux|Router)$/)) {
      if (call.name === "NewServeMux" || call.receiver?.name === "mux") routers.make(call, "net/http")
    }
    for (const call of file.calls(/^(PathPrefix|Path)$/)) {
      if (call.next && call.args[0]?.text) routers.group(call, pathIn(call.args[0]))
    }
    for (const call of file.calls(/^Handle(Func)?$/)) if (call.args.length === 2) handle(file, call)
    for (const call of file.calls(/^Handler(Func)?$/)) {
      const router = routers.of(call.receiver)
      if (call.receiver?.call && routers.isKnown(call.receiver))
        file.route(call, { router, methods: chainedMethods(call), path: [], handler: call.args[0] })
    }
  },
}

function handle(file: FrameworkFile, call: Invocation): void {
  const { routers } = file
  const [pattern, handler] = call.args
  const [first = "", ...rest] = pathIn(pattern)
  const [, method, start] = typeof first === "string" ? (PATTERN.exec(first) ?? []) : []
  const isPattern =
    typeof first === "string"
      ? Boolean(method || start) || routers.isKnown(call.receiver)
      : routers.isKnown(call.receiver) || call.receiver?.name === "http"
  if (!isPattern || !mayBeHandler(handler)) return
  const router = routers.of(call.receiver)
  const stripped = handler.call?.name === "StripPrefix" ? handler.call.args : undefined
  const inner: Term = stripped?.[1] ?? handler
  // A router that is a handler sees the whole path, less what is stripped from it.
  if (stripped || routers.isKnown(inner)) routers.tie("under", routers.of(inner), router, pathIn(stripped?.[0]))
  if (routers.isKnown(inner)) routers.claim(call)
  else
    file.route(call, {
      router,
      methods: method ? [method] : chainedMethods(call),
      path: [start ?? first, ...rest],
      handler,
    })
}

/** `.Methods("GET")`, before or after the call. */
function chainedMethods(call: Invocation): string[] {
  let link: Invocation | undefined = call
  while (link.next) link = link.next
  while (link && link.name !== "Methods") link = link.receiver?.call
  const methods = goMethods(link?.args.flatMap(wordsIn) ?? [])
  return methods.length > 0 ? methods : ["any"]
}
