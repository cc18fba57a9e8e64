import type { Invocation, Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { type Framework, SCRIPTS } from "../framework"
import { pathIn, wordsIn } from "../http/paths"
import { isRouteCall, isRouter, VERB_CALLS, verbRoute } from "../http/verb-routes"

export const fastify: Framework = {
  name: "fastify",
  languages: SCRIPTS,
  hint: /\b[Ff]astify/,
  read(file) {
    for (const call of file.calls(/^([Ff]astify|)$/)) {
      const isMade = call.name !== "" || (call.callee.k === "module" && call.callee.name === "fastify")
      if (isMade) file.routers.make(call, "fastify")
    }
    // Outer plugins first, so that their parameters are known to be routers.
    for (const call of [...file.calls(/^register$/)].reverse()) if (isRouter(file, call.receiver)) register(file, call)
    for (const call of file.calls(/^route$/)) {
      const options = call.args[0]?.entries
      const path = options?.get("url") ?? options?.get("path")
      if (isRouter(file, call.receiver))
        verbRoute(file, call, wordsIn(options?.get("method")), path, options?.get("handler"))
    }
    for (const call of file.calls(VERB_CALLS)) {
      const last = call.args.at(-1)
      if (isRouteCall(file, call))
        verbRoute(file, call, [call.name], call.args[0], last?.entries?.get("handler") ?? last)
    }
  },
}

function register({ routers }: FrameworkFile, call: Invocation): void {
  const [plugin, options] = call.args
  if (!plugin) return
  routers.claim(call)
  const prefix = pathIn(options?.entries?.get("prefix"))
  routers.tie("under", routers.givenTo(unwrapped(plugin)), routers.of(call.receiver), prefix)
}

const unwrapped = (plugin: Term): Term =>
  (/^(fp|fastifyPlugin)$/.test(plugin.call?.name ?? "") && plugin.call?.args[0]) || plugin
