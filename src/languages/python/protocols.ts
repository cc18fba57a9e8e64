import { call, type Expr, elementOf, ifDeclared, member, Op, orElse, UNKNOWN } from "../../ir/expr"

// What Python's syntax does with an object: built-in containers say so in the prelude, classes by special methods.

const callMethod = (object: Expr, method: string): Expr => call(member(object, method), [])

export function iterated(iterable: Expr, isAsync = false): Expr {
  if (iterable === UNKNOWN) return UNKNOWN
  const iterator = callMethod(iterable, isAsync ? "__aiter__" : "__iter__")
  const next = isAsync ? member(callMethod(iterator, "__anext__"), Op.await) : callMethod(iterator, "__next__")
  return orElse(next, elementOf(iterable))
}

export function itemOf(container: Expr, key: string = Op.index): Expr {
  return container === UNKNOWN ? UNKNOWN : orElse(member(container, key), callMethod(container, "__getitem__"))
}

export function entered(manager: Expr, isAsync: boolean): Expr {
  return isAsync ? member(callMethod(manager, "__aenter__"), Op.await) : callMethod(manager, "__enter__")
}

export function operated(left: Expr, method: string, right: Expr): Expr {
  return left === UNKNOWN || left.k === "builtin" ? left : call(member(left, method), [right])
}

/** A TypedDict's key, as a member. */
export const keyMember = (key: string): string => `#key ${key}`
/** An attribute that holds `value`: a descriptor gives what its `__get__` returns. */
export const attributeHolding = (value: Expr): Expr =>
  value.k === "call" ? ifDeclared(member(value, "__get__"), callMethod(value, "__get__"), value) : value
