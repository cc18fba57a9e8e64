import type { Invocation, Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { type Framework, importOf, SCRIPTS } from "../framework"
import { joinTexts, pathIn, wordsIn } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"
import { isRouteCall, isRouter, routeAt, VERB_CALLS, verbRoute } from "../http/verb-routes"

export const hono: Framework = {
  name: "hono",
  languages: SCRIPTS,
  hint: importOf("hono|@hono"),
  read(file) {
    const { routers } = file
    for (const call of file.calls(/Hono$/)) routers.make(call, "hono", { isPart: true })
    for (const call of file.calls(/^(basePath|route|on|use|mount)$/)) {
      const { name, receiver, args } = call
      if (!isRouteCall(file, call)) continue
      routers.claim(call)
      // It gives a copy, so only on a new application does it speak for all routes.
      const isOnNew = !receiver?.name && receiver?.call?.name.endsWith("Hono")
      if (name === "basePath" && isOnNew) routers.tie("own", routers.of(receiver), NO_ROUTER, pathIn(args[0]))
      else if (name === "basePath") routers.group(call, pathIn(args[0]))
      if (name === "route") routers.tie("under", routers.of(args[1]), routers.of(receiver), pathIn(args[0]))
      if (name === "on") readRoute(file, call, wordsIn(args[0]), args[1])
      if (name === "mount") readMount(file, call)
    }
    const paths = new Map<Invocation | undefined, Term | undefined>()
    for (const call of file.calls(VERB_CALLS)) {
      if (!isRouteCall(file, call)) continue
      // One of a chain may leave its path out, and have that of the one before.
      const [first] = call.args
      const isPath = first?.text || (call.args.length > 1 && !first?.function && !first?.call)
      const path = isPath ? first : paths.get(call.receiver?.call)
      paths.set(call, path)
      readRoute(file, call, [call.name], path)
    }
  },
}

/** Hono adds the slash that a path does not start with. */
function readRoute(file: FrameworkFile, call: Invocation, methods: string[], path: Term | undefined): void {
  const declare = path?.text && isRouter(file, call.receiver) ? routeAt : verbRoute
  if (path) declare(file, call, methods, path, call.args.at(-1))
}

/** `mount("/old", other.fetch)` hands over all under a path, and takes that path off unless told otherwise. */
function readMount(file: FrameworkFile, call: Invocation): void {
  const { routers } = file
  const [path, handler, options] = call.args
  const router = routers.of(call.receiver)
  if (handler?.holder && !options?.entries?.has("replaceRequest"))
    routers.tie("under", routers.of(handler.holder), router, pathIn(path))
  file.route(call, { router, methods: ["any"], path: joinTexts(pathIn(path), ["*"]), handler })
}
