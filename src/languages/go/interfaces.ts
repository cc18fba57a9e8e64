import { Flag } from "../facts"
import { folderOf } from "../paths"
import type { Resolver, Sym, Value } from "../rules"

/** Each interface publishes one of its methods here: a type that lacks that one need not be compared with it. */
export const INTERFACE_METHODS = "go interfaces"

/** The methods of the standard interfaces that are commonly embedded. With any other, nothing can be proved. */
const STANDARD = /^(Read|Write|Close|Seek|String)+e?r$/
const MAX_EMBEDDING = 4

/** The project's interfaces whose every method a type has, with the same signature. */
export function implementedBy(type: Sym, resolver: Resolver): Sym[] {
  if (type.decl.kind === "interface" || type.decl.opens === undefined) return []
  const self = resolver.selfOf(type)
  const candidates = [...new Set(methodNames(self, resolver, 0))].flatMap((name) =>
    resolver.inSpace(INTERFACE_METHODS, name),
  )
  return candidates
    .filter(({ file, decl }) => !(decl.flags & Flag.local) || file === type.file)
    .map(({ file, decl }) => resolver.symbolAt(file, decl.parent))
    .filter((contract) => satisfies(self, type, resolver.selfOf(contract), resolver, 0))
}

function methodNames(value: Value, resolver: Resolver, depth: number): string[] {
  if (value.k !== "instance" || value.type.decl.opens === undefined || depth > MAX_EMBEDDING) return []
  const { file, decl } = value.type
  const promoted = resolver.basesOf(value).flatMap((base) => methodNames(base, resolver, depth + 1))
  const own =
    decl.kind === "interface"
      ? resolver.membersOf(value.type).map((method) => method.decl.name)
      : resolver.namesIn(decl.opens!, folderOf(file.path))
  return [...own, ...promoted]
}

function satisfies(self: Value, type: Sym, contract: Value, resolver: Resolver, depth: number): boolean {
  if (contract.k === "external") {
    const names =
      contract.name === "error"
        ? ["Error"]
        : STANDARD.test(contract.name)
          ? contract.name.match(/Read|Write|Close|Seek|String/g)
          : null
    return names?.every((name) => resolver.member(self, name, "call")) ?? false
  }
  if (contract.k !== "instance" || depth > MAX_EMBEDDING) return false
  const has = (wanted: Sym): boolean => {
    if (!(wanted.decl.flags & Flag.exported) && folderOf(wanted.file.path) !== folderOf(type.file.path)) return false
    const found = resolver.member(self, wanted.decl.name, "call")
    return found?.k === "external" || (found?.k === "symbols" && haveSameSignature(found.symbols[0]!, wanted, resolver))
  }
  return (
    resolver.membersOf(contract.type).every(has) &&
    resolver.basesOf(contract).every((base) => satisfies(self, type, base, resolver, depth + 1))
  )
}

function haveSameSignature(one: Sym, other: Sym, resolver: Resolver): boolean {
  if (one.decl.kind !== "method" || one.decl.params?.length !== other.decl.params?.length) return false
  const [first, second] = [one, other].map(({ file, decl }): Value => {
    const items = [...(decl.params ?? []), ...(decl.type ? [decl.type] : [])].map((type) =>
      resolver.evaluate(file, type),
    )
    return { k: "tuple", items }
  })
  return isSameType(first!, second!)
}

function isSameType(one: Value, other: Value): boolean {
  if (one.k === "param" || other.k === "param") return true
  if (one.k === "external" && other.k === "external") return one.name === other.name
  if (one.k !== other.k || (one.k === "instance" && one.type !== (other as typeof one).type)) return false
  if (!("items" in one && "items" in other)) return true
  return one.items.length === other.items.length && one.items.every((item, at) => isSameType(item, other.items[at]!))
}
