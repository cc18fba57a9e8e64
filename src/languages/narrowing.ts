import { builtin, call, type Expr, isAlias, member, record, UNKNOWN } from "../ir/expr"
import { isCallableKind } from "../ir/facts"
import type { SyntaxNode } from "../syntax/node"
import type { FactsBuilder } from "./legacy-builder"
import type { Resolver, Role, SourceFile, Value } from "./legacy-rules"

// Operations on types that must wait until names are resolved. An extractor writes them; `refine` works them out.

export type Lookup = Expr & { k: "lookup" }

const MAX_ANCESTRY = 12

export const operation = (name: string, ...items: Expr[]): Expr => ({ k: "lookup", name: `#${name}`, items })
/** `value` where it is known to be a `type`. */
export const narrowed = (value: Expr, type: Expr): Expr => operation("narrow", value, type)
/** `value` where it is known not to be a `type`. */
export const excluded = (value: Expr, type: Expr): Expr => operation("exclude", value, type)
/** The alternatives of `value` whose member `key` can be `literal`, or with `equal` false, something else. */
export const discriminated = (value: Expr, key: string, literal: Expr, equal: boolean): Expr =>
  operation(equal ? "match" : "mismatch", value, literal, builtin(key))
/** `first`, unless nothing is known of it. */
export const orElse = (first: Expr, second: Expr): Expr => (first === UNKNOWN ? second : operation("or", first, second))
/** An annotated variable after an assignment, which picks among the alternatives of a union. */
export const assignedTo = (annotation: Expr, value: Expr): Expr =>
  value === UNKNOWN || annotation.k === "builtin" ? annotation : operation("assign", annotation, value)

/**
 * Records a call through a local or a computed value, and returns its result. It is certain only for an alias of one
 * function or a callable object: which of several runs, or what was stored in a field or returned, is not known here.
 */
export function indirectCall(facts: FactsBuilder, at: SyntaxNode, callee: Expr, args: Expr[]): Expr {
  const name = at.type === "identifier" ? at.text : "#value"
  const isPlain = callee.k === "decl" || (callee.k === "member" && callee.of.k === "module")
  facts.call(at, isPlain ? callee : { k: "lookup", name, items: [callee] }, args)
  return call(callee, args)
}

/** The result of a function that tells whether its argument at `position` is a `type`. */
export const predicate = (position: number, type: Expr): Expr => record([`#is${position}`], [type])
/** The type that a call's `result` vouches for, if the callee is a predicate. */
export const predicated = (result: Expr, position: number): Expr => member(result, `#is${position}`)

export function refine({ name, items }: Lookup, role: Role, file: SourceFile, resolver: Resolver): Value | undefined {
  const [subject, operand, key] = items as [Expr, Expr, Expr?]
  const value = resolver.evaluate(file, subject)
  if (items.length === 1) return calledThrough(subject, value)
  if (name === "#or") return resolver.find(file, isKnown(value) ? subject : operand, role)
  const other = resolver.evaluate(file, operand)
  if (!isKnown(other)) return value
  const options = optionsOf(value)
  const fits = (one: Value, type: Value): boolean => isSubtype(one, type, resolver, 0)
  if (name === "#narrow") return anyOf(optionsOf(other).flatMap((type) => narrowTo(type, options, fits)))
  if (options.length < 2) return value
  const keeping = (keep: (option: Value) => boolean): Value => {
    const kept = options.filter(keep)
    return kept.length > 0 ? anyOf(kept) : value
  }
  if (name === "#exclude") return keeping((option) => !optionsOf(other).some((type) => fits(option, type)))
  if (name === "#assign") return keeping((option) => optionsOf(other).some((given) => fits(given, option)))
  if (key?.k !== "builtin" || other.k !== "external") return value
  return keeping((option) => {
    const found = resolver.member(option, key.name, "value")
    const tags = found ? optionsOf(resolver.valueOf(found)) : []
    return name === "#match" ? tags.some((tag) => fits(tag, other)) : tags.length !== 1 || !fits(tags[0]!, other)
  })
}

export const optionsOf = (value: Value): Value[] => (value.k === "union" ? value.items : [value])
export const anyOf = (items: Value[]): Value => (items.length === 1 ? items[0]! : { k: "union", items })
export const isKnown = (value: Value): boolean => optionsOf(value).some(({ k }) => k !== "unknown")

function calledThrough(callee: Expr, value: Value): Value | undefined {
  const isNamed = (callee.k === "union" ? callee.items : [callee]).every(isAlias)
  if (value.k === "union") return isNamed ? candidatesIn(value.items) : undefined
  return isNamed || value.k !== "symbols" ? value : undefined
}

/** Functions of one name, on several receivers or defined in several branches, are all targets. Others are guesses. */
function candidatesIn(options: Value[]): Value | undefined {
  const symbols = options.flatMap((option) => (option.k === "symbols" ? option.symbols[0]! : []))
  if (symbols.length === options.length && new Set(symbols.map(({ decl }) => decl.name)).size === 1)
    return anyOf(options)
  const functions = [...new Set(symbols)].filter(({ decl }) => isCallableKind(decl.kind))
  return functions.length > 1 ? { k: "symbols", symbols: functions } : undefined
}

function narrowTo(type: Value, options: Value[], fits: (one: Value, type: Value) => boolean): Value[] {
  const fitting = options.filter((option) => fits(option, type))
  if (fitting.length > 0) return fitting
  // A type whose members are out of sight adds to what is known, and does not replace it.
  return type.k !== "instance" && options.length === 1 ? [options[0]!, type] : [type]
}

function isSubtype(value: Value, type: Value, resolver: Resolver, depth: number): boolean {
  if (value.k === "param") return isSubtype(value.bound, type, resolver, depth + 1)
  if (value.k === "external") return type.k === "external" && type.name === value.name
  if (value.k !== "instance" || depth > MAX_ANCESTRY) return false
  if (type.k === "instance" && type.type === value.type) return true
  return resolver.basesOf(value).some((base) => isSubtype(base, type, resolver, depth + 1))
}
