import { baseName, folderOf, joinPath } from "../../platform/paths"
import type { Resolver, Workspace } from "../../resolve/rules"
import { compilationOf } from "./compile-commands"

/** The headers that a file is known to include, directly or not. */
export interface Sight {
  files: Set<string>
  /** If it may include more: the folders that those would be in, and the include paths that they would be under. */
  folders: Set<string>
  roots: string[]
  /** Include paths of other parts of the project, which only count when the rest have nothing. */
  distant: string[]
}

interface Included {
  path: string
  /** The include path that it was found on, with its slash. There is none for a file beside the includer. */
  root?: string
}

/** How many files' includes are followed, nearest first. A kernel source file reaches a thousand. */
const MAX_FOLLOWED = 48
const INCLUDE_FOLDER = /(?:^|\/)(?:include|includes|inc|src|source|lib|public|headers|uapi)\/$/

/** What `"path"` or `<path>` can mean while `unit` is compiled. Without an include path, the best placed files win. */
export function includedFiles(specifier: string, from: string, workspace: Workspace, unit = from): Included[] {
  const [spelled, folder] = [specifier.slice(1, -1), folderOf(from)]
  const isQuoted = specifier.startsWith('"')
  const named = workspace.named(baseName(spelled))
  const beside = isQuoted ? joinPath(folder, spelled) : undefined
  if (beside && named.includes(beside)) return [{ path: beside }]
  if (named.length === 0) return []
  const compilation = compilationOf(unit, workspace)
  if (compilation) {
    const roots = compilation.includePaths.flatMap(({ quoted, angled }) => {
      const searched = isQuoted ? [...quoted, ...angled] : angled
      return searched.find((root) => named.includes(joinPath(root, spelled))) ?? []
    })
    const byPath = new Map(roots.map((root) => [joinPath(root, spelled), root && `${root}/`]))
    if (byPath.size > 0 || !compilation.isBorrowed) return Array.from(byPath, ([path, root]) => ({ path, root }))
  }
  const suffix = spelled.replace(/^(?:\.\.?\/)+/, "")
  const matches = named
    .filter((path) => path !== from && (path === suffix || path.endsWith(`/${suffix}`)))
    .map((path) => ({ path, root: path.slice(0, -suffix.length) }))
    // `<string.h>` is not any string.h that happens to be in the project.
    .filter(({ root }) => isQuoted || suffix.includes("/") || root === "" || INCLUDE_FOLDER.test(root))
  const closeness = ({ root }: Required<Included>): number => {
    const home = homeOf(root)
    return from.startsWith(home) ? home.length + Number(home !== root) : -1
  }
  const best = Math.max(...matches.map(closeness))
  const nearest = matches.filter((match) => closeness(match) === best)
  const shortest = Math.min(...nearest.map(({ root }) => root.length))
  return best < 0 ? nearest : nearest.filter(({ root }) => root.length === shortest)
}

/** The folder whose files an include path is meant for. */
const homeOf = (root: string): string => root.replace(/(?:(?:^|(?<=\/))(?:include|includes|inc|uapi)\/)+$/, "")

export function sightOf(path: string, resolver: Resolver): Sight {
  const files = new Set([path])
  const alike = compilationOf(path, resolver.workspace)?.key ?? ""
  const [folders, roots] = [new Set<string>(), new Set<string>()]
  let [followed, isComplete] = [0, true]
  for (const file of files) {
    if (followed++ === MAX_FOLLOWED) break
    for (const options of includesOf(file, path, alike, resolver)) {
      const only = options.length === 1 ? options[0] : undefined
      if (only) files.add(only.path)
      else isComplete = false
      if (only?.root !== undefined) roots.add(only.root)
      else for (const option of options) folders.add(folderOf(option.path))
    }
  }
  if (isComplete && files.size <= MAX_FOLLOWED) return { files, folders: new Set(), roots: [], distant: [] }
  const { own = [], distant = [] } = Object.groupBy(roots, (root) =>
    path.startsWith(homeOf(root)) ? "own" : "distant",
  )
  return { files, folders, roots: own, distant }
}

/** `alike` is the key that `unit` shares with the files that are compiled in the same way. */
function includesOf(path: string, unit: string, alike: string, resolver: Resolver): Included[][] {
  return resolver.workspace.memo(`c includes:${path} ${alike}`, () => {
    const module = resolver.moduleAt(path)
    const specifiers = module?.k === "module" ? module.file.surface.spaces : []
    return specifiers
      .map((specifier) => includedFiles(specifier, path, resolver.workspace, unit))
      .filter((options) => options.length > 0)
  })
}
