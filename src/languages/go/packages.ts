import { folderOf, foldersUp, joinPath } from "../paths"
import type { Resolver, SourceFile, Value, Workspace } from "../rules"

export const packageSpace = (folder: string): string => `go:${folder}`
/** The second of a file's spaces holds nothing, and only tells the name of its package. */
export const nameSpace = (name: string): string => `go package ${name}`

interface Module {
  path: string
  folder: string
}

export function resolvePackage(specifier: string, from: SourceFile, resolver: Resolver): Value | undefined {
  const folder = folderOf(from.path)
  const space = resolver.workspace.memo(`go import:${folder}:${specifier}`, () =>
    candidateFolders(specifier, folder, resolver.workspace).map(packageSpace).find(resolver.hasSpace),
  )
  return space === undefined ? undefined : { k: "space", name: space }
}

export function filesOfPackage(space: string, { workspace }: Resolver): string[] {
  return workspace.filesIn(space.slice(packageSpace("").length)).filter((path) => /(?<!_test)\.go$/.test(path))
}

/** The imported package that calls itself `name`, though its path ends otherwise. */
export function packageCalled(name: string, from: SourceFile, resolver: Resolver): Value | undefined {
  const calls = (path: string): boolean => {
    const module = resolver.moduleAt(path)
    return module?.k === "module" && module.file.surface.spaces[1] === nameSpace(name)
  }
  return from.surface.bindings
    .map(({ value }) => resolver.evaluate(from, value))
    .find((imported) => imported.k === "space" && filesOfPackage(imported.name, resolver).slice(0, 2).some(calls))
}

/** The importer's own module first, then its vendored copies, then every other module, as in a go.work. */
function candidateFolders(specifier: string, from: string, workspace: Workspace): string[] {
  if (specifier.startsWith(".")) return [joinPath(from, specifier)]
  const modules = workspace.memo("go modules", () => readModules(workspace))
  const own = [...foldersUp(from)].flatMap((folder) => modules.filter((module) => module.folder === folder))
  const inside = ({ path, folder }: Module): string[] => {
    if (path === "std") return [joinPath(folder, specifier)] // its import paths have no prefix
    return `${specifier}/`.startsWith(`${path}/`) ? [joinPath(folder, `.${specifier.slice(path.length)}`)] : []
  }
  return [
    ...own.flatMap(inside),
    ...own.map(({ folder }) => joinPath(folder, "vendor", specifier)),
    ...modules.flatMap(inside),
  ]
}

/** Each go.mod's module, and those that a `replace` puts in a folder. The longest path comes first. */
function readModules(workspace: Workspace): Module[] {
  const modules = [...workspace.named("go.mod"), ...workspace.named("go.work")].flatMap((manifest) => {
    const [text, folder] = [workspace.manifest(manifest) ?? "", folderOf(manifest)]
    const path = text.match(/^\s*module\s+"?([^\s"]+)/m)?.[1]
    const replaced = [...text.matchAll(/^\s*(?:replace\s+)?(\S+)(?:\s+v\S+)?\s*=>\s*(\.\S*)/gm)]
    return [
      ...(path ? [{ path, folder }] : []),
      ...replaced.map(([, old, to]) => ({ path: old!, folder: joinPath(folder, to!) })),
    ]
  })
  return modules.sort((one, other) => other.path.length - one.path.length)
}
