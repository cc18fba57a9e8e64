import { firstOf, onlyItem } from "../../platform/lists"
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Resolver, Site, Workspace } from "../../resolve/rules"
import type { Value } from "../../resolve/values"
import { projectsOf } from "./roots"

/** A folder without `__init__.py` is a package too, and may be split over several roots. Its name lists the parts. */
const NAMESPACE_PACKAGE = "python:"
const SEPARATOR = "\0"

export function resolveModule(specifier: string, { from, resolver }: Site): Value | undefined {
  const { workspace } = resolver
  const dots = specifier.search(/[^.]|$/)
  const path = specifier.slice(dots).replaceAll(".", "/")
  const folder = folderOf(from.path)
  if (dots > 0) return moduleAt([joinPath(folder, "../".repeat(dots - 1), path)], resolver) ?? { k: "unknown" }
  const stems = workspace.memo(`python stems ${folder}\0${path}`, () => stemsOf(path, folder, workspace))
  return moduleAt(stems, resolver)
}

export function submodule(of: Value, name: string, resolver: Resolver): Value | undefined {
  if (of.k === "space") {
    const parts = of.name.slice(NAMESPACE_PACKAGE.length).split(SEPARATOR)
    return moduleAt(
      parts.map((part) => joinPath(part, name)),
      resolver,
    )
  }
  const isPackage = of.k === "module" && baseName(of.file.path).startsWith("__init__.")
  return isPackage ? moduleAt([joinPath(folderOf(of.file.path), name)], resolver) : undefined
}

/** Where a module may be, less its extension: under a root around the file, else under a sibling project's. */
function stemsOf(path: string, folder: string, workspace: Workspace): string[] {
  const [top = "", ...below] = path.split("/")
  const projects = projectsOf(workspace)
  const isPackage = (each: string): boolean => workspace.exists(joinPath(each, "__init__.py"))
  const isModule = (stem: string): boolean => filesOf(stem).some((file) => workspace.exists(file))
  const placesIn = (home: string, extraRoots: string[] = []): string[] => {
    const { roots = [], renamed } = projects.get(home) ?? {}
    const all = [...extraRoots, ...roots, home, joinPath(home, "src"), joinPath(home, "lib")]
    return [renamed?.get(top) ?? [], all.map((root) => joinPath(root, top))].flat()
  }
  const around = [...foldersUp(folder)]
    .filter((each) => each === "" || !isPackage(each))
    .flatMap((home) => placesIn(home, projects.get(home)?.testRoots))
  const installed = [...new Set([...projects].flatMap(([home, { isPackaged }]) => (isPackaged ? placesIn(home) : [])))]
  const regular = around.find(isModule) ?? onlyItem(installed.filter(isPackage))
  if (regular !== undefined) return [joinPath(regular, ...below)]

  const isPart = (place: string): boolean => !isPackage(place) && isFolderOfModules(place, workspace)
  const near = around.filter((place) => isPart(place) || isModule(joinPath(place, ...below)))
  // Any project may have a `tests` or a `scripts`, so only a folder of packages under a source root is offered.
  const isOffered = (place: string): boolean => !projects.has(folderOf(place)) && isPart(place)
  const far = installed.filter((place) => !near.includes(place) && isOffered(place))
  const stemsIn = (places: string[]): string[] => places.map((place) => joinPath(place, ...below))
  const hasRivals = stemsIn(far).filter(isModule).length > 1
  return [...new Set(stemsIn(hasRivals ? near : [...near, ...far]))]
}

/** The first that is a module. Failing that, the folders among them make a namespace package. */
function moduleAt(stems: string[], resolver: Resolver): Value | undefined {
  const module = firstOf(stems.flatMap(filesOf), (path) => resolver.moduleAt(path))
  if (module) return module
  const parts = stems.filter((stem) => isFolderOfModules(stem, resolver.workspace))
  return parts.length > 0 ? { k: "space", name: NAMESPACE_PACKAGE + parts.join(SEPARATOR) } : undefined
}

const filesOf = (stem: string): string[] => [
  joinPath(stem, "__init__.py"),
  `${stem}.py`,
  joinPath(stem, "__init__.pyi"),
  `${stem}.pyi`,
]

function isFolderOfModules(folder: string, workspace: Workspace): boolean {
  return workspace.filesIn(folder, ".py").length > 0 || foldersOfPackages(workspace).has(folder)
}

/** Whatever asks this is resolved again for each new package, so it is only asked among several projects. */
function foldersOfPackages(workspace: Workspace): Set<string> {
  return workspace.memo("python folders of packages", () => {
    const packages = projectsOf(workspace).size > 1 ? workspace.named("__init__.py").map(folderOf) : []
    return new Set(packages.map(folderOf))
  })
}
