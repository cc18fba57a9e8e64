// For languages in which a member that does not fit the call is passed over, as in Kotlin and Swift.
import type { Role } from "../ir/expr"
import { firstOf } from "../platform/lists"
import type { Resolver } from "./rules"
import {
  filterSymbols,
  type Sym,
  type Symbols,
  symbolsOf,
  typeName,
  UNKNOWN_VALUE,
  type Value,
  withSelf,
} from "./values"

export type Fits = (symbol: Sym) => boolean

/** The nearest members of this name that fit, in a value's own type or one that it extends. */
export function fittingMember(
  of: Value,
  name: string,
  role: Role,
  fits: Fits,
  resolver: Resolver,
): Symbols | undefined {
  const nearest = resolver.member(of, name, role)
  if (nearest?.k !== "symbols" && nearest?.k !== "union") return undefined
  const direct = filterSymbols(nearest, fits)
  if (direct) return direct
  const inherited = firstOf(resolver.lineage(of).slice(1), (base) =>
    filterSymbols(resolver.member(base, name, role), fits),
  )
  return inherited && withSelf(inherited, of)
}

/** Those of `candidates` that extend the nearest type in the receiver's lineage that any of them does. */
export function extensionsOf(
  receiver: Value,
  candidates: Sym[],
  extendedBy: (extension: Sym) => Value,
  resolver: Resolver,
): Value | undefined {
  if (candidates.length === 0 || receiver.k === "unknown") return undefined
  const find = (type: Value, accepts: (extended: Value) => boolean): Symbols | undefined => {
    const found = symbolsOf(candidates.filter((one) => accepts(extendedBy(one))))
    return found && { ...found, typeArgs: typeArgsFrom(extendedBy(found.symbols[0]), type, receiver) }
  }
  const isAny = (extended: Value): boolean => extended.k === "param" && extended.bound.k === "unknown"
  const ofType = firstOf(resolver.lineage(receiver), (type) => find(type, (extended) => isSameType(extended, type)))
  // A library's type may have a member of this name itself, or extend the type that one of these does.
  return ofType ?? (receiver.k === "external" ? UNKNOWN_VALUE : find(receiver, isAny))
}

export function isSameType(extended: Value, type: Value): boolean {
  if (extended.k === "param") return isSameType(extended.bound, type)
  if (extended.k === "instance") return type.k === "instance" && type.type === extended.type
  return extended.k === "external" && type.k === "external" && typeName(extended) === typeName(type)
}

/** What the type parameters in an extended type stand for, on a receiver that has `type` in its lineage. */
export function typeArgsFrom(extended: Value, type: Value, receiver: Value): Map<string, Value> {
  const typeArgs = new Map<string, Value>()
  if (extended.k === "param") typeArgs.set(extended.name, receiver)
  if (extended.k !== "instance" || type.k !== "instance") return typeArgs
  for (const [position, item] of extended.items.entries()) {
    if (item.k === "param") typeArgs.set(item.name, type.items[position] ?? UNKNOWN_VALUE)
  }
  return typeArgs
}
