import type { Invocation, Loop, Term } from "../../ir/terms"

/** Gives what a term is in one round of a loop. */
export type Round = (term: Term) => Term

/** One for each row in `for (const row of table) app.use(row.path, row.router)`. A call outside such a loop has one. */
export function roundsOf({ loop, args, options }: Invocation): Round[] {
  const isVariable = (term: Term): boolean => loop?.variables.includes((term.holder ?? term).name) ?? false
  const isInLoop = loop && [...args, ...options.values()].some(isVariable)
  return isInLoop
    ? loop.rows.map((row) => (term) => (isVariable(term) && cellOf(term, row, loop)) || term)
    : [(term) => term]
}

function cellOf({ name, holder }: Term, row: Term, { variables }: Loop): Term | undefined {
  if (holder) return row.entries?.get(name)
  return variables.length === 1 ? row : (row.entries?.get(name) ?? row.items?.[variables.indexOf(name)])
}
