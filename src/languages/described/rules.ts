import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Rules, Site, Workspace } from "../../resolve/rules"
import { symbolsOf, UNKNOWN_VALUE, type Value } from "../../resolve/values"
import type { Description } from "./description"

const TABLE = "#table "

/** Names the space of the functions that a file adds to one of its tables. */
export const tableSpecifier = (path: string, table: string): string => `${TABLE}${path} ${table}`
export const packageSpace = (language: Description, name: string): string => `${language.name}:${name}`
export const moduleSpace = (language: Description): string => `${language.name} modules`

export function rulesOf(language: Description): Rules {
  const resolveModule = (specifier: string, site: Site): Value | undefined => {
    const { from, resolver } = site
    if (specifier.startsWith(TABLE)) return { k: "space", name: specifier }
    const path = findFile(language, specifier, from.path, resolver.workspace)
    if (path !== undefined) return resolver.moduleAt(path)
    const symbols = language.globalModules ? resolver.inSpace(moduleSpace(language), specifier) : []
    // Two modules of one name belong to different programs, and nothing says which is meant.
    if (symbols.length > 0) return symbols.length === 1 ? symbolsOf(symbols) : UNKNOWN_VALUE
    const space = packageSpace(language, specifier)
    if (language.packages && resolver.hasSpace(space)) return { k: "space", name: space }
    const dot = language.packages || language.globalModules || language.recursive ? specifier.lastIndexOf(".") : -1
    const outer = dot > 0 ? resolveModule(specifier.slice(0, dot), site) : undefined
    return outer && resolver.member(outer, specifier.slice(dot + 1), "type")
  }
  // Not every way in which these languages bring in names is known, so one out of sight may still be the project's.
  return { resolveModule, findName: (name, site) => site.resolver.inSight(name, site) ?? UNKNOWN_VALUE }
}

function findFile(language: Description, specifier: string, from: string, workspace: Workspace): string | undefined {
  const candidates = language.files?.(specifier, workspace) ?? []
  for (const folder of foldersUp(folderOf(from))) {
    for (const candidate of candidates) {
      if (!language.searchPath && folder !== folderOf(from) && candidate.startsWith(".")) continue
      const path = candidate.startsWith("/") ? candidate.slice(1) : joinPath(folder, candidate)
      if (path !== from && workspace.exists(path)) return path
    }
  }
  if (!language.searchPath) return undefined
  const elsewhere = candidates.flatMap((candidate) =>
    workspace.named(baseName(candidate)).filter((path) => path.endsWith(`/${candidate}`)),
  )
  return elsewhere.length === 1 ? elsewhere[0] : undefined
}
