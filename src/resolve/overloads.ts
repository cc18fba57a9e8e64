// Chooses among functions of one name: by the number of arguments, then by how well their types fit.
import { Flag, has, isCallableKind } from "../ir/facts"
import { preferring } from "../platform/lists"
import { MANY } from "./choice"
import type { Context, OverloadIndex } from "./context"
import { fitOf, mayBeSame } from "./fit"
import { memberTypeArgs, takesReceiver } from "./generics"
import { ancestorsOf, isLibraryType, isStatic, ownMembers } from "./hierarchy"
import { isPrelude } from "./prelude"
import { Fit } from "./rules"
import { rulesOf } from "./scopes"
import { type Sym, type Symbols, substitute, symbolIn, type TypeArgs, UNKNOWN_VALUE, type Value } from "./values"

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
/** A call that may mean more functions than this is left unresolved, so that it does not pay for them all. */
const MAX_CANDIDATES = 256

/**
 * The functions that a call may mean, best first. None, if it must be one that a library's base declares;
 * undefined, if there are too many to tell.
 */
export function chooseOverloads(context: Context, callee: Symbols, args: Arguments): Candidate[] | undefined {
  const [first] = callee.symbols
  const isOverloaded = has(first.decl, Flag.overloaded) || isPrelude(first.file)
  const symbols = isOverloaded ? byFirstArgument(context, callee.symbols, args) : callee.symbols
  if (symbols.length > MAX_CANDIDATES) return undefined
  const own = symbols.map((symbol) => ({ symbol, typeArgs: callee.typeArgs, distance: 0 }))
  if (!isOverloaded) return preferring(own, isDefined)

  const { inherited, isOpen } = inheritedOverloads(context, callee)
  const callable = [...own, ...inherited].filter(({ symbol }) =>
    takesCount(symbol, argumentsFor(symbol, callee, args).count),
  )
  if (callable.length === 0) return isOpen || isUniversal(context, callee) ? [] : preferring(own, isDefined)
  // Only a language that knows its conversions can rule out the last overload in sight.
  const mayBeLibrary = isOpen && rulesOf(first.file).fit !== undefined && !isPrelude(first.file)
  if (callable.length === 1 && !mayBeLibrary) return callable

  const costs = callable.map((candidate) => costOf(context, candidate, argumentsFor(candidate.symbol, callee, args)))
  const least = Math.min(...costs)
  if (least === Fit.never && mayBeLibrary) return []
  const best = callable.filter((_, at) => costs[at] === least)
  const preferred = best.length > 1 ? breakTie(context, best, callee, args) : best
  const visible = preferred.filter((one) => !preferred.some((other) => hides(context, other, one)))
  return callee.receiver?.k === "symbols" ? preferring(visible, ({ symbol }) => isStatic(symbol)) : visible
}

function breakTie(context: Context, tied: Candidate[], callee: Symbols, written: Arguments): Candidate[] {
  const argumentsOf = (overload: Sym): Value[] => {
    const { count, at } = argumentsFor(overload, callee, written)
    return Array.from({ length: count }, (_, position) => at(position) ?? UNKNOWN_VALUE)
  }
  const symbols = tied.map(({ symbol }) => symbol)
  const preferred = rulesOf(callee.symbols[0].file).prefer?.(symbols, callee, argumentsOf, context)
  return preferred ? tied.filter(({ symbol }) => preferred.includes(symbol)) : tied
}

const isDefined = ({ symbol }: Candidate): boolean => !has(symbol.decl, Flag.abstract)

/** Of very many overloads, as a visitor has, those that take the first argument's class, and those that may. */
function byFirstArgument(context: Context, symbols: Sym[], args: Arguments): Sym[] {
  const argument = symbols.length >= MANY ? args.at(0) : undefined
  const given = argument?.k === "symbols" ? context.instanceOf(argument) : argument
  if (given?.k !== "instance") return symbols
  const { byType, rest } = context.memory.overloads.getOrInsertComputed(symbols, () => indexOf(context, symbols))
  const taking = ancestorsOf(context, given).flatMap(
    ({ base }) => (base.k === "instance" && byType.get(base.type)) || [],
  )
  return taking.length > 0 ? [...new Set(taking), ...rest] : symbols
}

function indexOf(context: Context, symbols: Sym[]): OverloadIndex {
  const index: OverloadIndex = { byType: new Map(), rest: [] }
  for (const symbol of symbols) {
    const param = has(symbol.decl, Flag.explicitSelf) ? UNKNOWN_VALUE : parameterAt(context, symbol, 0)
    if (param.k === "instance") index.byType.getOrInsertComputed(param.type, () => []).push(symbol)
    else index.rest.push(symbol)
  }
  return index
}

