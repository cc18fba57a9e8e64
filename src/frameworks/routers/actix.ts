import { declared } from "../../ir/expr"
import type { Invocation } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { pathIn, VERBS } from "../http/paths"
import { VERB_CALLS } from "../http/verb-routes"

export const actix: Framework = {
  name: "actix",
  languages: ["rust"],
  hint: /\bactix_web\b/,
  read(file) {
    const { routers } = file
    for (const [call, { index }] of file.annotations(new RegExp(`^(${VERBS}|route)$`))) {
      const listed = call.occurrence.literals?.flatMap(({ key, values }) => (key === "method" ? values : []))
      const methods = call.name === "route" ? (listed ?? []) : [call.name]
      const handler = declared(index)
      file.route(call, { router: routers.named(handler), methods, path: pathIn(call.args[0]), handler: [handler] })
    }
    for (const call of file.calls(/^(new|scope|resource)$/)) {
      const isApp = call.name === "new" && call.receiver?.name === "App"
      const isScope = call.name !== "new" && call.args.length === 1 && (call.receiver?.name ?? "web") === "web"
      if (isApp || isScope) routers.make(call, "actix", { prefix: pathIn(call.args[0]) })
    }
    for (const call of file.calls(/^(service|configure|route|to)$/))
      if (routers.isKnown(call.receiver)) readCall(file, call)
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
  else if (call.name === "to") file.route(call, { router, methods: ["any"], path: [], handler: last })
  else {
    // `route([path,] web::get().to(handler))`
    let start = last.call
    while (start?.receiver?.call) start = start.receiver.call
    const method = start && VERB_CALLS.test(start.name) ? start.name : "any"
    const path = call.args.length > 1 ? pathIn(call.args[0]) : []
    file.route(call, { router, methods: [method], path, handler: last.call?.args[0] })
  }
}
