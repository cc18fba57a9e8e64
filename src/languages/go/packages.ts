import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Resolver, Site, Workspace } from "../../resolve/rules"
import type { Value } from "../../resolve/values"

export const packageSpace = (folder: string): string => `go:${folder}`
/** An empty space that a file lists only to tell others its package's name. */
export const packageNameSpace = (name: string): string => `go package ${name}`
/** The name that each import without one of its own is also bound to. */
export const UNNAMED_IMPORT = "#import"

const LOCAL_REPLACEMENT = /^\s*(?:replace\s+)?"?([^\s"]+)"?(?:\s+v\S+)?\s*=>\s*"?(\.[^\s"]*)/gm

interface Module {
  path: string
  folder: string
}

export function resolvePackage(specifier: string, { from, resolver }: Site): Value | undefined {
  const { workspace } = resolver
  const importer = folderOf(from.path)
  return workspace.memo(`go import ${importer}\0${specifier}`, (): Value | undefined => {
    const folder = packageFolders(specifier, importer, workspace).find((one) => resolver.hasSpace(packageSpace(one)))
    return folder === undefined ? undefined : { k: "space", name: packageSpace(folder), folder }
  })
}

export function packageOf(path: string): string | undefined {
  return path.endsWith("_test.go") ? undefined : folderOf(path)
}

function filesOfPackage(folder: string | undefined, { workspace }: Resolver): string[] {
  return folder === undefined ? [] : workspace.filesIn(folder, ".go").filter((path) => packageOf(path) !== undefined)
}

/** An imported package whose name is not the one that its path suggests. */
export function importNamed(name: string, { from, resolver }: Site): Value | undefined {
  const declaresName = (path: string): boolean => {
    const module = resolver.moduleAt(path)
    return module?.k === "module" && module.file.surface.spaces.includes(packageNameSpace(name))
  }
  return resolver
    .boundIn(from, -1, UNNAMED_IMPORT)
    .map(({ value }) => resolver.evaluate(from, value))
    .find((imported) => imported.k === "space" && filesOfPackage(imported.folder, resolver).some(declaresName))
}

/** Where an import path could lead: each module whose path it starts with, nearest first, then a vendored copy. */
function packageFolders(specifier: string, importer: string, workspace: Workspace): string[] {
  const modules = workspace.memo("go modules", () => readModules(workspace))
  const above = [...foldersUp(importer)]
  const own = above.flatMap((folder) => modules.filter((module) => module.folder === folder))
  const replaced = above.flatMap((folder) =>
    workspace.memo(`go replacements ${folder}`, () => readReplacements(folder, workspace)),
  )
  const inside = [...replaced, ...own, ...modules].flatMap(({ path, folder }) => {
    if (path === "std") return [joinPath(folder, specifier)] // its import paths have no prefix
    return `${specifier}/`.startsWith(`${path}/`) ? [joinPath(folder, `.${specifier.slice(path.length)}`)] : []
  })
  return [...inside, ...own.map(({ folder }) => joinPath(folder, "vendor", specifier))]
}

function readModules(workspace: Workspace): Module[] {
  return workspace.named("go.mod").flatMap((manifest) => {
    const path = workspace.manifest(manifest)?.match(/^\s*module\s+"?([^\s"]+)/m)?.[1]
    return path ? [{ path, folder: folderOf(manifest) }] : []
  })
}

function readReplacements(folder: string, workspace: Workspace): Module[] {
  return ["go.work", "go.mod"]
    .flatMap((name) => [...(workspace.manifest(joinPath(folder, name)) ?? "").matchAll(LOCAL_REPLACEMENT)])
    .map(([, path = "", target = ""]) => ({ path, folder: joinPath(folder, target) }))
}

/** An empty go.mod is a usual way to keep a folder out of the module around it. */
export function checkManifest(text: string, name: string): void {
  const code = name === "go.mod" ? text.replace(/\/\/.*/g, "") : ""
  if (code.trim() !== "" && !/^[ \t]*module[ \t]+"?[^\s"(]/m.test(code)) throw new SyntaxError("it names no module")
}
