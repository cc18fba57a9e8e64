import type { Invocation, Term } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { pathIn } from "../http/paths"
import { VERB_CALLS } from "../http/verb-routes"

export const axum: Framework = {
  name: "axum",
  languages: ["rust"],
  hint: /\baxum\b|Router::new\(\)\s*\.(?:route|nest|merge)\(/,
  read(file) {
    const { routers } = file
    for (const call of file.calls(/^(new|default)$/))
      if (/Router$/.test(call.receiver?.name ?? "")) routers.make(call, "axum", { isPart: true })
    for (const call of file.calls(/^(nest\w*|merge|(api_)?route(_with|_service)?)$/)) {
      const { name, receiver, args } = call
      const router = routers.of(receiver)
      const [path, inner] = name === "merge" ? [undefined, args[0]] : args
      if (!inner || (name === "merge" && !routers.isKnown(receiver))) continue
      routers.claim(call)
      if (name === "route_service") file.route(call, { router, methods: ["any"], path: pathIn(path) })
      else if (!name.includes("route") || !readMethods(file, inner, router, pathIn(path)))
        routers.tie("under", routers.of(inner), router, pathIn(path))
    }
    for (const { into, value } of file.assignments) {
      const givesMethods = into.k === "decl" && /-> *[\w:]*MethodRouter/.test(file.decls[into.index]?.signature ?? "")
      if (givesMethods) readMethods(file, value, routers.named(into), [])
    }
  },
}

/** `get(list).post(add)`, `on(MethodFilter::GET, list)`, or aide's `get_with`. Says whether it was such a chain. */
function readMethods(file: FrameworkFile, chain: Term, router: number, path: Text): boolean {
  const links: Invocation[] = []
  for (let link = chain.call; link; link = link.receiver?.call) links.unshift(link)
  let isChain = false
  for (const link of links) {
    const name = link.name.replace(/_(service|with)$/, "")
    const [filter, handler] = name === "on" ? link.args : [undefined, link.args[0]]
    const methods = (filter?.mentions.map((each) => each.name) ?? [name]).filter((word) => VERB_CALLS.test(word))
    if (methods.length === 0) continue
    isChain = true
    file.route(link, { router, methods, path, handler })
  }
  return isChain
}
