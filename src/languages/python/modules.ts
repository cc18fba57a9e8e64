import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Resolver, Site, Workspace } from "../../resolve/rules"
import type { Value } from "../../resolve/values"

/** A folder without `__init__.py` is a package too, whose members are its files. */
const NAMESPACE_PACKAGE = "python:"
const PROJECT_FILES = ["pyproject.toml", "setup.py", "setup.cfg"]

export function resolveModule(specifier: string, { from, resolver }: Site): Value | undefined {
  const { workspace } = resolver
  const dots = specifier.search(/[^.]|$/)
  const path = specifier.slice(dots).replaceAll(".", "/")
  const folder = folderOf(from.path)
  if (dots > 0) return moduleAt(joinPath(folder, "../".repeat(dots - 1), path), resolver) ?? { k: "unknown" }
  const [top = ""] = path.split("/", 1)
  const root = workspace.memo(`python root ${folder}\0${path}`, () => rootOf(top, path, folder, workspace))
  return root === undefined ? undefined : moduleAt(joinPath(root, path), resolver)
}

export function submodule(of: Value, name: string, resolver: Resolver): Value | undefined {
  if (of.k === "space") return moduleAt(joinPath(of.name.slice(NAMESPACE_PACKAGE.length), name), resolver)
  const isPackage = of.k === "module" && baseName(of.file.path).startsWith("__init__.")
  return isPackage ? moduleAt(joinPath(folderOf(of.file.path), name), resolver) : undefined
}

/** The folder on the import path that holds the top-level module `top`: one around the file, else a sibling project's. */
function rootOf(top: string, path: string, folder: string, workspace: Workspace): string | undefined {
  const isPackage = (each: string): boolean => workspace.exists(joinPath(each, "__init__.py"))
  const around = [...foldersUp(folder)].filter((each) => each === "" || !isPackage(each)).flatMap(withSourceFolders)
  const holds = (root: string, name: string): boolean =>
    filesOf(joinPath(root, name)).some((file) => workspace.exists(file))
  const near = around.find((root) => holds(root, top))
  if (near !== undefined) return near
  const siblings = projectRoots(workspace).filter((root) => isPackage(joinPath(root, top)))
  return siblings.length === 1
    ? siblings[0]
    : around.find((root) => holdsPython(joinPath(root, top), workspace) || holds(root, path))
}

function projectRoots(workspace: Workspace): string[] {
  return workspace.memo("python projects", () => {
    const folders = new Set(PROJECT_FILES.flatMap((name) => workspace.named(name)).map(folderOf))
    return [...folders].flatMap(withSourceFolders)
  })
}

function moduleAt(stem: string, resolver: Resolver): Value | undefined {
  for (const path of filesOf(stem)) {
    const module = resolver.moduleAt(path)
    if (module) return module
  }
  return holdsPython(stem, resolver.workspace) ? { k: "space", name: NAMESPACE_PACKAGE + stem } : undefined
}

const withSourceFolders = (root: string): string[] => [root, joinPath(root, "src"), joinPath(root, "lib")]
const filesOf = (stem: string): string[] => [
  joinPath(stem, "__init__.py"),
  `${stem}.py`,
  joinPath(stem, "__init__.pyi"),
  `${stem}.pyi`,
]
const holdsPython = (folder: string, workspace: Workspace): boolean =>
  workspace.filesIn(folder).some((path) => path.endsWith(".py"))
