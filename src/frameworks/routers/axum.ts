import type { Invocation } from "../../ir/terms"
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
    for (const call of file.calls(/^new$/)) if (/Router$/.test(call.receiver?.name ?? "")) routers.make(call, "axum")
    for (const call of file.calls(/^(nest|nest_service|merge|route)$/)) {
      const { name, receiver, args } = call
      if (name === "route") readMethods(file, call)
      else if (name !== "merge" || routers.isKnown(receiver)) {
        routers.claim(call)
        routers.tie("under", routers.of(args.at(-1)), routers.of(receiver), name === "merge" ? [] : pathIn(args[0]))
      }
    }
  },
}

/** `route(path, get(list).post(add))` */
function readMethods(file: FrameworkFile, call: Invocation): void {
  const [path, methods] = call.args
  const router = file.routers.of(call.receiver)
  const chain: Invocation[] = []
  for (let link = methods?.call; link; link = link.receiver?.call) chain.unshift(link)
  file.routers.claim(call)
  for (const link of chain) {
    const method = link.name.replace(/_service$/, "")
    if (VERB_CALLS.test(method))
      file.route(link, { router, methods: [method], path: pathIn(path), handler: link.args[0] })
  }
}
