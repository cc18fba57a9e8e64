// Works out what a call runs and returns, whatever its callee is: a function, a class, a variable or an object.
import { type Expr, isAlias, Op, TRAILING, UNKNOWN } from "../ir/expr"
import { Flag, has, isCallableKind, isTypeKind } from "../ir/facts"
import { isNonEmpty, type NonEmpty } from "../platform/lists"
import type { Callee, Context } from "./context"
import { infer } from "./generics"
import { ancestorsOf, isStatic, ownMembers } from "./hierarchy"
import { type Arguments, argumentsFor, type Candidate, chooseOverloads, parameterAt } from "./overloads"
import { isPrelude } from "./prelude"
import { rulesOf, scopesOf } from "./scopes"
import {
  classOf,
  external,
  type Instance,
  type SourceFile,
  type Sym,
  type Symbols,
  substitute,
  symbolsOf,
  typeArgsOf,
  UNKNOWN_VALUE,
  unionOf,
  type Value,
} from "./values"

/** A name that may mean more declarations than this is left unresolved, so that edges grow in step with the source. */
export const MAX_GUESSES = 8

const UNRESOLVED: Callee = { targets: [], confidence: "unresolved", result: () => UNKNOWN_VALUE }
const EXTERNAL: Callee = { ...UNRESOLVED, confidence: "external" }

type Aim = Pick<Callee, "targets" | "confidence">

export function resolveCall(context: Context, file: SourceFile, call: Expr & { k: "call" | "expected" }): Callee {
  const known = context.memory.callees.get(call)
  if (known) return known
  const callee = calleeOf(context, context.find(file, call.of, "call"), {
    count: call.k === "expected" ? call.count : call.items.length,
    at: (position) => call.items[position] && context.evaluate(file, call.items[position]),
  })
  context.memory.callees.set(call, callee)
  return callee
}

export function resultOfCalling(context: Context, callee: Value, args: Value[]): Value {
  return calleeOf(context, callee, { count: args.length, at: (position) => args[position] }).result()
}

export function expectedArgument(context: Context, file: SourceFile, call: Expr & { k: "expected" }): Value {
  const placed = call.count === TRAILING ? placeTrailingClosure(context, file, call) : call
  return resolveCall(context, file, placed).parameter?.(placed.items.length) ?? UNKNOWN_VALUE
}

/** It goes last in the shortest overload that has room for it. */
function placeTrailingClosure(context: Context, file: SourceFile, call: Expr & { k: "expected" }): typeof call {
  const found = context.find(file, call.of, "call")
  const counts = found.k === "symbols" ? found.symbols.map(({ decl }) => decl.params?.length ?? 0) : []
  const roomy = counts.filter((count) => count > call.items.length)
  const count = roomy.length > 0 ? Math.min(...roomy) : call.items.length + 1
  const items = Array.from({ length: count - 1 }, (_, position) => call.items[position] ?? UNKNOWN)
  return { ...call, items, count }
}

/** What `name` in `callee(name = …)` names: a field that the argument fills, or else a parameter. */
export function findLabel(context: Context, callee: Value, name: string): Value {
  if (callee.k === "external") return external(name)
  if (callee.k === "union") return unionOf(callee.items.map((item) => findLabel(context, item, name)))
  if (callee.k !== "symbols") return UNKNOWN_VALUE
  const [first] = callee.symbols
  if (isPrelude(first.file)) return external(name)
  const holder = first.decl.kind === "constructor" ? context.parentOf(first) : undefined
  if (!holder && !isTypeKind(first.decl.kind)) return { k: "local" }
  const created = holder ? context.selfOf(holder) : context.instanceOf(callee)
  // PHP writes a field with a sigil, and its label without.
  const field = context.member(created, name, "value") ?? context.member(created, `$${name}`, "value")
  if (field?.k !== "symbols" || created.k !== "instance") return { k: "local" }
  if (has(field.symbols[0].decl, Flag.parameter)) return field
  // A constructor that is a library's, or takes any label, may well set the field.
  const constructors = nearestConstructors(context, created)?.symbols
  const isOpen = constructors?.some(({ decl }) => has(decl, Flag.variadic)) ?? true
  return isOpen ? { ...field, isGuess: true } : { k: "local" }
}

