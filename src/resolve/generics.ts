import { Op } from "../ir/expr"
import { Flag, isCallableKind, isTypeKind } from "../ir/facts"
import { resultOfCalling } from "./calls"
import type { Evaluator } from "./evaluator"
import { ancestorsOf, ownerOf } from "./hierarchy"
import type { Instance, Sym, Symbols, TypeArgs, Value } from "./rules"
import { substitute, typeArgsOf, UNKNOWN_VALUE } from "./values"

type Signature = Value & { k: "function" }

/** Types that mention themselves, as a callback that returns its own type does, end here. */
const MAX_INFERENCE_DEPTH = 6

/** Fills in the unknown type parameters that stand in `pattern` from what stands at their places in `actual`. */
export function infer(
  evaluator: Evaluator,
  pattern: Value,
  actual: Value | undefined,
  inferred: Map<string, Value>,
  depth = 0,
): void {
  if (!actual || actual.k === "unknown" || depth > MAX_INFERENCE_DEPTH) return
  const inner = (part: Value, given: Value | undefined): void => infer(evaluator, part, given, inferred, depth + 1)
  if (pattern.k === "param") {
    if (inferred.get(pattern.name)?.k !== "unknown" || isNothing(actual)) return
    inferred.set(pattern.name, pattern.isClass ? evaluator.instanceOf(actual, []) : actual)
    if (!pattern.isClass) inner(pattern.bound, actual)
  } else if (pattern.k === "union") {
    // In `T | Promise<T>`, the bare parameter gets only what the others leave.
    for (const item of pattern.items) if (item.k !== "param") inner(item, actual)
    for (const item of pattern.items) if (item.k === "param") inner(item, actual)
  } else if (actual.k === "union") {
    for (const item of actual.items) inner(pattern, item)
  } else if (actual.k === "param") {
    inner(pattern, actual.bound)
  } else if (pattern.k === "function" || actual.k === "function" || actual.k === "symbols") {
    const wanted = signatureOf(evaluator, pattern)
    if (wanted)
      inner(
        wanted.result(),
        resultOfCalling(
          evaluator,
          actual,
          wanted.items.map((item) => substitute(item, inferred)),
        ),
      )
  } else if (pattern.k === "tuple" && actual.k === "tuple") {
    for (const [position, item] of pattern.items.entries()) inner(item, actual.items[position])
  } else if (pattern.k === "instance" && pattern.items.length > 0) {
    const items = itemsAs(evaluator, actual, pattern.type)
    for (const [position, item] of pattern.items.entries()) inner(item, items[position])
  }
}

export const isNothing = (value: Value): boolean => value.k === "union" && value.items.length === 0

/** A value's type arguments as a `type`. Whatever has elements will do for an iterable. */
function itemsAs(evaluator: Evaluator, value: Value, type: Sym): (Value | undefined)[] {
  for (const { base } of ancestorsOf(evaluator, value))
    if (base.k === "instance" && base.type === type) return base.items
  const isIterable =
    type.decl.typeParams?.length === 1 && evaluator.declaredIn(type.file, type.index, Op.element).length > 0
  const element = isIterable ? evaluator.member(value, Op.element, "value") : undefined
  return element ? [evaluator.valueOf(element)] : []
}

/** What the type parameters in a member's declaration stand for. One declared outside its type may name them anew. */
export function memberTypeArgs(evaluator: Evaluator, holder: Instance, member: Sym, receiver: Value): TypeArgs {
  const typeArgs = typeArgsOf(holder)
  const owner = holder.type.decl.typeParams && ownerOf(evaluator, member)
  if (owner?.k === "instance") {
    for (const [position, item] of owner.items.entries())
      if (item.k === "param") typeArgs.set(item.name, holder.items[position] ?? UNKNOWN_VALUE)
  }
  return typeArgs.set(
    "Self",
    receiver.k === "instance" && receiver.basesOnly ? { ...receiver, basesOnly: false } : receiver,
  )
}

/** The function that a value of this type is, or that may stand in for one. */
export function signatureOf(evaluator: Evaluator, value: Value): Signature | undefined {
  switch (value.k) {
    case "function":
      return value
    case "param":
      return signatureOf(evaluator, value.bound)
    case "union":
      return value.items.map((item) => signatureOf(evaluator, item)).find(Boolean)
    case "symbols":
      return declaredSignature(evaluator, value)
    case "instance":
      return evaluator.guarded(value.type.decl, () => {
        const { file, decl } = value.type
        const name = file.rules.functionalInterfaces ? onlyAbstractMethod(evaluator, value) : undefined
        const run = evaluator.member(value, name ?? file.rules.callMember ?? Op.call, "call")
        if (run) return signatureOf(evaluator, evaluator.valueOf(run))
        return decl.type && signatureOf(evaluator, substitute(evaluator.evaluate(file, decl.type), typeArgsOf(value)))
      })
    default:
      return undefined
  }
}

function declaredSignature(evaluator: Evaluator, { symbols, typeArgs, receiver }: Symbols): Signature | undefined {
  const { file, decl } = symbols[0]!
  if (!isCallableKind(decl.kind)) return undefined
  const params = (decl.params ?? []).slice(takesReceiver(symbols[0]!, receiver) ? 1 : 0)
  return {
    k: "function",
    items: params.map((param) => substitute(evaluator.evaluate(file, param), typeArgs)),
    result: () => (decl.type ? substitute(evaluator.evaluate(file, decl.type), typeArgs) : UNKNOWN_VALUE),
  }
}

/** Whether the receiver fills a function's first parameter. */
export function takesReceiver({ decl }: Sym, receiver: Value | undefined): boolean {
  if (!(decl.flags & Flag.explicitSelf) || !receiver) return false
  return receiver.k !== "symbols" || !isTypeKind(receiver.symbols[0]!.decl.kind)
}

function onlyAbstractMethod(evaluator: Evaluator, of: Instance): string | undefined {
  for (const { base } of ancestorsOf(evaluator, of)) {
    if (base.k !== "instance" || base.type.decl.kind !== "interface") continue
    const methods = evaluator
      .membersOf(base.type)
      .filter(({ decl }) => decl.kind === "method" && decl.flags & Flag.abstract)
    if (methods.length > 0) return methods.length === 1 ? methods[0]!.decl.name : undefined
  }
  return undefined
}
