// Compares two versions of a file name by name, to tell which other files must be resolved again. Editing the body of
// a function whose result is annotated changes no key; renaming it changes those of the old name and the new.
import { type Expr, Op } from "../ir/expr"
import { forEachPart } from "../ir/expr-codec"
import { Flag, has, type Surface } from "../ir/facts"
import { OFFERS, offeredKeys } from "../ir/wiring"
import { hash53 } from "../platform/hash"
import { baseName, extensionOf, folderOf, foldersUp } from "../platform/paths"
import { LookupKey } from "./lookup-keys"
import { type Identity, identitiesOf, outermostName, publishedName } from "./scopes"

/** A version of a file; `surface` is absent if it was not parsed. */
export interface FileVersion {
  surface?: Surface
}

/**
 * The lookup keys whose answers differ between two versions of a file, either of which may not exist. The caller adds
 * those that depend on more than the file: whether a space exists, and whether it is a manifest.
 */
export function changedKeys(path: string, before: FileVersion | undefined, after: FileVersion | undefined): string[] {
  const old = digestsOf(path, before)
  const current = digestsOf(path, after)
  const keys = [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key))
  if (before && after) return keys
  const [folder, extension] = [folderOf(path), extensionOf(path)]
  const trees = foldersUp(folder).map((each) => LookupKey.tree(each, extension))
  return [...keys, LookupKey.named(baseName(path)), LookupKey.folder(folder, extension), ...trees]
}

function digestsOf(path: string, version: FileVersion | undefined): Map<string, string> {
  const digests = new Map<string, string>()
  const add = (key: string, digest: unknown): void => void digests.set(key, `${digests.get(key) ?? ""}${digest},`)
  if (!version) return digests
  const { surface } = version
  add(LookupKey.file(path), JSON.stringify([surface?.language, surface?.spaces]))
  add(LookupKey.modules, surface?.language)
  if (!surface) return digests

  const digester = new Digester(surface)
  for (const [index, decl] of surface.decls.entries()) {
    if (decl.parent < 0 && !has(decl, Flag.local) && decl.kind !== "route") {
      add(LookupKey.fileName(path, decl.name), digester.decl(index))
      digests.set(LookupKey.topLevelName(decl.name), "")
    }
    if (decl.space === undefined) continue
    add(LookupKey.spaceName(decl.space, publishedName(decl)), digester.decl(index))
    add(LookupKey.spaceNames(decl.space), decl.name)
  }
  for (const key of offeredKeys(surface.wiring)) add(LookupKey.spaceName(OFFERS, key), "")
  for (const { key, target } of surface.wiring?.offers ?? [])
    add(LookupKey.spaceName(OFFERS, key), digester.expr(target))
  for (const { name, value, scope, visible } of surface.bindings) {
    const holder = scope < 0 ? name : outermostName(surface.decls, scope)
    const digest = [name, visible, digester.place(scope), digester.expr(value)]
    add(holder === "*" ? LookupKey.file(path) : LookupKey.fileName(path, holder), digest)
    if (scope < 0) digests.set(LookupKey.topLevelName(name), "")
    // A wildcard's source may be a name that another import binds.
    const leadsToModule = name === "*" || name === Op.whole || value.k === "module" || value.k === "as"
    if (leadsToModule && scope < 0) add(LookupKey.modules, digest)
  }
  return digests
}

/** Hashes that name declarations by identity, not by index, and take in local ones only where they escape. */
class Digester {
  private readonly identities: Identity[]
  private readonly children: Map<number, number[]>
  private readonly known = new Map<Expr | number, number>()

  constructor(private readonly surface: Surface) {
    const { decls } = surface
    this.identities = identitiesOf(decls)
    this.children = Map.groupBy(decls.keys(), (index) => decls[index]?.parent ?? -1)
  }

  place(index: number): string {
    const identity = this.identities[index]
    return identity ? `${identity.qualifiedName}#${identity.duplicate}` : ""
  }

  readonly decl = (index: number): number =>
    this.once(index, () => {
      const decl = this.surface.decls[index]
      if (!decl) return undefined
      const { name, kind, parent, flags, required, labels, typeParams, space, opens, container } = decl
      const exprs = [decl.type && [decl.type], decl.owner && [decl.owner], decl.params, decl.bases]
      const members = (this.children.get(index) ?? []).filter((child) => this.isLocal(index) || !this.isLocal(child))
      return [
        [name, kind, flags, required, labels, typeParams, space, opens, container],
        [this.place(parent), this.place(index)],
        exprs.map((list) => list?.map(this.expr)),
        decl.text?.map((part) => (typeof part === "string" ? part : this.expr(part))),
        members.map(this.decl),
      ]
    })

  readonly expr = (expr: Expr): number =>
    this.once(expr, () => {
      const parts: unknown[] = [expr.k]
      forEachPart(expr, {
        string: (text) => parts.push(text),
        number: (value) => parts.push(value),
        declaration: (index) => parts.push(this.isLocal(index) ? this.decl(index) : this.place(index)),
        expr: (part) => parts.push(this.expr(part)),
      })
      return parts
    })

  private isLocal(index: number): boolean {
    const decl = this.surface.decls[index]
    return decl !== undefined && has(decl, Flag.local)
  }

  private once(key: Expr | number, describe: () => unknown): number {
    const known = this.known.get(key)
    if (known !== undefined) return known
    this.known.set(key, 0) // a declaration may mention itself
    const digest = hash53(JSON.stringify(describe()) ?? "")
    this.known.set(key, digest)
    return digest
  }
}
