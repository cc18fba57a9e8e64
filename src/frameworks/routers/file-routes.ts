// What Next.js and SvelteKit share: a file's place is its path, and its exports are the handlers.
import { declared, type Expr } from "../../ir/expr"
import { Flag, has } from "../../ir/facts"
import type { Extent, Term } from "../../ir/terms"
import { isJsonObject, parseJson } from "../../platform/json"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { FrameworkFile } from "../file"
import { VERBS } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"
import type { RouteSite } from "../sites"

const FIRST_LINE: Extent = { start: 0, end: 0, line: 1, endLine: 1 }

/** Groups such as `(shop)` and slots such as `@modal` are no part of a URL. */
export const urlOfFolder = (folder: string): string =>
  `/${folder
    .split("/")
    .filter((name) => name && !/^\([^.]*\)$|^@/.test(name))
    .join("/")}`

/** Declares a route whose handler is the file's export of this name, if it has one. */
export function exportedRoute(file: FrameworkFile, name: string, method: string, path: string): boolean {
  const decl = file.decls.find((each) => each.name === name && each.parent < 0 && has(each, Flag.exported))
  const bound = file.bindings.find((binding) => binding.name === name && binding.visible !== "inside")?.value
  const handler: Expr | undefined = decl ? declared(decl.index) : bound
  const named = decl ?? (bound?.k === "decl" ? file.decls[bound.index] : undefined)
  // Inside its handler, so that the lines of that stay its own.
  const at = named ? { start: named.start, end: named.start, line: named.line, endLine: named.line } : FIRST_LINE
  if (handler) file.routeOver(at, at, -1, { methods: [method], path: [path], handler: [handler] })
  return handler !== undefined
}

export function pageRoute(file: FrameworkFile, path: string): void {
  if (!exportedRoute(file, "default", "get", path))
    file.routeOver(FIRST_LINE, FIRST_LINE, -1, { methods: ["get"], path: [path] })
}

export function verbExports(file: FrameworkFile, path: string): void {
  for (const verb of VERBS.toUpperCase().split("|")) exportedRoute(file, verb, verb, path)
}

/** Reads a setting of a configuration file. One from the environment is usually empty, so only a written one counts. */
export function readBasePath({ assignments, routers }: FrameworkFile, router: string, ...keys: string[]): void {
  const settingIn = (config: Term): Term | undefined =>
    keys.reduce<Term | undefined>((term, key) => term?.entries?.get(key), config)
  const settings = assignments.map(({ name, value }) => (name === keys.join(".") ? value : settingIn(value)))
  const base = settings.find((setting) => setting?.string)?.string
  if (base) routers.tie("own", routers.shared(router), NO_ROUTER, [base])
}

/** Folders of these names are common, so they hold routes only in a package that depends on the framework. */
export function dependsOn({ context: { file, workspace } }: RouteSite, name: string): boolean {
  const manifests = [...foldersUp(folderOf(file.path))].map((folder) => joinPath(folder, "package.json"))
  const nearest = manifests.find((path) => workspace.exists(path))
  const manifest = parseJson((nearest && workspace.manifest(nearest)) ?? "")
  if (!isJsonObject(manifest)) return false
  return [manifest.dependencies, manifest.devDependencies].some((listed) => isJsonObject(listed) && name in listed)
}

/** The folder of the package that holds a route's file, and then the rest of its path. */
export function pathInPackage({ context: { file, workspace } }: RouteSite): string {
  const root = [...foldersUp(folderOf(file.path))].find((folder) => workspace.exists(joinPath(folder, "package.json")))
  return root ? file.path.slice(root.length + 1) : file.path
}
