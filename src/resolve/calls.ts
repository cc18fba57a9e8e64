import { type Expr, isAlias, Op } from "../ir/expr"
import { isCallableKind, isTypeKind } from "../ir/facts"
import type { Evaluator } from "./evaluator"
import { infer } from "./generics"
import { ancestorsOf, ownMembers } from "./hierarchy"
import { type Arguments, argumentsFor, type Candidate, chooseOverloads, parameterAt } from "./overloads"
import { isPrelude } from "./prelude"
import type { Instance, Sym, Symbols, Value } from "./rules"
import { type FileScopes, scopesOf } from "./scopes"
import { classOf, substitute, typeArgsOf, UNKNOWN_VALUE, unionOf } from "./values"

export interface Callee {
  targets: Sym[]
  /** With no target, only "external" or "unresolved". */
  confidence: "certain" | "guess" | "external" | "unresolved"
  result(): Value
  /** What it expects at an argument's position. */
  parameter?(position: number): Value
}

const UNRESOLVED: Callee = { targets: [], confidence: "unresolved", result: () => UNKNOWN_VALUE }
const EXTERNAL: Callee = { ...UNRESOLVED, confidence: "external" }

export function resolveCall(evaluator: Evaluator, file: FileScopes, call: Expr & { k: "call" | "expected" }): Callee {
  let callee = evaluator.callees.get(call)
  if (!callee) {
    callee = calleeOf(evaluator, evaluator.find(file, call.of, "call"), {
      count: call.k === "expected" ? call.count : call.items.length,
      at: (position) => call.items[position] && evaluator.evaluate(file, call.items[position]),
    })
    evaluator.callees.set(call, callee)
  }
  return callee
}

export function resultOfCalling(evaluator: Evaluator, callee: Value, args: Value[]): Value {
  return calleeOf(evaluator, callee, { count: args.length, at: (position) => args[position] }).result()
}

export function expectedArgument(evaluator: Evaluator, file: FileScopes, call: Expr & { k: "expected" }): Value {
  return resolveCall(evaluator, file, call).parameter?.(call.items.length) ?? UNKNOWN_VALUE
}

function calleeOf(evaluator: Evaluator, callee: Value, args: Arguments): Callee {
  switch (callee.k) {
    case "external":
      return EXTERNAL
    case "function":
      return { ...UNRESOLVED, result: callee.result, parameter: (position) => callee.items[position] ?? UNKNOWN_VALUE }
    case "union":
      return anyOf(callee.items.map((item) => calleeOf(evaluator, item, args)))
    case "param": {
      const bound = calleeOf(evaluator, callee.bound, args)
      return callee.isClass ? { ...bound, result: () => evaluator.instanceOf(callee, []) } : bound
    }
    case "module":
    case "instance":
      return (
        evaluator.guarded(callee.k === "module" ? callee.file : callee.type, () =>
          calleeOf(evaluator, runBy(evaluator, callee), args),
        ) ?? UNRESOLVED
      )
    case "symbols":
      return declaredCallee(evaluator, callee, args)
    default:
      return UNRESOLVED
  }
}

/** What calling a module or an instance runs. */
function runBy(evaluator: Evaluator, callee: Value & { k: "module" | "instance" }): Value {
  if (callee.k === "module") return evaluator.member(callee, Op.whole, "call") ?? UNKNOWN_VALUE
  if (callee.basesOnly) return classOf(evaluator.basesOf(callee)[0]!)
  const { file, decl } = callee.type
  const run = evaluator.member(callee, file.rules.callMember ?? Op.call, "call")
  if (run && run.k !== "unknown") return run
  return decl.type ? substitute(evaluator.evaluate(file, decl.type), typeArgsOf(callee)) : UNKNOWN_VALUE
}

function anyOf(callees: Callee[]): Callee {
  const best = (["guess", "certain", "unresolved"] as const).find((level) =>
    callees.some(({ confidence }) => confidence === level),
  )
  return {
    targets: [...new Set(callees.flatMap(({ targets }) => targets))],
    confidence: best ?? (callees.length > 0 ? "external" : "unresolved"),
    result: () => unionOf(callees.map(({ result }) => result())),
    parameter: callees.find(({ parameter }) => parameter)?.parameter,
  }
}

