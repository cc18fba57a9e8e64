// For languages in which a member that does not fit the call is passed over, as in Kotlin and Swift.
import type { Role } from "../ir/expr"
import { firstOf } from "../platform/lists"
import type { Resolver } from "./rules"
import { filterSymbols, type Sym, type Symbols, type Value, withSelf } from "./values"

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
