import { declared } from "../../ir/expr"
import type { Invocation } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { joinPaths, pathIn, pathsIn, VERBS } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"
import { VERB_CALLS } from "../http/verb-routes"

const ROUTING_CALL = new RegExp(`^(service|configure|route|to|${VERBS})$`)

export const actix: Framework = {
  name: "actix",
  languages: ["rust"],
  hint: /\bactix_web\b/,
  join: joinPaths,
  read(file) {
    const { routers } = file
    // `#[scope("/api")]` on a module goes before the paths of the functions that stand directly in it.
    const scopes = new Map(file.annotations(/^scope$/).map(([call, { index }]) => [index, call]))
    for (const call of scopes.values()) routers.claim(call)
    for (const [call, { index, parent }] of file.annotations(new RegExp(`^(${VERBS}|route)$`))) {
      const listed = call.occurrence.literals?.flatMap(({ key, values }) => (key === "method" ? values : []))
      const methods = call.name === "route" ? (listed ?? []) : [call.name]
      const handler = declared(index)
      const router = routers.named(handler)
      routers.tie("same", routers.makeUnwritten("actix"), router)
      const path = [...pathIn(scopes.get(parent)?.args[0]), ...pathIn(call.args[0])]
      file.route(call, { router, methods, path, handler: [handler] })
    }
    for (const call of file.calls(/^(new|scope|resource)$/)) {
      const isApp = call.name === "new" && call.receiver?.name === "App"
      const isScope = call.name !== "new" && call.args.length === 1 && (call.receiver?.name ?? "web") === "web"
      if (!isApp && !isScope) continue
      const router = routers.make(call, "actix", { isPart: isScope })
      for (const prefix of pathsIn(call.args[0])) routers.tie("own", router, NO_ROUTER, prefix)
    }
    for (const call of file.calls(/^redirect$/)) {
      if (call.receiver?.name === "web")
        file.route(call, { router: routers.make(call, "actix"), methods: ["any"], path: pathIn(call.args[0]) })
    }
    for (const call of file.calls(ROUTING_CALL)) if (routers.isKnown(call.receiver)) readCall(file, call)
  },
}

function readCall(file: FrameworkFile, call: Invocation): void {
  const { routers } = file
  const last = call.args.at(-1)
  const router = routers.of(call.receiver)
  if (!last) return
  routers.claim(call)
  if (call.name === "configure") routers.tie("under", routers.givenTo(last), router)
  else if (call.name === "service")
    for (const child of last.items ?? [last]) routers.tie("under", routers.of(child), router)
  else if (call.name !== "route") file.route(call, { router, methods: methodsOf(call), path: [], handler: last })
  else {
    // `route([path,] web::get().to(handler))`
    const path = call.args.length > 1 ? pathIn(call.args[0]) : []
    let to = last.call
    while (to && to.name !== "to") to = to.receiver?.call
    file.route(call, { router, methods: methodsOf(last.call), path, handler: to?.args[0] })
  }
}

/** The nearest that a chain names: `get()`, `guard(guard::Get())` or `method(Method::GET)`. */
function methodsOf(last: Invocation | undefined): string[] {
  for (let link = last; link; link = link.receiver?.call) {
    const mentions = /^(guard|method)$/.test(link.name) ? link.args[0]?.mentions : undefined
    const methods = (mentions ?? [link])
      .map(({ name }) => name)
      .filter((name) => VERB_CALLS.test(name) && name !== "Any")
    if (methods.length > 0) return methods
  }
  return ["any"]
}
