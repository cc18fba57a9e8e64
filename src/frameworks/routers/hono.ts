import type { Invocation, Term } from "../../ir/terms"
import { type Framework, importOf, SCRIPTS } from "../framework"
import { pathIn, wordsIn } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"
import { isRouteCall, VERB_CALLS, verbRoute } from "../http/verb-routes"

export const hono: Framework = {
  name: "hono",
  languages: SCRIPTS,
  hint: importOf("hono|@hono"),
  read(file) {
    const { routers } = file
    for (const call of file.calls(/Hono$/)) routers.make(call, "hono", { isPart: true })
    for (const call of file.calls(/^(basePath|route|on|use)$/)) {
      const { name, receiver, args } = call
      if (!isRouteCall(file, call)) continue
      routers.claim(call)
      // It gives a copy, so only on a new application does it speak for all routes.
      const isOnNew = !receiver?.name && receiver?.call?.name.endsWith("Hono")
      if (name === "basePath" && isOnNew) routers.tie("own", routers.of(receiver), NO_ROUTER, pathIn(args[0]))
      else if (name === "basePath") routers.group(call, pathIn(args[0]))
      if (name === "route") routers.tie("under", routers.of(args[1]), routers.of(receiver), pathIn(args[0]))
      if (name === "on") verbRoute(file, call, wordsIn(args[0]), args[1], args.at(-1))
    }
    const paths = new Map<Invocation | undefined, Term | undefined>()
    for (const call of file.calls(VERB_CALLS)) {
      if (!isRouteCall(file, call)) continue
      // One of a chain may leave its path out, and have that of the one before.
      const [first] = call.args
      const isPath = first?.text || (call.args.length > 1 && !first?.function && !first?.call)
      const path = isPath ? first : paths.get(call.receiver?.call)
      paths.set(call, path)
      verbRoute(file, call, [call.name], path, call.args.at(-1))
    }
  },
}
