// Infers type parameters by laying a declared type over an actual one: `Array<T>` over `Array<Shop>` gives T = Shop.
import { Op } from "../ir/expr"
import { Flag, has, isCallableKind, isTypeKind } from "../ir/facts"
import { firstOf, onlyItem } from "../platform/lists"
import type { Context } from "./context"
import { ancestorsOf, ownerOf } from "./hierarchy"
import {
  type Instance,
  isNothing,
  type Signature,
  type Sym,
  type Symbols,
  substitute,
  type TypeArgs,
  typeArgsOf,
  UNKNOWN_VALUE,
  type Value,
} from "./values"

/** Types that mention themselves, as a callback that returns its own type does, end here. */
const MAX_INFERENCE_DEPTH = 6

/** Fills in the unknown type parameters that stand in `pattern` from what stands at their places in `actual`. */
export function infer(
  context: Context,
  pattern: Value,
  actual: Value | undefined,
  inferred: Map<string, Value>,
  depth = 0,
): void {
  if (!actual || actual.k === "unknown" || depth > MAX_INFERENCE_DEPTH) return
  const inner = (part: Value, given: Value | undefined): void => infer(context, part, given, inferred, depth + 1)
  if (pattern.k === "param") {
    if (inferred.get(pattern.name)?.k !== "unknown" || isNothing(actual)) return
    inferred.set(pattern.name, pattern.isClass ? context.instanceOf(actual) : actual)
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
    const wanted = signatureOf(context, pattern)
    if (!wanted) return
    const args = wanted.items.map((item) => substitute(item, inferred))
    inner(wanted.result(), context.resultOfCalling(actual, args))
  } else if (pattern.k === "tuple" && actual.k === "tuple") {
    for (const [position, item] of pattern.items.entries()) inner(item, actual.items[position])
  } else if (pattern.k === "instance" && pattern.items.length > 0) {
    const items = itemsAs(context, actual, pattern.type)
    for (const [position, item] of pattern.items.entries()) inner(item, items[position])
  }
}

/** A value's type arguments as a `type`. Whatever has elements will do for an iterable. */
function itemsAs(context: Context, value: Value, type: Sym): Value[] {
  for (const { base } of ancestorsOf(context, value)) if (base.k === "instance" && base.type === type) return base.items
  const isIterable =
    type.decl.typeParams?.length === 1 && context.declaredIn(type.file, type.index, Op.element).length > 0
  const element = isIterable ? context.member(value, Op.element, "value") : undefined
  return element ? [context.valueOf(element)] : []
}

/** What the type parameters in a member's declaration stand for. One declared outside its type may name them anew. */
export function memberTypeArgs(context: Context, holder: Instance, member: Sym, receiver: Value): TypeArgs {
  const typeArgs = typeArgsOf(holder)
  const owner = holder.type.decl.typeParams && ownerOf(context, member)
  if (owner?.k === "instance") {
    for (const [position, item] of owner.items.entries()) {
      if (item.k === "param") typeArgs.set(item.name, holder.items[position] ?? UNKNOWN_VALUE)
    }
  }
  const isSuper = receiver.k === "instance" && receiver.basesOnly
  return typeArgs.set("Self", isSuper ? { ...receiver, basesOnly: false } : receiver)
}

/** The function that a value of this type is, or that may stand in for one. */
export function signatureOf(context: Context, value: Value): Signature | undefined {
  switch (value.k) {
    case "function":
      return value
    case "param":
      return signatureOf(context, value.bound)
    case "union":
      return firstOf(value.items, (item) => signatureOf(context, item))
    case "symbols":
      return declaredSignature(context, value)
    case "instance":
      return context.guarded(value.type.decl, () => signatureOfInstance(context, value))
    default:
      return undefined
  }
}

function signatureOfInstance(context: Context, value: Instance): Signature | undefined {
  const { file, decl } = value.type
  const method = has(decl, Flag.functional) ? onlyAbstractMethod(context, value) : undefined
  const run = context.member(value, method ?? Op.call, "call")
  if (run) return signatureOf(context, context.valueOf(run))
  return decl.type && signatureOf(context, substitute(context.evaluate(file, decl.type), typeArgsOf(value)))
}

function declaredSignature(context: Context, { symbols: [first], typeArgs, receiver }: Symbols): Signature | undefined {
  const { file, decl } = first
  if (!isCallableKind(decl.kind)) return undefined
  const params = (decl.params ?? []).slice(takesReceiver(first, receiver) ? 1 : 0)
  return {
    k: "function",
    items: params.map((param) => substitute(context.evaluate(file, param), typeArgs)),
    result: () => substitute(context.evaluate(file, decl.type), typeArgs),
  }
}

/** Whether the receiver fills a function's first parameter. */
export function takesReceiver({ decl }: Sym, receiver: Value | undefined): boolean {
  if (!has(decl, Flag.explicitSelf) || !receiver) return false
  return receiver.k !== "symbols" || !isTypeKind(receiver.symbols[0].decl.kind)
}

function onlyAbstractMethod(context: Context, of: Instance): string | undefined {
  for (const { base } of ancestorsOf(context, of)) {
    if (base.k !== "instance" || base.type.decl.kind !== "interface") continue
    const methods = context
      .membersOf(base.type)
      .filter(({ decl }) => decl.kind === "method" && has(decl, Flag.abstract))
    if (methods.length > 0) return onlyItem(methods)?.decl.name
  }
  return undefined
}
