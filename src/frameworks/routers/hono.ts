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
    for (const call of file.calls(/Hono$/)) routers.make(call, "hono")
    for (const call of file.calls(/^(basePath|route|on|use)$/)) {
      const { name, receiver, args } = call
      if (!isRouteCall(file, call)) continue
      routers.claim(call)
      if (name === "basePath") routers.tie("own", routers.of(receiver), NO_ROUTER, pathIn(args[0]))
      if (name === "route") routers.tie("under", routers.of(args[1]), routers.of(receiver), pathIn(args[0]))
      if (name === "on") verbRoute(file, call, wordsIn(args[0]), args[1], args.at(-1))
    }
    for (const call of file.calls(VERB_CALLS)) {
      if (isRouteCall(file, call)) verbRoute(file, call, [call.name], call.args[0], call.args.at(-1))
    }
  },
}
