import { folderOf, foldersUp, joinPath } from "../paths"
import type { Rules, Workspace } from "../rules"

export const packageSpace = (folder: string): string => `go:${folder}`

export const goRules: Rules = {
  manifests: /(^|\/)go\.(mod|work)$/,
  prelude: `
    slice<T>
      #element: T
      #index: T
    map<K, V>
      #key: K
      #element: V
      #index: V
    chan<T>
      #key: T
      #element: T
    append<S>(S): S
  `,
  resolveModule(specifier, from, resolver) {
    const space = packageFolders(specifier, from.path, resolver.workspace).map(packageSpace).find(resolver.hasSpace)
    return space === undefined ? undefined : { k: "space", name: space }
  },
  filesOfSpace: (space, { workspace }) =>
    workspace.filesIn(space.slice(packageSpace("").length)).filter((path) => /(?<!_test)\.go$/.test(path)),
}

/** Where an import path could lead: a vendored copy, then each module whose path it starts with. */
function packageFolders(specifier: string, from: string, workspace: Workspace): string[] {
  const modules = workspace.memo("go modules", () => readModules(workspace))
  const above = [...foldersUp(folderOf(from))]
  const own = above.flatMap((folder) => modules.filter((module) => module.folder === folder))
  const inside = [...own, ...modules].flatMap(({ path, folder }) => {
    if (path === "std") return [joinPath(folder, specifier)] // its import paths have no prefix
    return `${specifier}/`.startsWith(`${path}/`) ? [joinPath(folder, `.${specifier.slice(path.length)}`)] : []
  })
  return [...inside, ...own.map(({ folder }) => joinPath(folder, "vendor", specifier))]
}

function readModules(workspace: Workspace): { path: string; folder: string }[] {
  return workspace.named("go.mod").flatMap((manifest) => {
    const path = workspace.manifest(manifest)?.match(/^\s*module\s+"?([^\s"]+)/m)?.[1]
    return path ? [{ path, folder: folderOf(manifest) }] : []
  })
}
