import { folderOf } from "../../platform/paths"
import type { Resolver, Site } from "../../resolve/rules"
import { type SourceFile, UNKNOWN_VALUE, type Value } from "../../resolve/values"
import { isDependency, libraryNamed } from "./cargo"
import { inlineModules, ModuleTree } from "./module-tree"

/** `crate`, `self`, `super`, `mod NAME`, `path FILE`, or the name that a `use` starts with. */
export function resolveModule(specifier: string, site: Site): Value | undefined {
  const { from, resolver, scope, role } = site
  const inline = inlineModules(from, scope)
  if (specifier === "self") return moduleIn(from, inline[0] ?? -1, resolver)
  if (specifier === "super")
    return inline.length > 0 ? moduleIn(from, inline[1] ?? -1, resolver) : parentModule(from.path, resolver)
  if (specifier === "crate") return resolver.moduleAt(crateRoot(from.path, resolver))
  if (!specifier.includes(" ")) return firstOfUse(specifier, site)
  if (role !== "type") return UNKNOWN_VALUE // a function may have the same name
  const path = new ModuleTree(resolver).fileOf(specifier, from, scope)
  return path === undefined ? { k: "unknown" } : resolver.moduleAt(path)
}

/** The file itself, or an inline module of it. */
function moduleIn(file: SourceFile, index: number, resolver: Resolver): Value | undefined {
  return index < 0 ? resolver.moduleAt(file.path) : { k: "symbols", symbols: [resolver.symbolAt(file, index)] }
}

/** Before the 2018 edition, a `use` starts at the crate's root. No module there can then be named like a dependency. */
function firstOfUse(name: string, { from, resolver, scope, role }: Site): Value {
  const found = resolver.find(from, { k: "name", name, scope }, role)
  if (found.k !== "external" || isDependency(name, folderOf(from.path), resolver.workspace)) return found
  const root = resolver.moduleAt(crateRoot(from.path, resolver))
  const declared = root && resolver.member(root, name, role)
  return declared && declared.k !== "unknown" ? declared : found
}

export function parentModule(path: string, resolver: Resolver): Value | undefined {
  const parent = new ModuleTree(resolver).parentOf(path)
  const module = parent && resolver.moduleAt(parent.path)
  return parent && module?.k === "module" ? moduleIn(module.file, parent.scope, resolver) : undefined
}

export const crateRoot = (path: string, resolver: Resolver): string => new ModuleTree(resolver).rootOf(path)

/** The library of the project that other crates know by this name. */
export function crateNamed(name: string, { from, resolver }: Site): Value | undefined {
  const root = libraryNamed(name, folderOf(from.path), resolver.workspace)
  return root === undefined ? undefined : resolver.moduleAt(root)
}
