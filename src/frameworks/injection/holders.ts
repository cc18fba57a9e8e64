// What signals and refs have in common.
import { call as callOf, type Expr, UNKNOWN } from "../../ir/expr"
import type { Invocation, Term } from "../../ir/terms"

/** The `User` of `signal<User>(…)`. */
export function typeArgumentOf({ callee }: Invocation): Expr | undefined {
  return callee.k === "applied" ? callee.items[0] : undefined
}

/** The first value, or what the function that computes it returns. */
export function heldBy(first: Term | undefined): Expr {
  return first?.function ? callOf(first.value, []) : (first?.value ?? UNKNOWN)
}