function calleeOf(context: Context, callee: Value, args: Arguments): Callee {
  switch (callee.k) {
    case "external":
      return EXTERNAL
    case "function":
      return { ...UNRESOLVED, result: callee.result, parameter: (position) => callee.items[position] ?? UNKNOWN_VALUE }
    case "union":
      return anyCallee(callee.items.map((item) => calleeOf(context, item, args)))
    case "param": {
      const bound = calleeOf(context, callee.bound, args)
      return callee.isClass ? { ...bound, result: () => context.instanceOf(callee) } : bound
    }
    case "module":
    case "instance": {
      const key = callee.k === "module" ? callee.file : callee.type
      return context.guarded(key, () => calleeOf(context, runBy(context, callee), args)) ?? UNRESOLVED
    }
    case "symbols": {
      const declared = declaredCallee(context, callee, args)
      return callee.isGuess && declared.confidence === "certain" ? { ...declared, confidence: "guess" } : declared
    }
    default:
      return UNRESOLVED
  }
}

/** What calling a module or an instance runs. */
function runBy(context: Context, callee: Value & { k: "module" | "instance" }): Value {
  if (callee.k === "module") return context.member(callee, Op.whole, "call") ?? UNKNOWN_VALUE
  if (callee.basesOnly) return classOf(context.basesOf(callee)[0])
  const run = context.member(callee, Op.call, "call")
  if (run && run.k !== "unknown") return run
  return substitute(context.evaluate(callee.type.file, callee.type.decl.type), typeArgsOf(callee))
}

function anyCallee(callees: Callee[]): Callee {
  const levels = ["guess", "certain", "unresolved", "external"] as const
  return {
    targets: [...new Set(callees.flatMap(({ targets }) => targets))],
    confidence: levels.find((level) => callees.some(({ confidence }) => confidence === level)) ?? "unresolved",
    result: () => unionOf(callees.map(({ result }) => result())),
    parameter: callees.find(({ parameter }) => parameter)?.parameter,
  }
}

function declaredCallee(context: Context, callee: Symbols, args: Arguments): Callee {
  const [first] = callee.symbols
  if (isCallableKind(first.decl.kind)) return functionCallee(context, callee, args)
  if (isTypeKind(first.decl.kind)) return classCallee(context, callee, args)
  // A variable: the function that it holds if that is known, else the variable itself.
  const value = context.valueOf(callee)
  const held = context.guarded(first.decl, () => calleeOf(context, value, args)) ?? UNRESOLVED
  // Only a plain alias is seen through: `lazy_text = lazy(text)` keeps its own callers.
  const isComputed = value.k === "union" || (value.k === "symbols" && !isAlias(first.decl.type))
  const isLibraryObject = value.k === "instance" && isPrelude(value.type.file)
  const isOwnTarget = held.confidence === "unresolved" || isLibraryObject || (isComputed && held.targets.length > 0)
  return isOwnTarget ? { ...held, ...aimedAt(context, [first]) } : held
}

function aimedAt(context: Context, chosen: NonEmpty<Sym>): Aim {
  if (isPrelude(chosen[0].file)) return { targets: [], confidence: "external" }
  const { definitionsOf, areVariants } = rulesOf(chosen[0].file)
  const declared = chosen.length === 1 ? chosen : chosen.filter(({ file }) => !isPrelude(file))
  const targets = definitionsOf ? [...new Set(declared.flatMap((one) => definitionsOf(one, context)))] : declared
  if (targets.length === 0 || targets.length > MAX_GUESSES) return { targets: [], confidence: "unresolved" }
  return { targets, confidence: targets.length === 1 || areVariants?.(targets) ? "certain" : "guess" }
}

