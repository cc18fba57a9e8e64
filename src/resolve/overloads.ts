import { Flag, isCallableKind, isTypeKind } from "../ir/facts"
import { preferring } from "../platform/lists"
import type { Evaluator } from "./evaluator"
import { isNothing, memberTypeArgs, signatureOf, takesReceiver } from "./generics"
import { ancestorsOf, isLibraryType, ownMembers } from "./hierarchy"
import { isPrelude } from "./prelude"
import { Fit, type Rules, type Sym, type Symbols, type TypeArgs, type Value } from "./rules"
import { substitute, UNKNOWN_VALUE } from "./values"

export interface Arguments {
  count: number
  at(position: number): Value | undefined
}

export interface Candidate {
  symbol: Sym
  typeArgs: TypeArgs | undefined
  /** How far up the receiver's bases it is declared. */
  distance: number
}

/** Spreading arguments over a variadic parameter comes after every other way to fit. */
const VARIADIC_COST = 1000

/** The functions that a call may mean, best first; none if it must be one that a library's base declares. */
export function chooseOverloads(evaluator: Evaluator, callee: Symbols, args: Arguments): Candidate[] {
  const own = callee.symbols.map((symbol) => ({ symbol, typeArgs: callee.typeArgs, distance: 0 }))
  const { file } = callee.symbols[0]!
  if (!file.rules.overloads && !isPrelude(file)) return preferring(own, isDefined)
  const { inherited, isOpen } = inheritedOverloads(evaluator, callee)
  const all = [...own, ...inherited]
  const callable = all.filter(({ symbol }) => takesCount(symbol, argumentsFor(symbol, callee, args).count))
  if (callable.length === 0) return isOpen || isUniversal(evaluator, callee) ? [] : preferring(own, isDefined)
  // Only a language that knows its conversions can rule out the last overload in sight.
  const mayBeLibrary = isOpen && file.rules.fit !== undefined && !isPrelude(file)
  if (callable.length === 1 && !mayBeLibrary) return callable
  const costs = callable.map((candidate) => costOf(evaluator, candidate, argumentsFor(candidate.symbol, callee, args)))
  const least = Math.min(...costs)
  if (least === Fit.never && mayBeLibrary) return []
  const best = callable.filter((_, at) => costs[at] === least)
  const visible = best.filter((one) => !best.some((other) => hides(evaluator, other, one)))
  const isOnType = callee.receiver?.k === "symbols"
  return preferring(visible, ({ symbol }) => !isOnType || symbol.decl.flags & Flag.static)
}

const isDefined = ({ symbol }: Candidate): boolean => !(symbol.decl.flags & Flag.abstract)

/** The arguments as a function's parameters see them: after the receiver, where it takes that as the first. */
export function argumentsFor(symbol: Sym, { receiver }: Symbols, args: Arguments): Arguments {
  if (!takesReceiver(symbol, receiver)) return args
  return { count: args.count + 1, at: (position) => (position === 0 ? receiver : args.at(position - 1)) }
}

/** The declared type of the parameter that takes the argument at `position`. */
export function parameterAt(evaluator: Evaluator, { file, decl: { params, flags } }: Sym, position: number): Value {
  const param = params?.[flags & Flag.variadic ? Math.min(position, params.length - 1) : position]
  return param ? evaluator.evaluate(file, param) : UNKNOWN_VALUE
}

function takesCount({ decl: { params, required, flags } }: Sym, count: number): boolean {
  if (!params) return true
  const isVariadic = Boolean(flags & Flag.variadic)
  return count >= (required ?? params.length - Number(isVariadic)) && (count <= params.length || isVariadic)
}

function inheritedOverloads(
  evaluator: Evaluator,
  { symbols, receiver }: Symbols,
): { inherited: Candidate[]; isOpen: boolean } {
  const { name, kind } = symbols[0]!.decl
  const inherited: Candidate[] = []
  if (!receiver || kind === "constructor") return { inherited, isOpen: false }
  const self = receiver.k === "symbols" ? evaluator.instanceOf(receiver, []) : receiver
  const ancestors = ancestorsOf(evaluator, self)
  const seen = new Set(symbols)
  for (const { base, distance } of ancestors.slice(1)) {
    if (base.k !== "instance") continue
    for (const symbol of ownMembers(evaluator, base.type, name)) {
      if (seen.has(symbol) || !isCallableKind(symbol.decl.kind)) continue
      seen.add(symbol)
      inherited.push({ symbol, typeArgs: memberTypeArgs(evaluator, base, symbol, self), distance })
    }
  }
  return { inherited, isOpen: ancestors.some(({ base }) => isLibraryType(base)) }
}

