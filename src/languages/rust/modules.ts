import { enclosing } from "../../ir/facts"
import { baseName, folderOf, joinPath } from "../../platform/paths"
import type { Resolver, Site } from "../../resolve/rules"
import { type SourceFile, UNKNOWN_VALUE, type Value } from "../../resolve/values"
import { declaredRoots, libraryNamed } from "./cargo"

const ROOTS = ["lib.rs", "main.rs"]
/** Each file directly in one of these is a crate of its own. */
const TARGET_FOLDERS = /(^|\/)(tests|examples|benches|src\/bin)$/

/** `crate`, `self`, `super`, `mod NAME`, `path FILE`, or the name that a `use` starts with. */
export function resolveModule(specifier: string, site: Site): Value | undefined {
  const { from, resolver, scope, role } = site
  const inline = inlineModules(from, scope)
  const at = (index: number | undefined): Value | undefined =>
    index === undefined ? resolver.moduleAt(from.path) : { k: "symbols", symbols: [resolver.symbolAt(from, index)] }
  if (specifier === "self") return at(inline[0])
  if (specifier === "super") return inline.length > 0 ? at(inline[1]) : parentModule(from.path, resolver)
  if (specifier === "crate") return resolver.moduleAt(crateRoot(from.path, resolver))
  const [kind, name = ""] = specifier.split(/ (.*)/)
  if (!name) return firstOfUse(specifier, site)
  if (role !== "type") return UNKNOWN_VALUE // a function may have the same name
  const nested = inline.map((index) => resolver.symbolAt(from, index).decl.name).reverse()
  if (kind === "path") return resolver.moduleAt(joinPath(folderOf(from.path), ...nested, name))
  // A file that `#[path]` names keeps its submodules beside it, as a root does.
  const stems = [childFolder(from.path, resolver), folderOf(from.path)].map((folder) =>
    joinPath(folder, ...nested, name),
  )
  const found = stems
    .flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`])
    .find((path) => resolver.workspace.exists(path))
  return found === undefined ? { k: "unknown" } : resolver.moduleAt(found)
}

/** Before the 2018 edition, a `use` starts at the crate's root. */
function firstOfUse(name: string, { from, resolver, scope, role }: Site): Value {
  const found = resolver.find(from, { k: "name", name, scope }, role)
  const root = found.k === "external" ? resolver.moduleAt(crateRoot(from.path, resolver)) : undefined
  const declared = root && resolver.member(root, name, role)
  return declared && declared.k !== "unknown" ? declared : found
}

export function parentModule(path: string, resolver: Resolver): Value | undefined {
  const parent = parentFile(path, resolver)
  return parent === undefined ? undefined : resolver.moduleAt(parent)
}

export function crateRoot(path: string, resolver: Resolver): string {
  const parent = parentFile(path, resolver)
  return parent === undefined ? path : crateRoot(parent, resolver)
}

/** The library of the project that other crates know by this name. */
export function crateNamed(name: string, { from, resolver }: Site): Value | undefined {
  const root = libraryNamed(name, folderOf(from.path), resolver.workspace)
  return root === undefined ? undefined : resolver.moduleAt(root)
}

/** The inline modules around a declaration, innermost first. */
function inlineModules({ surface: { decls } }: SourceFile, scope: number): number[] {
  return [...enclosing(decls, scope)].filter(([, decl]) => decl.kind === "module").map(([index]) => index)
}

function childFolder(path: string, resolver: Resolver): string {
  return baseName(path) === "mod.rs" || parentFile(path, resolver) === undefined
    ? folderOf(path)
    : path.slice(0, -".rs".length)
}

/** The file that declares this one as its module. A library and a binary may share a folder. */
function parentFile(path: string, resolver: Resolver): string | undefined {
  const { workspace } = resolver
  const isRoot = ROOTS.includes(baseName(path)) || declaredRoots(folderOf(path), workspace).includes(path)
  if (isRoot || path === "mod.rs") return undefined
  const stem = baseName(path) === "mod.rs" ? folderOf(path) : path.slice(0, -".rs".length)
  const folder = folderOf(stem)
  const isAmongTargets = TARGET_FOLDERS.test(folder)
  const usual = [...(folder ? [`${folder}.rs`] : []), ...["mod.rs", ...ROOTS].map((root) => joinPath(folder, root))]
  const declared = declaredRoots(folder, workspace).filter((root) => folderOf(root) === folder)
  const parents = [...usual, ...declared].filter((candidate) => workspace.exists(candidate))
  if (parents.length === 1 && !isAmongTargets && declared.length === 0) return parents[0]
  const declaring = parents.find((parent) => declaresModule(parent, baseName(stem), resolver))
  // A macro may declare it, unseen.
  const likeliest = parents.find((parent) => usual.includes(parent))
  return declaring ?? (likeliest?.endsWith("mod.rs") || !isAmongTargets ? likeliest : undefined)
}

function declaresModule(path: string, name: string, resolver: Resolver): boolean {
  const module = resolver.moduleAt(path)
  const bindings = module?.k === "module" ? resolver.boundIn(module.file, -1, name) : []
  return bindings.some(({ value }) => value.k === "module" && value.name === `mod ${name}`)
}