/** The arguments as a function's parameters see them: after the receiver, where it takes that as the first. */
export function argumentsFor(symbol: Sym, { receiver }: Symbols, args: Arguments): Arguments {
  if (!takesReceiver(symbol, receiver)) return args
  return { count: args.count + 1, at: (position) => (position === 0 ? receiver : args.at(position - 1)) }
}

/** The declared type of the parameter that takes the argument at `position`. */
export function parameterAt(context: Context, { file, decl }: Sym, position: number): Value {
  const { params = [] } = decl
  return context.evaluate(file, params[has(decl, Flag.variadic) ? Math.min(position, params.length - 1) : position])
}

export function takesCount({ decl }: Sym, count: number): boolean {
  const { params, required } = decl
  if (!params) return true
  const isVariadic = has(decl, Flag.variadic)
  return count >= (required ?? params.length - Number(isVariadic)) && (count <= params.length || isVariadic)
}

/** `isOpen` tells that a library's base may have more. */
function inheritedOverloads(context: Context, callee: Symbols): { inherited: Candidate[]; isOpen: boolean } {
  const { symbols, receiver } = callee
  const { name, kind } = symbols[0].decl
  const inherited: Candidate[] = []
  const hidesBases = rulesOf(symbols[0].file).inheritsOverloads?.(symbols[0], context) === false
  if (!receiver || kind === "constructor" || hidesBases) return { inherited, isOpen: false }
  const self = receiver.k === "symbols" ? context.instanceOf(receiver) : receiver
  const ancestors = ancestorsOf(context, self)
  for (const { base, distance } of ancestors.slice(1)) {
    if (base.k !== "instance") continue
    const members = ownMembers(context, base.type, name)
    if (members.length > MAX_CANDIDATES) continue
    for (const symbol of members) {
      const isNew = !symbols.includes(symbol) && !inherited.some((known) => known.symbol === symbol)
      if (!isNew || !isCallableKind(symbol.decl.kind)) continue
      inherited.push({ symbol, typeArgs: memberTypeArgs(context, base, symbol, self), distance })
    }
  }
  return { inherited, isOpen: ancestors.some(({ base }) => isLibraryType(base)) }
}

/** Whether the language gives every value a member of this name, as Java does `toString`. */
function isUniversal(context: Context, { symbols: [first], receiver }: Symbols): boolean {
  const site = { resolver: context, from: context.file, scope: -1, role: "call" } as const
  const found = symbolIn(receiver && rulesOf(first.file).findMember?.(receiver, first.decl.name, site))
  return found !== undefined && isPrelude(found.file)
}

function hides(context: Context, nearer: Candidate, further: Candidate): boolean {
  if (isPrelude(further.symbol.file)) return nearer.distance < further.distance
  const isBodyOfPrototype = nearer.distance === further.distance && isDefined(nearer) && !isDefined(further)
  const isNearer = isBodyOfPrototype || nearer.distance < further.distance
  return isNearer && haveSameParameters(context, nearer.symbol, further.symbol)
}

/** Whether one could override the other. */
export function haveSameParameters(context: Context, one: Sym, other: Sym): boolean {
  const { params } = one.decl
  if (!params || !other.decl.params) return true
  const isSame = (at: number): boolean => mayBeSame(parameterAt(context, one, at), parameterAt(context, other, at))
  return params.length === other.decl.params.length && params.every((_, at) => isSame(at))
}

/** The member that `method` overrides among the namesakes of one base. */
export function overriddenAmong(context: Context, method: Sym, members: Sym[]): Sym | undefined {
  const callable = (member: Sym): boolean => isCallableKind(member.decl.kind)
  if (!has(method.decl, Flag.overloaded)) return members.find(callable)
  const args: Arguments = { count: 1, at: () => parameterAt(context, method, 0) }
  const near = byFirstArgument(context, members, args)
  return near.find((member) => callable(member) && haveSameParameters(context, method, member))
}

function costOf(context: Context, { symbol, typeArgs }: Candidate, args: Arguments): number {
  const isVariadic = has(symbol.decl, Flag.variadic)
  let cost = isVariadic ? VARIADIC_COST : 0
  for (let position = 0; position < args.count && cost < Fit.never; position++) {
    const param = substitute(parameterAt(context, symbol, position), typeArgs)
    const fit = fitOf(context, rulesOf(symbol.file), param, args.at(position) ?? UNKNOWN_VALUE)
    // The last argument may be the whole array.
    const mayBeArray = isVariadic && position === args.count - 1 && args.count === symbol.decl.params?.length
    cost += mayBeArray ? Math.min(fit, Fit.anything) : fit
  }
  return cost
}
