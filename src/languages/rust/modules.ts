import { enclosing } from "../../ir/facts"
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Resolver, Site, Workspace } from "../../resolve/rules"
import { type SourceFile, UNKNOWN_VALUE, type Value } from "../../resolve/values"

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
  if (specifier === "crate") return resolver.moduleAt(crateRoot(from.path, resolver.workspace))
  const [kind, name = ""] = specifier.split(/ (.*)/)
  if (!name) return firstOfUse(specifier, site)
  if (role !== "type") return UNKNOWN_VALUE // a function may have the same name
  const nested = inline.map((index) => resolver.symbolAt(from, index).decl.name).reverse()
  if (kind === "path") return resolver.moduleAt(joinPath(folderOf(from.path), ...nested, name))
  // A file that `#[path]` names keeps its submodules beside it, as a root does.
  const stems = [childFolder(from.path, resolver.workspace), folderOf(from.path)].map((folder) =>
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
  const root = found.k === "external" ? resolver.moduleAt(crateRoot(from.path, resolver.workspace)) : undefined
  const declared = root && resolver.member(root, name, role)
  return declared && declared.k !== "unknown" ? declared : found
}

export function parentModule(path: string, resolver: Resolver): Value | undefined {
  const parent = parentFile(path, resolver.workspace)
  return parent === undefined ? undefined : resolver.moduleAt(parent)
}

export function crateRoot(path: string, workspace: Workspace): string {
  const parent = parentFile(path, workspace)
  return parent === undefined ? path : crateRoot(parent, workspace)
}

/** The library of the project that other crates know by this name. */
export function crateNamed(name: string, { from, resolver }: Site): Value | undefined {
  const { workspace } = resolver
  const libraries = workspace
    .memo("rust libraries", () => Map.groupBy(readLibraries(workspace), (library) => library.name))
    .get(name)
  if (!libraries) return undefined
  // Of namesakes, the nearest one.
  for (const folder of foldersUp(folderOf(from.path))) {
    const near = libraries.find(({ root }) => folder === "" || root.startsWith(`${folder}/`))
    if (near) return resolver.moduleAt(near.root)
  }
  return undefined
}

function readLibraries(workspace: Workspace): { name: string; root: string }[] {
  return workspace.named("Cargo.toml").flatMap((path) => {
    let manifest: { package?: { name?: string }; lib?: { name?: string; path?: string } }
    try {
      manifest = Bun.TOML.parse(workspace.manifest(path) ?? "")
    } catch {
      return [] // half typed
    }
    const name = manifest.lib?.name ?? manifest.package?.name
    const root = joinPath(folderOf(path), String(manifest.lib?.path ?? "src/lib.rs"))
    return typeof name === "string" ? [{ name: name.replaceAll("-", "_"), root }] : []
  })
}

/** The inline modules around a declaration, innermost first. */
function inlineModules({ surface: { decls } }: SourceFile, scope: number): number[] {
  return [...enclosing(decls, scope)].filter(([, decl]) => decl.kind === "module").map(([index]) => index)
}

function childFolder(path: string, workspace: Workspace): string {
  return baseName(path) === "mod.rs" || parentFile(path, workspace) === undefined
    ? folderOf(path)
    : path.slice(0, -".rs".length)
}

function parentFile(path: string, workspace: Workspace): string | undefined {
  const name = baseName(path)
  if (ROOTS.includes(name) || path === "mod.rs") return undefined
  const folder = folderOf(name === "mod.rs" ? folderOf(path) : path)
  const parents = [...(folder ? [`${folder}.rs`] : []), ...["mod.rs", ...ROOTS].map((root) => joinPath(folder, root))]
  const parent = parents.find((candidate) => workspace.exists(candidate))
  return parent?.endsWith("mod.rs") || !TARGET_FOLDERS.test(folder) ? parent : undefined
}
