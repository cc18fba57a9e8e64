// Which file a `mod` item loads, and the other way round, which `mod` item loads a file. `src/net/tcp.rs` is usually
// declared by `src/net.rs` or `src/net/mod.rs`. But `#[path]` can load it from anywhere, and so a `mod` item that is
// not where one would look for it is also published in a shared space.
import { enclosing } from "../../ir/facts"
import { firstOf } from "../../platform/lists"
import { baseName, folderOf, joinPath } from "../../platform/paths"
import type { Resolver } from "../../resolve/rules"
import type { SourceFile } from "../../resolve/values"
import { declaredRoots } from "./cargo"

export const MOD_ITEMS = "rust mod items"

const ROOTS = ["lib.rs", "main.rs"]
/** Each file directly in one of these is a crate of its own. */
const TARGET_FOLDERS = /(^|\/)(tests|examples|benches|src\/bin)$/

/** Where the `mod` item of a file is. */
export interface Parent {
  path: string
  /** The index of the inline module around the item, or -1. */
  scope: number
  /** `assumed`: no item was found, but a macro may hide it. */
  by: "name" | "path" | "assumed"
}

/** The name under which `mod NAME` or `path FILE` is published. */
export const keyOfItem = (specifier: string): string => specifier.replace(/^path .*\//, "path ")

/** Whether a `mod NAME;` at the top of this file is found without being published. */
export const isUsualParent = (path: string): boolean => ["mod.rs", ...ROOTS].includes(baseName(path))

export class ModuleTree {
  /** The files that one search has reached. `#[path]` can make a cycle. */
  private readonly reached = new Map<string, Parent | undefined>()

  constructor(private readonly resolver: Resolver) {}

  /** The file that `mod NAME` or `path FILE` loads. */
  fileOf(specifier: string, from: SourceFile, scope: number): string | undefined {
    const [kind, name = ""] = specifier.split(/ (.*)/)
    const inline = inlineModules(from, scope).map((index) => from.surface.decls[index]?.name ?? "")
    const isBeside = kind === "path" && inline.length === 0
    const folders = isBeside ? [folderOf(from.path)] : this.childFolders(from.path)
    return folders
      .map((folder) => joinPath(folder, ...inline.toReversed(), name))
      .flatMap((path) => (kind === "path" ? path : [`${path}.rs`, `${path}/mod.rs`]))
      .find((path) => this.resolver.workspace.exists(path))
  }

  rootOf(path: string): string {
    const chain = new Set([path])
    for (const each of chain) chain.add(this.parentOf(each)?.path ?? each)
    return [...chain].at(-1) ?? path
  }

  /** Of several, the first. The file must compile in each. */
  parentOf(path: string): Parent | undefined {
    // An answer on the way to another may have been cut short by a cycle, so it is kept for that search alone.
    if (this.reached.size > 0) return this.search(path)
    return this.resolver.workspace.memo(`rust parent ${path}`, () => new ModuleTree(this.resolver).search(path))
  }

  private search(path: string): Parent | undefined {
    if (!this.reached.has(path)) this.reached.set(path, undefined).set(path, this.findParent(path))
    return this.reached.get(path)
  }

  /** A root, a `mod.rs` and a file that `#[path]` names keep their modules beside them. */
  private childFolders(path: string): string[] {
    const [beside, below] = [folderOf(path), path.slice(0, -".rs".length)]
    if (baseName(path) === "mod.rs") return [beside]
    const parent = this.parentOf(path)
    if (parent === undefined) return [beside, below]
    if (parent.by === "assumed") return [below, beside]
    return parent.by === "path" ? [beside] : [below]
  }

  private findParent(path: string): Parent | undefined {
    const { workspace } = this.resolver
    if (path === "mod.rs" || declaredRoots(folderOf(path), workspace).includes(path)) return undefined
    const stem = baseName(path) === "mod.rs" ? folderOf(path) : path.slice(0, -".rs".length)
    const [folder, name] = [folderOf(stem), baseName(stem)]
    // A library and a binary may share a folder.
    const usual = [...(folder ? [`${folder}.rs`] : []), ...["mod.rs", ...ROOTS].map((root) => joinPath(folder, root))]
    const declared = declaredRoots(folder, workspace).filter((root) => folderOf(root) === folder)
    const parents = [...usual, ...declared].filter((each) => each !== path && workspace.exists(each))
    const declaring = parents.find((parent) => this.declares(parent, name))
    if (declaring !== undefined) return { path: declaring, scope: -1, by: "name" }
    if (ROOTS.includes(baseName(path))) return undefined

    const isAmongTargets = TARGET_FOLDERS.test(folder)
    const isTarget = isAmongTargets && baseName(path) !== "mod.rs"
    const keys = [`path ${baseName(path)}`, ...(isTarget ? [] : [`mod ${name}`])]
    const published = firstOf(keys, (key) => this.published(path, key))
    if (published) return published
    const likeliest = parents.find((parent) => usual.includes(parent))
    const isLikely = likeliest !== undefined && (likeliest.endsWith("mod.rs") || !isAmongTargets)
    return isLikely ? { path: likeliest, scope: -1, by: "assumed" } : undefined
  }

  private declares(path: string, name: string): boolean {
    const module = this.resolver.moduleAt(path)
    const bindings =
      module?.k === "module" ? [name, `r#${name}`].flatMap((each) => this.resolver.boundIn(module.file, -1, each)) : []
    return bindings.some(({ value }) => value.k === "module" && value.name === `mod ${name}`)
  }

  /** An item in a file above this one comes first, and only such a one can name it without `#[path]`. */
  private published(path: string, key: string): Parent | undefined {
    const by = key.startsWith("path ") ? "path" : "name"
    const { above = [], elsewhere = [] } = Object.groupBy(this.resolver.providers(MOD_ITEMS, key), (provider) =>
      path.startsWith(provider.slice(0, -baseName(provider).length)) ? "above" : "elsewhere",
    )
    return firstOf(by === "path" ? [...above, ...elsewhere] : above, (provider) => {
      const module = provider === path ? undefined : this.resolver.moduleAt(provider)
      const item = (module ? this.resolver.publishedBy(provider, MOD_ITEMS, key) : []).find(
        ({ file, decl }) => decl.type?.k === "module" && this.fileOf(decl.type.name, file, decl.parent) === path,
      )
      return item && { path: provider, scope: inlineModules(item.file, item.decl.parent)[0] ?? -1, by }
    })
  }
}

/** The inline modules around a declaration, innermost first. */
export function inlineModules({ surface: { decls } }: SourceFile, scope: number): number[] {
  return [...enclosing(decls, scope)].filter(([, decl]) => decl.kind === "module").map(([index]) => index)
}