function declaredCallee(evaluator: Evaluator, callee: Symbols, args: Arguments): Callee {
  const first = callee.symbols[0]!
  if (isCallableKind(first.decl.kind)) return functionCallee(evaluator, callee, args)
  if (isTypeKind(first.decl.kind)) return classCallee(evaluator, callee, args)
  // A variable: the function that it holds if that is known, else the variable itself.
  const value = evaluator.valueOf(callee)
  const held = evaluator.guarded(first.decl, () => calleeOf(evaluator, value, args)) ?? UNRESOLVED
  // Only a plain alias is seen through: `lazy_text = lazy(text)` keeps its own callers.
  const isComputed =
    held.targets.length > 0 && (value.k === "union" || (value.k === "symbols" && !isAlias(first.decl.type)))
  return held.confidence === "unresolved" || isComputed ? { ...held, ...aimedAt(evaluator, [first]) } : held
}

function aimedAt(evaluator: Evaluator, chosen: Sym[]): Pick<Callee, "targets" | "confidence"> {
  const { file } = chosen[0]!
  if (isPrelude(file)) return { targets: [], confidence: "external" }
  const { definitionsOf } = file.rules
  const declared = chosen.filter((symbol) => !isPrelude(symbol.file))
  const targets = definitionsOf
    ? [...new Set(declared.flatMap((symbol) => definitionsOf(symbol, evaluator)))]
    : declared
  return { targets, confidence: targets.length === 1 ? "certain" : targets.length > 0 ? "guess" : "unresolved" }
}

function functionCallee(evaluator: Evaluator, callee: Symbols, args: Arguments): Callee {
  const chosen = chooseOverloads(evaluator, callee, args)
  if (chosen.length === 0) return EXTERNAL
  const { file, decl } = chosen[0]!.symbol
  const { typeArgs, parameter } = specialise(evaluator, callee, chosen[0]!, args)
  return {
    ...aimedAt(
      evaluator,
      chosen.map(({ symbol }) => symbol),
    ),
    result: () => (decl.type ? substitute(evaluator.evaluate(file, decl.type), typeArgs()) : UNKNOWN_VALUE),
    parameter,
  }
}

/** Calling a class runs its constructor. Where it declares none, or several fit, the class itself is the target. */
function classCallee(evaluator: Evaluator, callee: Symbols, args: Arguments): Callee {
  const created = evaluator.instanceOf(callee, [])
  const asClass = { ...aimedAt(evaluator, [callee.symbols[0]!]), result: () => created }
  const constructors = created.k === "instance" ? nearestConstructors(evaluator, created) : undefined
  if (created.k !== "instance" || !constructors) return asClass
  const chosen = chooseOverloads(evaluator, constructors, args)
  const { typeArgs, parameter } = specialise(evaluator, constructors, chosen[0]!, args)
  if (constructors.receiver !== created) return { ...asClass, parameter }
  const aim = aimedAt(
    evaluator,
    chosen.map(({ symbol }) => symbol),
  )
  const result = (): Value => {
    const inferred = typeArgs()
    return { ...created, items: created.type.decl.typeParams?.map((name) => inferred.get(name)!) ?? [] }
  }
  return { ...(aim.confidence === "certain" ? aim : asClass), result, parameter }
}

function nearestConstructors(evaluator: Evaluator, created: Instance): Symbols | undefined {
  for (const { base } of ancestorsOf(evaluator, created)) {
    if (base.k !== "instance") continue
    const { file, index, decl } = base.type
    const inBody = scopesOf(file).constructorsOf(index)
    const symbols =
      inBody.length > 0
        ? inBody
        : ownMembers(evaluator, base.type, decl.name).filter((member) => member.decl.kind === "constructor")
    if (symbols.length > 0) return { k: "symbols", symbols, receiver: base, typeArgs: typeArgsOf(base) }
  }
  return undefined
}

/** A chosen function's type parameters, as written out at the call or else inferred from its arguments. */
function specialise(
  evaluator: Evaluator,
  callee: Symbols,
  { symbol, typeArgs: known }: Candidate,
  written: Arguments,
): { typeArgs(): Map<string, Value>; parameter(position: number): Value } {
  const args = argumentsFor(symbol, callee, written)
  const typeArgs = (): Map<string, Value> => {
    const inferred = new Map(known)
    for (const [at, name] of symbol.decl.typeParams?.entries() ?? [])
      inferred.set(name, callee.given?.[at] ?? UNKNOWN_VALUE)
    for (let position = 0; position < args.count && hasUnknown(inferred); position++)
      infer(evaluator, parameterAt(evaluator, symbol, position), args.at(position), inferred)
    return inferred
  }
  const skipped = args.count - written.count
  return {
    typeArgs,
    parameter: (position) => substitute(parameterAt(evaluator, symbol, position + skipped), typeArgs()),
  }
}

function hasUnknown(typeArgs: Map<string, Value>): boolean {
  for (const { k } of typeArgs.values()) if (k === "unknown") return true
  return false
}
