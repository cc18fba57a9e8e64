import type { Expr } from "../../ir/expr"
import type { Term } from "../../ir/terms"

/** A handler is seldom wrapped deeper. */
const MAX_WRAPPERS = 6

export interface WrittenHandler {
  /** What may name it, likeliest first. */
  named: Expr[]
  /** The function, if it is written in place. */
  inline: Term | undefined
}

/** Sees through wrappers: in `guard(views.Page.as_view())` the likeliest is `Page`, and in `list(db)` it is `list`. */
export function handlerIn(term: Term): WrittenHandler {
  const candidates = candidatesIn(term, 0)
  const inline = candidates.find((candidate) => "start" in candidate)
  return { named: inline ? [] : candidates.filter((candidate) => "k" in candidate), inline }
}

function candidatesIn(term: Term, depth: number): (Expr | Term)[] {
  if (term.function) return [term]
  const { call } = term
  const own = term.name && term.occurrence ? [term.value] : []
  if (own.length > 0 || depth > MAX_WRAPPERS) return own
  if (!call) return term.name ? [term.value] : []
  const inner = [
    ...call.args.toReversed(),
    ...(call.receiver && /^(as_view|bind)$/.test(call.name) ? [call.receiver] : []),
  ]
  return [...inner.flatMap((argument) => candidatesIn(argument, depth + 1)), call.callee]
}

/** Whether a term can be a handler, and is not a client's data or options. */
export function mayBeHandler(term: Term | undefined): term is Term {
  if (!term || term.text || term.entries) return false
  return Boolean(term.function || term.call || term.name || term.items)
}
