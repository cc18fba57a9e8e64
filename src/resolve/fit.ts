// How well an argument suits a parameter, as a cost that overloads are compared by.
import { isTypeKind } from "../ir/facts"
import type { Context } from "./context"
import { signatureOf } from "./generics"
import { ancestorsOf, isLibraryType } from "./hierarchy"
import { Fit, type Rules } from "./rules"
import { isNothing, type Signature, type Symbols, type Value } from "./values"

export function fitOf(context: Context, rules: Rules, param: Value, argument: Value): number {
  if (argument.k === "unknown") return Fit.exact // it tells no overload from another
  if (param.k === "unknown") return Fit.anything
  const ruled = rules.fit?.(param, argument, context)
  if (ruled !== undefined) return ruled
  if (isNothing(argument)) return Fit.exact
  const fit = (wanted: Value, given: Value): number => fitOf(context, rules, wanted, given)
  if (argument.k === "union") return Math.min(...argument.items.map((item) => fit(param, item)))
  if (param.k === "union") return Math.min(...param.items.map((item) => fit(item, argument)))
  if (param.k === "param") {
    if (argument.k === "param" && argument.name === param.name) return Fit.exact
    return param.bound.k === "unknown" ? Fit.anything - 1 : fit(param.bound, argument) + 1
  }
  if (argument.k === "param") return argument.bound.k === "unknown" ? Fit.anything + 1 : fit(param, argument.bound)
  if (argument.k === "function" || argument.k === "symbols") return functionFit(context, param, argument)
  if (param.k === "instance" || param.k === "external") return subtypeFit(context, param, argument)
  return param.k === argument.k ? Fit.exact : Fit.anything
}

function functionFit(context: Context, param: Value, argument: Signature | Symbols): number {
  if (argument.k === "symbols" && isTypeKind(argument.symbols[0].decl.kind)) return Fit.possible
  const wanted = signatureOf(context, param)
  if (!wanted) return isLibraryType(param) ? Fit.anything : Fit.never
  return argument.k === "symbols" || wanted.items.length === argument.items.length ? Fit.exact : Fit.possible
}

function subtypeFit(context: Context, param: Value, argument: Value): number {
  if (argument.k !== "instance" && argument.k !== "external") return Fit.anything
  const ancestors = ancestorsOf(context, argument)
  const match = ancestors.find(({ base }) => base.k === param.k && mayBeSame(base, param))
  if (match) return match.distance
  // A library's own hierarchy is out of sight, but none of its types extends one of the project's.
  const isOpen = ancestors.some(({ base }) => base.k === "unknown" || (isLibraryType(base) && isLibraryType(param)))
  return isOpen ? Fit.possible : Fit.never
}

/** A type parameter, or an unknown type, matches any. */
export function mayBeSame(one: Value, other: Value | undefined): boolean {
  if (!other) return false
  if ([one, other].some(({ k }) => k === "unknown" || k === "param")) return true
  if (one.k === "tuple" && other.k === "tuple") {
    return one.items.length === other.items.length && one.items.every((item, at) => mayBeSame(item, other.items[at]))
  }
  if (one.k === "instance" && other.k === "instance") return one.type === other.type
  return one.k === "external" && other.k === "external" ? one.name === other.name : one.k === other.k
}
