import { folderOf, foldersUp, joinPath } from "../paths"
import type { Resolver, Rules, Value } from "../rules"

const NAMESPACE_PACKAGE = "python:"

export const pythonRules: Rules = {
  callMember: "__call__",
  resolveModule(specifier, from, resolver) {
    const dots = specifier.match(/^\.*/)![0].length
    const relative = specifier.slice(dots).replaceAll(".", "/")
    const folder = folderOf(from.path)
    if (dots > 0) return moduleAt(joinPath(folder, "../".repeat(dots - 1), relative), resolver)
    const roots = [...foldersUp(folder)].filter((root) => !resolver.workspace.exists(joinPath(root, "__init__.py")))
    for (const root of roots.flatMap((root) => [root, joinPath(root, "src")])) {
      const found = moduleAt(joinPath(root, relative), resolver)
      if (found) return found
    }
    return undefined
  },
  missingMember(of, name, resolver) {
    if (of.k === "space") return moduleAt(joinPath(of.name.slice(NAMESPACE_PACKAGE.length), name), resolver)
    const isPackage = of.k === "module" && /(^|\/)__init__\.pyi?$/.test(of.file.path)
    return isPackage ? moduleAt(joinPath(folderOf(of.file.path), name), resolver) : undefined
  },
}

function moduleAt(stem: string, resolver: Resolver): Value | undefined {
  for (const path of [joinPath(stem, "__init__.py"), `${stem}.py`, `${stem}.pyi`]) {
    const module = resolver.moduleAt(path)
    if (module) return module
  }
  const holdsPython = resolver.workspace.filesIn(stem).some((path) => path.endsWith(".py"))
  return holdsPython ? { k: "space", name: NAMESPACE_PACKAGE + stem } : undefined
}
