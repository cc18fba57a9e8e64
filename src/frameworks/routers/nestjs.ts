// A whole path is the global prefix, the version, the module's path, the controller's, and then the method's.
import { declared } from "../../ir/expr"
import type { Term } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import type { FrameworkFile } from "../file"
import { type Framework, importOf, SCRIPTS } from "../framework"
import { ANY, pathIn, pathOfParts, pathsIn, Segment, shapeOf } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"
import type { RouteSite } from "../sites"

/** What an application sets is kept as the prefixes of shared routers. */
const Setting = {
  prefix: "nestjs prefix",
  excluded: "nestjs excluded",
  /** What stands before a version, if versions are in the path. */
  versionPrefix: "nestjs version prefix",
  defaultVersion: "nestjs default version",
} as const

export const nestjs: Framework = {
  name: "nestjs",
  languages: SCRIPTS,
  hint: importOf("@nestjs"),
  read(file) {
    readApplication(file)
    readModules(file)
    readControllers(file)
  },
  settle: withSettings,
}

function readApplication(file: FrameworkFile): void {
  const set = (setting: string, values: Text[]): void => {
    for (const value of values) file.routers.tie("own", file.routers.shared(setting), NO_ROUTER, value)
  }
  for (const { args } of file.calls(/^setGlobalPrefix$/)) {
    set(Setting.prefix, [pathIn(args[0])])
    set(Setting.excluded, args[1]?.entries?.get("exclude")?.items?.map(excludedRoute) ?? [])
  }
  for (const { args } of file.calls(/^enableVersioning$/)) {
    const options = args[0]?.entries
    if ((options?.get("type")?.name ?? "URI") !== "URI") continue
    const prefix = options?.get("prefix")
    set(Setting.versionPrefix, [prefix?.truth === false ? [] : (prefix?.text ?? ["v"])])
    set(Setting.defaultVersion, versionsIn(options?.get("defaultVersion")))
  }
}

function excludedRoute(route: Term): Text {
  const method = route.entries?.get("method")?.name.replace("ALL", ANY) ?? ANY
  return [`${method} `, ...pathIn(route.entries?.get("path") ?? route)]
}

function versionsIn(term: Term | undefined): Text[] {
  const versions = term?.items ?? (term ? [term] : [])
  return versions.map((version) => (version.name === "VERSION_NEUTRAL" ? [] : pathIn(version)))
}

function readModules(file: FrameworkFile): void {
  const { routers } = file
  for (const [{ args }, { index }] of file.annotations(/^Module$/)) {
    for (const { value } of args[0]?.entries?.get("controllers")?.items ?? [])
      routers.tie("under", routers.named(value), routers.named(declared(index)))
  }
  const registered = [...file.calls(/^register$/)].filter(({ receiver }) => receiver?.name === "RouterModule")
  const pending = registered.map(({ args: [routes] }): [Term | undefined, Text] => [routes, []])
  const seen = new Set<Term>()
  for (const [routes, outer] of pending) {
    for (const route of routes?.items ?? []) {
      if (seen.has(route)) continue
      seen.add(route)
      const path = [...outer, "/", ...pathIn(route.entries?.get("path"))]
      const module = route.entries ? route.entries.get("module") : route
      if (module) routers.tie("own", routers.named(module.value), NO_ROUTER, path)
      pending.push([route.entries?.get("children"), path])
    }
  }
}

function readControllers(file: FrameworkFile): void {
  const { routers } = file
  const versions = new Map(file.annotations(/^Version$/).map(([{ args }, { index }]) => [index, args[0]]))
  for (const [{ args }, { index, bases = [] }] of file.annotations(/^Controller$/)) {
    const [options] = args
    const controller = routers.named(declared(index))
    versions.set(index, options?.entries?.get("version"))
    for (const path of pathsIn(options?.entries ? options.entries.get("path") : options))
      routers.tie("own", controller, NO_ROUTER, path)
    for (const base of bases.slice(0, 1)) routers.tie("instead", routers.named(base), controller)
  }
  for (const [call, { index, parent }] of file.annotations(/^(Get|Post|Put|Patch|Delete|Options|Head|All|Sse)$/)) {
    const handler = declared(index)
    const options = { router: routers.named(declared(parent)), methods: [call.name.replace("Sse", "get")] }
    for (const version of versionsIn(versions.get(index) ?? versions.get(parent)))
      routers.tie("own", routers.named(handler), NO_ROUTER, version)
    for (const path of pathsIn(call.args[0])) file.route(call, { ...options, path, handler: [handler] })
  }
}

function withSettings({ context, symbol, route, path, prefixesOf }: RouteSite): string[] {
  const isExcluded = prefixesOf(Setting.excluded).some((excluded) => {
    const [method, pattern = ""] = excluded.split(" ")
    return (method === ANY || method === route.method) && fits(shapeOf(path), shapeOf(pattern.replace("(.*)", "*")))
  })
  const [prefix = ""] = isExcluded ? [] : prefixesOf(Setting.prefix)
  const [versionPrefix] = prefixesOf(Setting.versionPrefix)
  const stated = [context.parentOf(symbol), Setting.defaultVersion].map(prefixesOf).find(({ length }) => length > 0)
  const versions = versionPrefix === undefined || !stated ? [""] : stated.map((each) => each && versionPrefix + each)
  return versions.map((version) => pathOfParts(prefix, version, path))
}

function fits(shape: string[], pattern: string[]): boolean {
  const isOpen = pattern.at(-1) === Segment.rest
  const fixed = isOpen ? pattern.slice(0, -1) : pattern
  return (isOpen || shape.length === fixed.length) && fixed.every((segment, at) => segment === shape[at])
}
