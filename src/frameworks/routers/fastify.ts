import type { Invocation, Term } from "../../ir/terms"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { FrameworkFile } from "../file"
import { type Framework, SCRIPTS } from "../framework"
import { joinPaths, pathIn, pathOfParts, UNKNOWN_PART, wordsIn } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"
import { isRouteCall, isRouter, VERB_CALLS, verbRoute } from "../http/verb-routes"
import type { RouteSite } from "../sites"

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
    for (const call of [...file.calls(/^register$/)].reverse())
      if (isRouter(file, call.receiver) || call.receiver?.parameter) register(file, call)
    for (const { name, value } of file.assignments) {
      if (name === "autoPrefix")
        file.routers.tie("own", file.routers.shared(prefixKey(file.path)), NO_ROUTER, pathIn(value))
    }
    for (const call of file.calls(/^route$/)) {
      const options = call.args[0]?.entries
      const path = options?.get("url") ?? options?.get("path")
      if (options?.has("method")) verbRoute(file, call, wordsIn(options?.get("method")), path, options?.get("handler"))
    }
    for (const call of file.calls(VERB_CALLS)) {
      const last = call.args.at(-1)
      if (isRouteCall(file, call))
        verbRoute(file, call, [call.name], call.args[0], last?.entries?.get("handler") ?? last)
    }
  },
  settle: underAutoload,
}

function register({ routers, path }: FrameworkFile, call: Invocation): void {
  const [plugin, options] = call.args
  if (!plugin) return
  routers.claim(call)
  const settings = options?.entries
  const folder = /autoload/i.test(plugin.name) ? settings?.get("dir") : undefined
  const prefix = pathIn((settings?.get("options")?.entries ?? settings)?.get("prefix"))
  const names = (folder?.call?.args ?? [folder]).map((part) => String(part?.text?.findLast(isString) ?? ""))
  const isFlat = settings?.get("dirNameRoutePrefix")?.truth === false
  const child = folder
    ? routers.shared(folderKey(joinPath(folderOf(path), ...names), isFlat))
    : routers.givenTo(unwrapped(plugin))
  routers.tie("under", child, routers.of(call.receiver), prefix)
}

const isString = (part: unknown): boolean => typeof part === "string"
const folderKey = (folder: string, isFlat: boolean): string => `autoload ${folder} ${isFlat}`
const prefixKey = (path: string): string => `autoPrefix ${path}`

/** `@fastify/autoload` serves a plugin under the folders on the way to it, or else under its `autoPrefix`. */
export function underAutoload({ context: { file }, route, path, isMounted, prefixesOf }: RouteSite): string[] {
  const home = folderOf(file.path)
  const inPlugin = path.startsWith(UNKNOWN_PART) && isString(route.path[0]) ? path.slice(UNKNOWN_PART.length) : path
  const [own] = prefixesOf(prefixKey(file.path))
  for (const folder of isMounted ? [] : foldersUp(home)) {
    const below = home.slice(folder.length).replaceAll("/_", "/:")
    const prefixes = [false, true].flatMap((isFlat) =>
      prefixesOf(folderKey(folder, isFlat)).map((prefix) => joinPaths(prefix, own ?? (isFlat ? "" : below))),
    )
    if (prefixes.length > 0) return prefixes.map((prefix) => pathOfParts(prefix, inPlugin))
  }
  return [path]
}

const unwrapped = (plugin: Term): Term =>
  (/^(fp|fastifyPlugin)$/.test(plugin.call?.name ?? "") && plugin.call?.args[0]) || plugin
