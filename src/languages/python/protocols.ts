import { call, type Expr, member, Op, UNKNOWN } from "../../ir/expr"
import { operation, orElse } from "../narrowing"

// What Python's syntax does with an object: built-in containers say so in the prelude, classes by special methods.

const invoke = (object: Expr, method: string): Expr => call(member(object, method), [])

export function elementOf(iterable: Expr, isAsync = false): Expr {
  if (iterable === UNKNOWN) return UNKNOWN
  const iterator = invoke(iterable, isAsync ? "__aiter__" : "__iter__")
  const next = isAsync ? member(invoke(iterator, "__anext__"), Op.await) : invoke(iterator, "__next__")
  return orElse(next, member(iterable, Op.element))
}

export function itemOf(container: Expr, key: string = Op.index): Expr {
  return container === UNKNOWN ? UNKNOWN : orElse(member(container, key), invoke(container, "__getitem__"))
}

export function entered(manager: Expr, isAsync: boolean): Expr {
  return isAsync ? member(invoke(manager, "__aenter__"), Op.await) : invoke(manager, "__enter__")
}

export function operated(left: Expr, method: string, right: Expr): Expr {
  return left === UNKNOWN || left.k === "builtin" ? left : call(member(left, method), [right])
}

/** A TypedDict's key, as a member. */
export const keyMember = (key: string): string => `#key ${key}`
/** `super()` in the class of `receiver`. */
export const superOf = (receiver: Expr): Expr => member(receiver, Op.super)
/** An attribute that holds `value`: a descriptor gives what its `__get__` returns. */
export const attributeHolding = (value: Expr): Expr =>
  value.k === "call" ? operation("describe", value, invoke(value, "__get__")) : value