/** Whether the language gives every value a member of this name, as Java does `toString`. */
function isUniversal(evaluator: Evaluator, { symbols: [first], receiver }: Symbols): boolean {
  const found =
    receiver && first!.file.rules.missingMember?.(receiver, first!.decl.name, evaluator, evaluator.file, "call")
  return found?.k === "symbols" && isPrelude(found.symbols[0]!.file)
}

function hides(evaluator: Evaluator, nearer: Candidate, further: Candidate): boolean {
  if (isPrelude(further.symbol.file)) return nearer.distance < further.distance
  const isNearer =
    nearer.distance === further.distance ? isDefined(nearer) && !isDefined(further) : nearer.distance < further.distance
  return isNearer && haveSameParameters(evaluator, nearer.symbol, further.symbol)
}

/** Whether one could override the other. A type parameter, or an unknown type, matches any. */
export function haveSameParameters(evaluator: Evaluator, one: Sym, other: Sym): boolean {
  const [params, others] = [one.decl.params, other.decl.params]
  if (!params || !others) return true
  return (
    params.length === others.length &&
    params.every((_, at) => mayBeSame(parameterAt(evaluator, one, at), parameterAt(evaluator, other, at)))
  )
}

export function mayBeSame(one: Value, other: Value): boolean {
  if ([one, other].some(({ k }) => k === "unknown" || k === "param")) return true
  if (one.k === "tuple" && other.k === "tuple")
    return one.items.length === other.items.length && one.items.every((item, at) => mayBeSame(item, other.items[at]!))
  if (one.k === "instance" && other.k === "instance") return one.type === other.type
  return one.k === "external" && other.k === "external" ? one.name === other.name : one.k === other.k
}

function costOf(evaluator: Evaluator, { symbol, typeArgs }: Candidate, args: Arguments): number {
  const isVariadic = symbol.decl.flags & Flag.variadic
  let cost = isVariadic ? VARIADIC_COST : 0
  for (let position = 0; position < args.count && cost < Fit.never; position++) {
    const param = substitute(parameterAt(evaluator, symbol, position), typeArgs)
    const fit = fitOf(evaluator, symbol.file.rules, param, args.at(position) ?? UNKNOWN_VALUE)
    // The last argument may be the whole array.
    const mayBeArray = isVariadic && position === args.count - 1 && args.count === symbol.decl.params?.length
    cost += mayBeArray ? Math.min(fit, Fit.anything) : fit
  }
  return cost
}

function fitOf(evaluator: Evaluator, rules: Rules, param: Value, argument: Value): number {
  if (argument.k === "unknown") return Fit.exact // it tells no overload from another
  if (param.k === "unknown") return Fit.anything
  const ruled = rules.fit?.(param, argument, evaluator)
  if (ruled !== undefined) return ruled
  if (isNothing(argument)) return Fit.exact
  if (argument.k === "union") return Math.min(...argument.items.map((item) => fitOf(evaluator, rules, param, item)))
  if (param.k === "union") return Math.min(...param.items.map((item) => fitOf(evaluator, rules, item, argument)))
  if (param.k === "param") {
    if (argument.k === "param" && argument.name === param.name) return Fit.exact
    return param.bound.k === "unknown" ? Fit.anything - 1 : fitOf(evaluator, rules, param.bound, argument) + 1
  }
  if (argument.k === "param")
    return argument.bound.k === "unknown" ? Fit.anything + 1 : fitOf(evaluator, rules, param, argument.bound)
  if (argument.k === "function" || argument.k === "symbols") return functionFit(evaluator, param, argument)
  if (param.k === "instance" || param.k === "external") return subtypeFit(evaluator, param, argument)
  return param.k === argument.k ? Fit.exact : Fit.anything
}

function functionFit(evaluator: Evaluator, param: Value, argument: Value & { k: "function" | "symbols" }): number {
  if (argument.k === "symbols" && isTypeKind(argument.symbols[0]!.decl.kind)) return Fit.possible
  const wanted = signatureOf(evaluator, param)
  if (!wanted) return isLibraryType(param) ? Fit.anything : Fit.never
  return argument.k === "symbols" || wanted.items.length === argument.items.length ? Fit.exact : Fit.possible
}

function subtypeFit(evaluator: Evaluator, param: Value, argument: Value): number {
  if (argument.k !== "instance" && argument.k !== "external") return Fit.anything
  const ancestors = ancestorsOf(evaluator, argument)
  const match = ancestors.find(({ base }) => base.k === param.k && mayBeSame(base, param))
  if (match) return match.distance
  // A library's own hierarchy is out of sight, but none of its types extends one of the project's.
  const isOpen = ancestors.some(({ base }) => base.k === "unknown" || (isLibraryType(base) && isLibraryType(param)))
  return isOpen ? Fit.possible : Fit.never
}
