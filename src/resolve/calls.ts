import { type Expr, Op } from "../languages/expr"
import { Flag, isCallableKind, isTypeKind } from "../languages/facts"
import type { Sym, Value } from "../languages/rules"
import type { Evaluator } from "./evaluator"
import { isPrelude } from "./prelude"
import type { FileScopes } from "./scopes"
import { substitute, UNKNOWN_VALUE, unionOf } from "./values"

export interface Callee {
  targets: Sym[]
  /** With no target, only "external" or "unresolved". */
  confidence: "certain" | "guess" | "external" | "unresolved"
  result(): Value
  /** What it expects at an argument's position. */
  parameter?(position: number): Value
}

interface Arguments {
  count: number
  at(position: number): Value | undefined
}

type Symbols = Value & { k: "symbols" }

const UNRESOLVED: Callee = { targets: [], confidence: "unresolved", result: () => UNKNOWN_VALUE }
const EXTERNAL: Callee = { ...UNRESOLVED, confidence: "external" }

export function resolveCall(
  evaluator: Evaluator,
  file: FileScopes,
  call: { of: Expr; items: Expr[]; count?: number },
): Callee {
  const args: Arguments = {
    count: call.count ?? call.items.length,
    at: (position) => call.items[position] && evaluator.evaluate(file, call.items[position]),
  }
  return calleeOf(evaluator, evaluator.find(file, call.of, "call"), args)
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
    case "module":
    case "instance": {
      const rules = (callee.k === "module" ? callee.file : callee.type.file).rules
      const run = evaluator.member(callee, callee.k === "module" ? Op.whole : (rules.callMember ?? Op.call), "call")
      return (run && evaluator.guarded(callee, () => calleeOf(evaluator, run, args))) ?? UNRESOLVED
    }
    case "symbols":
      return declaredCallee(evaluator, callee, args)
    default:
      return UNRESOLVED
  }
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
  if (isTypeKind(first.decl.kind)) return { ...aimedAt([first]), result: () => evaluator.instanceOf(callee, []) }
  // A variable: the function that it holds if that is known, else the variable itself.
  const held = evaluator.guarded(first.decl, () => calleeOf(evaluator, evaluator.valueOf(callee), args)) ?? UNRESOLVED
  return held.confidence === "unresolved" ? { ...held, ...aimedAt([first]) } : held
}

function aimedAt(targets: Sym[]): Pick<Callee, "targets" | "confidence"> {
  if (isPrelude(targets[0]!.file)) return { targets: [], confidence: "external" }
  return { targets, confidence: targets.length === 1 ? "certain" : "guess" }
}

function functionCallee(evaluator: Evaluator, callee: Symbols, args: Arguments): Callee {
  const targets = chooseOverloads(callee.symbols, args)
  const { file, decl } = targets[0]!
  const declared = (expr: Expr | undefined): Value => (expr ? evaluator.evaluate(file, expr) : UNKNOWN_VALUE)
  const specialised = (expr: Expr | undefined): Value => {
    if (!decl.typeParams) return substitute(declared(expr), callee.typeArgs)
    const inferred = new Map(decl.typeParams.map((name) => [name, UNKNOWN_VALUE]))
    for (const [position, param] of decl.params?.entries() ?? []) infer(declared(param), args.at(position), inferred)
    return substitute(declared(expr), new Map([...(callee.typeArgs ?? []), ...inferred]))
  }
  return {
    ...aimedAt(targets),
    result: () => specialised(decl.type),
    parameter: (position) => specialised(decl.params?.[position]),
  }
}

function chooseOverloads(candidates: Sym[], args: Arguments): Sym[] {
  if (candidates.length === 1) return candidates
  const fitting = candidates.filter(({ file, decl: { params, required, flags } }) => {
    if (!file.rules.overloads || !params) return true
    return args.count >= (required ?? params.length) && (args.count <= params.length || flags & Flag.variadic)
  })
  const defined = fitting.filter(({ decl }) => !(decl.flags & Flag.abstract))
  return [defined, fitting, candidates].find((symbols) => symbols.length > 0)!
}

/** Fills in the type parameters that stand in `pattern` from what stands at their places in `actual`. */
function infer(pattern: Value, actual: Value | undefined, inferred: Map<string, Value>): void {
  if (!actual) return
  if (pattern.k === "param" && inferred.get(pattern.name)?.k === "unknown") inferred.set(pattern.name, actual)
  else if (pattern.k === "function" && actual.k === "function") infer(pattern.result(), actual.result(), inferred)
  else if (pattern.k === "instance" && actual.k === "instance" && pattern.type === actual.type) {
    for (const [position, item] of pattern.items.entries()) infer(item, actual.items[position], inferred)
  }
}
