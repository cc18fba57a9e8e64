// What tests and assignments leave of a value. After `if (shape instanceof Circle)`, `Circle | Square` is a `Circle`.

import { alternativesOf, type Expr, isAlias, type Refinement } from "../ir/expr"
import { isCallableKind } from "../ir/facts"
import { onlyItem } from "../platform/lists"
import type { Resolver } from "./rules"
import { anyOf, isKnown, optionsOf, qualified, symbolIn, symbolsOf, UNKNOWN_VALUE, type Value } from "./values"

export function refine(resolver: Resolver, how: Refinement, value: Value, by: Value): Value {
  if (how === "constant") return qualified(value, { isConstant: true })
  if (how === "pointer") return anyOf(optionsOf(value).map((option) => qualified(option, { pointers: 1 })))
  const options = optionsOf(value)
  const types = optionsOf(by)
  if (how === "becomes") return (types.length > 0 && types.every(isExact)) || !isKnown(value) ? by : value
  if (!isKnown(by)) return value
  const isA = (one: Value, type: Value): boolean => isSubtype(resolver, one, type)
  switch (how) {
    case "is":
      return anyOf(types.flatMap((type) => narrowTo(resolver, type, options)))
    case "isNot":
      return keeping(value, (option) => !types.some((type) => isA(option, type)))
    case "picks":
      return keeping(value, (option) => types.some((given) => isA(given, option)))
  }
}

/** Taking a generic value's class would lose the annotation's type arguments. */
const isExact = (value: Value): boolean =>
  value.k === "symbols" || (value.k === "instance" && !value.type.decl.typeParams)

/** The alternatives of `value` whose member `key` can be `tag`, or with `equal` false, something else. */
export function withTag(resolver: Resolver, value: Value, key: string, tag: Value, equal: boolean): Value {
  if (tag.k !== "external") return value
  return keeping(value, (option) => {
    const found = resolver.member(option, key, "value")
    const tags = found ? optionsOf(resolver.valueOf(found)) : []
    const matches = tags.some((one) => isSubtype(resolver, one, tag))
    return equal ? matches : tags.length !== 1 || !matches
  })
}

/**
 * What a call through a local or a computed value proves. It is certain only for an alias of one function or a
 * callable object: which of several runs, or what was stored in a field or returned, is not known here.
 */
export function heldCallee(written: Expr, value: Value): Value {
  const isNamed = alternativesOf(written).every((one) => isAlias(one) || isSelection(one))
  if (value.k === "union") return isNamed ? candidatesIn(value.items) : UNKNOWN_VALUE
  return isNamed || value.k !== "symbols" ? value : UNKNOWN_VALUE
}

/** `useStore((state) => state.save)` only picks a member. */
function isSelection(expr: Expr): boolean {
  const selector = expr.k === "call" ? onlyItem(expr.items) : undefined
  return selector?.k === "function" && selector.of.k === "member" && isAlias(selector.of)
}

/** Functions of one name, on several receivers or defined in several branches, are all targets. Others are guesses. */
function candidatesIn(options: Value[]): Value {
  const symbols = options.flatMap((option) => symbolIn(option) ?? [])
  const names = new Set(symbols.map(({ decl }) => decl.name))
  if (symbols.length === options.length && names.size === 1) return anyOf(options)
  const functions = [...new Set(symbols)].filter(({ decl }) => isCallableKind(decl.kind))
  return (functions.length > 1 && symbolsOf(functions)) || UNKNOWN_VALUE
}

function keeping(value: Value, keep: (option: Value) => boolean): Value {
  const kept = value.k === "union" ? value.items.filter(keep) : []
  return kept.length > 0 ? anyOf(kept) : value
}

function narrowTo(resolver: Resolver, type: Value, options: Value[]): Value[] {
  const fitting = options.filter((option) => isSubtype(resolver, option, type))
  if (fitting.length > 0) return fitting
  // A type whose members are out of sight adds to what is known, and does not replace it.
  return type.k !== "instance" && options.length === 1 ? [...options, type] : [type]
}

function isSubtype(resolver: Resolver, value: Value, type: Value): boolean {
  if (value.k === "symbols") return false
  return resolver.lineage(value).some((base) => {
    if (base.k === "external") return type.k === "external" && type.name === base.name
    return base.k === "instance" && type.k === "instance" && type.type === base.type
  })
}
