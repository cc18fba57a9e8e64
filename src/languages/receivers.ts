import { type Expr, expected, UNKNOWN } from "../ir/expr"
import type { Resolver, Role, SourceFile, Sym, Symbols, Value } from "./legacy-rules"

/*
 * What Kotlin and Swift have in common: extensions, trailing closures, and a search that passes over a member
 * which does not fit the call.
 */

export type Fits = (symbol: Sym) => boolean

const MAX_ANCESTORS = 64

/** Those of the declarations in `found` that fit, if any do. */
export function fitting(found: Value | undefined, fits: Fits): Symbols | undefined {
  const symbols = found?.k === "symbols" ? found.symbols.filter(fits) : []
  return symbols.length > 0 ? { ...(found as Symbols), symbols } : undefined
}

/** A value, then each type that it extends or is bounded by, nearest first. A type stands for its instances. */
export function lineage(value: Value, resolver: Resolver): Value[] {
  const line = [value.k === "symbols" ? resolver.instanceOf(value, []) : value]
  for (let at = 0; at < line.length && at < MAX_ANCESTORS; at++) {
    const one = line[at]!
    line.push(...(one.k === "param" ? [one.bound] : one.k === "union" ? one.items : resolver.basesOf(one)))
  }
  return line
}

export function fittingMember(
  of: Value,
  name: string,
  role: Role,
  fits: Fits,
  resolver: Resolver,
): Symbols | undefined {
  const nearest = resolver.member(of, name, role)
  if (nearest?.k !== "symbols" && nearest?.k !== "union") return undefined
  const direct = fitting(nearest, fits)
  if (direct) return direct
  for (const ancestor of lineage(of, resolver).slice(1)) {
    const found = fitting(resolver.member(ancestor, name, role), fits)
    if (found) return withSelf(found, of)
  }
  return undefined
}

export function withSelf(found: Symbols, receiver: Value): Symbols {
  return { ...found, typeArgs: new Map(found.typeArgs).set("Self", receiver) }
}

/** The last part of the name of a type from outside the project, or of a type of the prelude or project. */
export function typeName(value: Value): string | undefined {
  if (value.k === "instance") return value.type.decl.name
  return value.k === "external" ? value.name.slice(value.name.lastIndexOf(".") + 1) : undefined
}

/** What a call expects of a trailing closure, which fills the last parameter however many defaults come before it. */
export function trailingParameter([callee, ...args]: Expr[], file: SourceFile, resolver: Resolver): Value {
  const found = resolver.find(file, callee!, "call")
  const counts = found.k === "symbols" ? found.symbols.map(({ decl }) => decl.params?.length ?? 0) : []
  const roomy = counts.filter((count) => count > args.length)
  const count = roomy.length > 0 ? Math.min(...roomy) : args.length + 1
  const before = Array.from({ length: count - 1 }, (_, position) => args[position] ?? UNKNOWN)
  return resolver.evaluate(file, expected(callee!, before, count))
}
