import { firstOf, onlyItem } from "../../platform/lists"
import { baseName, folderOf, joinPath } from "../../platform/paths"
import type { Resolver, Site } from "../../resolve/rules"
import type { SourceFile, Value } from "../../resolve/values"
import { filesOf, ImportPath } from "./import-path"
import { STANDARD_MODULES } from "./standard"

/** A folder without `__init__.py` is a package too, and may be split over several roots. Its name lists the parts. */
const NAMESPACE_PACKAGE = "python:"
const SEPARATOR = "\0"
const LOADED_BY_PYTEST = /(^|\/)(test_[^/]*|[^/]*_test|conftest)\.py$/

export function resolveModule(specifier: string, { from, resolver }: Site): Value | undefined {
  const dots = specifier.search(/[^.]|$/)
  const path = specifier.slice(dots).replaceAll(".", "/")
  if (dots === 0) return absolute(path, from, resolver)
  return moduleAt([joinPath(folderOf(from.path), "../".repeat(dots - 1), path)], resolver) ?? { k: "unknown" }
}

function absolute(path: string, from: SourceFile, resolver: Resolver): Value | undefined {
  const { workspace } = resolver
  const [folder, isTest] = [folderOf(from.path), LOADED_BY_PYTEST.test(from.path)]
  const stems = workspace.memo(`python stems ${folder}\0${path}\0${isTest}`, () =>
    new ImportPath(folder, isTest, workspace).stemsOf(path),
  )
  const found = moduleAt(stems, resolver)
  const [top = "", ...below] = path.split("/")
  if (below.length === 0) return found?.k === "module" && wraps(found.file, top, from, resolver) ? undefined : found
  if (found || stems.length !== 1) return found
  const parent = absolute(top, from, resolver)
  return parent?.k === "module" ? inOtherPortions(parent.file, below.join("/"), resolver) : undefined
}

/** An `app/logging.py` that imports `logging` means the library, so its folder is not on the path. */
function wraps(file: SourceFile, name: string, from: SourceFile, resolver: Resolver): boolean {
  if (baseName(file.path) !== `${name}.py`) return false
  if (file.path === from.path) return true
  const bindings = STANDARD_MODULES.has(name) ? resolver.boundIn(file, -1, name) : []
  return bindings.some(({ value }) => value.k === "module" && value.name === name)
}

export function submodule(of: Value, name: string, resolver: Resolver): Value | undefined {
  if (of.k === "space") {
    const parts = of.name.slice(NAMESPACE_PACKAGE.length).split(SEPARATOR)
    return moduleAt(
      parts.map((part) => joinPath(part, name)),
      resolver,
    )
  }
  if (of.k !== "module" || !baseName(of.file.path).startsWith("__init__.")) return undefined
  return moduleAt([joinPath(folderOf(of.file.path), name)], resolver) ?? inOtherPortions(of.file, name, resolver)
}

/** A package that sets `__path__`, as `pkgutil.extend_path` has it, takes in its namesakes in other projects. */
function inOtherPortions(init: SourceFile, path: string, resolver: Resolver): Value | undefined {
  if (resolver.declaredIn(init, -1, "__path__").length === 0) return undefined
  const folder = folderOf(init.path)
  const portions = new ImportPath(folder, false, resolver.workspace).installedPlaces(baseName(folder))
  return onlyItem(portions.flatMap((portion) => moduleAt([joinPath(portion, path)], resolver) ?? []))
}

/** The first that is a module. Failing that, the folders among them make a namespace package. */
function moduleAt(stems: string[], resolver: Resolver): Value | undefined {
  const module = firstOf(stems.flatMap(filesOf), (path) => resolver.moduleAt(path))
  if (module) return module
  const parts = stems.filter((stem) => resolver.workspace.hasFilesUnder(stem, ".py"))
  return parts.length > 0 ? { k: "space", name: NAMESPACE_PACKAGE + parts.join(SEPARATOR) } : undefined
}
