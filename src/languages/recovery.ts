import { blank } from "./blank"
import { type Block, suspectBlocks } from "./broken-blocks"
import { type Declared, type Facts, Flag } from "./facts"
import { ParseTimeout } from "./parser"

const MAX_ATTEMPTS = 4
/** How many declarations a blanked block may take with it, unless it brings back more. */
const MAX_LOSS = 3

/** What came of parsing `code`. */
export interface Reading {
  code: string
  facts: Facts
  errorLines: number[]
  errorLength: number
}

/**
 * An unclosed bracket or string makes the parser swallow or mis-nest what follows. This parses again without the blocks
 * that look broken, and keeps each result that brings declarations back. `line` is where the trouble starts.
 */
export async function recover(
  first: Reading,
  read: (code: string) => Promise<Reading>,
): Promise<{ facts: Facts; line: number }> {
  let best = first
  let line: number | undefined
  for (const block of suspectBlocks(first).slice(0, MAX_ATTEMPTS)) {
    const { code } = best
    let attempt: Reading
    try {
      attempt = await read(
        code.slice(0, block.start) + blank(code.slice(block.start, block.end)) + code.slice(block.end),
      )
    } catch (error) {
      if (error instanceof ParseTimeout) break
      throw error
    }
    if (improves(attempt, best, block)) {
      best = attempt
      line ??= block.line
    }
    if (attempt.errorLines.length === 0) break
  }
  return { facts: best.facts, line: line ?? first.errorLines[0]! }
}

function improves(attempt: Reading, best: Reading, block: Block): boolean {
  const before = wellPlaced(best)
  const lost = before.filter(({ line }) => line >= block.line && line <= block.endLine).length
  const gained = wellPlaced(attempt).length - (before.length - lost)
  // A mended file also has the right parents and ends, which no count shows.
  const mended = attempt.errorLines.length === 0 && gained === 0 && (lost === 0 || overruns(before, block))
  return (gained > 0 || mended) && lost <= Math.max(MAX_LOSS, gained)
}

function overruns(decls: Declared[], block: Block): boolean {
  return decls.some(({ line, endLine }) => line >= block.line && line <= block.endLine && endLine > block.endLine + 1)
}

/** The declarations outside functions whose indentation agrees with their nesting. */
function wellPlaced({ code, facts: { decls } }: Reading): Declared[] {
  const indents = code.split("\n").map((text) => text.search(/\S/))
  return decls.filter(({ flags, line, parent }) => {
    const holder = decls[parent]
    if (flags & Flag.local) return false
    return !holder || holder.kind === "module" || holder.line === line || indents[line - 1]! > indents[holder.line - 1]!
  })
}
