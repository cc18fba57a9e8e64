import { mapExprs } from "../ir/codec"
import type { Expr } from "../ir/expr"
import { Flag, type Surface } from "../ir/facts"
import { hash53 } from "../platform/hash"
import { baseName, folderOf } from "../platform/paths"
import { LookupKey } from "./lookup-keys"
import { identitiesOf, outermost, publishedName } from "./scopes"

/** A version of a file; `surface` is absent if it was not parsed. */
export interface FileVersion {
  surface?: Surface
}

/**
 * The lookup keys whose answers differ between two versions of a file, either of which may not exist.
 * Whether a space exists depends on other files too, and whether it is a manifest on the languages, so the caller adds those.
 */
export function changedKeys(path: string, before: FileVersion | undefined, after: FileVersion | undefined): string[] {
  const [old, current] = [digestsOf(path, before), digestsOf(path, after)]
  const keys = [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key))
  if (!before || !after) keys.push(LookupKey.named(baseName(path)), LookupKey.folder(folderOf(path)))
  return keys
}

function digestsOf(path: string, version: FileVersion | undefined): Map<string, string> {
  const digests = new Map<string, string>()
  const add = (key: string, digest: unknown): void => void digests.set(key, `${digests.get(key) ?? ""}${digest},`)
  if (version) add(LookupKey.file(path), JSON.stringify([version.surface?.language, version.surface?.spaces]))
  if (!version?.surface) return digests
  const { decls, bindings } = version.surface
  const digest = digester(version.surface)
  decls.forEach((decl, index) => {
    if (decl.parent < 0 && !(decl.flags & Flag.local)) add(LookupKey.fileName(path, decl.name), digest.decl(index))
    if (decl.space === undefined) return
    add(LookupKey.spaceName(decl.space, publishedName(decl)), digest.decl(index))
    add(LookupKey.spaceNames(decl.space), decl.name)
  })
  for (const { name, value, scope, visible } of bindings) {
    const holder = scope < 0 ? name : outermost(decls, scope).name
    const key = holder === "*" ? LookupKey.file(path) : LookupKey.fileName(path, holder)
    add(key, [name, visible, digest.place(scope), digest.expr(value)])
  }
  return digests
}

/** Hashes that name declarations by identity, not by index, and take in local ones only where they escape. */
function digester({ decls }: Surface): {
  decl(index: number): number
  expr(expr: Expr): number
  place(index: number): string
} {
  const identities = identitiesOf(decls)
  const children = Map.groupBy(decls.keys(), (index) => decls[index]!.parent)
  const known = new Map<Expr | number, number>()
  const once = (key: Expr | number, describe: () => unknown): number => {
    if (!known.has(key)) {
      known.set(key, 0) // a declaration may mention itself
      known.set(key, hash53(JSON.stringify(describe())))
    }
    return known.get(key)!
  }
  const isLocal = (index: number): boolean => Boolean((decls[index]?.flags ?? 0) & Flag.local)
  const place = (index: number): string => `${identities[index]?.qualifiedName}#${identities[index]?.duplicate}`
  const mention = (index: number): unknown => (isLocal(index) ? decl(index) : place(index))
  const decl = (index: number): number =>
    once(index, () => {
      const members = (children.get(index) ?? []).filter((child) => isLocal(index) || !isLocal(child))
      return [
        { ...mapExprs(decls[index]!, expr), parent: place(decls[index]!.parent) },
        place(index),
        members.map(decl),
      ]
    })
  const expr = (node: Expr): number =>
    once(node, () => ({
      ...node,
      of: "of" in node ? expr(node.of) : undefined,
      items: "items" in node ? node.items.map(expr) : undefined,
      index: "index" in node ? mention(node.index) : undefined,
      scope: "scope" in node ? mention(node.scope) : undefined,
    }))
  return { decl, expr, place }
}