function aimedAtCandidates(context: Context, [first, ...rest]: NonEmpty<Candidate>): Aim {
  return aimedAt(context, [first.symbol, ...rest.map(({ symbol }) => symbol)])
}

function functionCallee(context: Context, callee: Symbols, args: Arguments): Callee {
  const chosen = chooseOverloads(context, callee, args)
  if (!chosen) return UNRESOLVED
  if (!isNonEmpty(chosen)) return EXTERNAL
  const { file, decl } = chosen[0].symbol
  const { typeArgs, parameter } = specialise(context, callee, chosen[0], args)
  const { targets, confidence } = aimedAtCandidates(context, chosen)
  const result = (): Value => (decl.type ? substitute(context.evaluate(file, decl.type), typeArgs()) : UNKNOWN_VALUE)
  return { targets, confidence, result, parameter }
}

/** Calling a class runs its constructor. Where it declares none, or several fit, the class itself is the target. */
function classCallee(context: Context, callee: Symbols, args: Arguments): Callee {
  const created = context.instanceOf(callee)
  const asClass = { ...aimedAt(context, [callee.symbols[0]]), result: () => created }
  if (created.k !== "instance") return asClass
  const constructors = nearestConstructors(context, created)
  const chosen = constructors && chooseOverloads(context, constructors, args)
  if (!chosen || !isNonEmpty(chosen)) return asClass
  const { typeArgs, parameter } = specialise(context, constructors, chosen[0], args)
  if (constructors.receiver !== created) return { ...asClass, parameter }
  const aim = aimedAtCandidates(context, chosen)
  const result = (): Value => {
    const inferred = typeArgs()
    return { ...created, items: created.type.decl.typeParams?.map((name) => inferred.get(name) ?? UNKNOWN_VALUE) ?? [] }
  }
  return { ...(aim.confidence === "certain" ? aim : asClass), result, parameter }
}

function nearestConstructors(context: Context, created: Instance): Symbols | undefined {
  for (const { base } of ancestorsOf(context, created)) {
    if (base.k !== "instance") continue
    const { file, index, decl } = base.type
    // A static one is called by a name of its own, or by the runtime.
    const inBody = scopesOf(file)
      .constructorsOf(index)
      .filter((one) => !isStatic(one))
    const named = (): Sym[] =>
      ownMembers(context, base.type, decl.name).filter(({ decl }) => decl.kind === "constructor")
    const found = symbolsOf(inBody.length > 0 ? inBody : named(), base, typeArgsOf(base))
    if (found) return found
  }
  return undefined
}

interface Specialised {
  typeArgs(): Map<string, Value>
  parameter(position: number): Value
}

/** A chosen function's type parameters, as written out at the call or else inferred from its arguments. */
function specialise(context: Context, callee: Symbols, candidate: Candidate, written: Arguments): Specialised {
  const { symbol } = candidate
  const args = argumentsFor(symbol, callee, written)
  const typeArgs = (): Map<string, Value> => {
    const inferred = new Map(candidate.typeArgs)
    for (const [at, name] of symbol.decl.typeParams?.entries() ?? []) {
      inferred.set(name, callee.given?.[at] ?? UNKNOWN_VALUE)
    }
    for (let position = 0; position < args.count && hasUnknown(inferred); position++) {
      infer(context, parameterAt(context, symbol, position), args.at(position), inferred)
    }
    return inferred
  }
  const skipped = args.count - written.count
  return { typeArgs, parameter: (position) => substitute(parameterAt(context, symbol, position + skipped), typeArgs()) }
}

function hasUnknown(typeArgs: Map<string, Value>): boolean {
  for (const { k } of typeArgs.values()) if (k === "unknown") return true
  return false
}
