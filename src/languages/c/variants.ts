// Finds the functions and macros that a file defines once in each branch of an `#if`.
import { type Declared, Flag, isCallableKind } from "../../ir/facts"
import type { Directive } from "./directives"

/** The text from one of a conditional's directives up to the next of any conditional. */
interface Stretch {
  start: number
  /** For each conditional around it, by where that starts: where the branch starts that holds it. */
  branches: Map<number, number>
}

/** Deeper conditionals, and larger sets of namesakes, are not compared. */
const MAX_DEPTH = 16
const MAX_NAMESAKES = 64

export function flagVariants(decls: Declared[], directives: Directive[]): void {
  const functions = decls.filter(({ kind, flags }) => isCallableKind(kind) && !(flags & Flag.abstract))
  const groups = [...Map.groupBy(functions, ({ name }) => name).values()]
  const repeated = groups.filter(({ length }) => length > 1 && length <= MAX_NAMESAKES)
  const stretches = repeated.length > 0 ? stretchesOf(directives) : []
  for (const namesakes of repeated) {
    const placed = namesakes.map((decl) => ({ decl, stretch: stretchAt(stretches, decl.end - 1) }))
    for (const { decl, stretch } of placed) {
      if (placed.some((other) => exclude(stretch, other.stretch))) decl.flags |= Flag.conditional
    }
  }
}

function stretchesOf(directives: Directive[]): Stretch[] {
  const open: [conditional: number, branch: number][] = []
  const stretches: Stretch[] = []
  for (const { name, start } of directives) {
    const innermost = open.at(-1)
    if (name.startsWith("if")) open.push([start, start])
    else if (name.startsWith("el") && innermost) innermost[1] = start
    else if (name === "endif") open.pop()
    else continue
    stretches.push({ start, branches: new Map(open.slice(0, MAX_DEPTH)) })
  }
  return stretches
}

function stretchAt(stretches: Stretch[], offset: number): Stretch | undefined {
  let low = 0
  let high = stretches.length
  while (low < high) {
    const middle = (low + high) >> 1
    if ((stretches[middle]?.start ?? offset) <= offset) low = middle + 1
    else high = middle
  }
  return stretches[low - 1]
}

function exclude(one: Stretch | undefined, other: Stretch | undefined): boolean {
  for (const [conditional, branch] of one?.branches ?? []) {
    if ((other?.branches.get(conditional) ?? branch) !== branch) return true
  }
  return false
}
