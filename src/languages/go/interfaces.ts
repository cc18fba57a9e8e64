import { Flag } from "../../ir/facts"
import { folderOf } from "../../platform/paths"
import type { Resolver } from "../../resolve/rules"
import { type Instance, type Sym, symbolIn, type Value } from "../../resolve/values"

/** Each interface is published here under one of its methods, so a type need only try those that it could match. */
export const INTERFACE_SPACE = "go interfaces"

/** The project's interfaces whose every method a type has, itself or through what it embeds. */
export function implementedBy(type: Sym, resolver: Resolver): Sym[] {
  if (type.decl.kind === "interface" || type.decl.opens === undefined) return []
  const self = resolver.selfOf(type)
  const names = new Set(withEmbedded(self, resolver).flatMap((part) => methodNames(part.type, resolver)))
  return [...names]
    .flatMap((name) => resolver.inSpace(INTERFACE_SPACE, name))
    .filter(({ file }) => !file.path.endsWith("_test.go") || folderOf(file.path) === folderOf(type.file.path))
    .map(({ file, decl }) => resolver.symbolAt(file, decl.parent))
    .filter((contract) =>
      withEmbedded(resolver.selfOf(contract), resolver)
        .flatMap((part) => resolver.membersOf(part.type))
        .every((wanted) => names.has(wanted.decl.name) && provides(self, wanted, resolver)),
    )
}

function methodNames(type: Sym, resolver: Resolver): string[] {
  if (type.decl.kind === "interface" || type.decl.opens === undefined)
    return resolver.membersOf(type).map(({ decl }) => decl.name)
  return resolver.namesIn(type.decl.opens, folderOf(type.file.path))
}

function withEmbedded(value: Value, resolver: Resolver): Instance[] {
  return resolver.lineage(value).filter((part) => part.k === "instance")
}

function provides(self: Value, wanted: Sym, resolver: Resolver): boolean {
  const method = symbolIn(resolver.member(self, wanted.decl.name, "call"))
  if (method?.decl.kind !== "method") return false
  const isVisible = wanted.decl.flags & Flag.exported || folderOf(wanted.file.path) === folderOf(method.file.path)
  return Boolean(isVisible) && resolver.haveSameSignature(method, wanted)
}
