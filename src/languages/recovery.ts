import { type Declared, type Facts, Flag } from "../ir/facts"
import { blank } from "../syntax/blank"
import { ParseTimeout } from "../syntax/parser"
import { type Block, type Reading, suspectBlocks } from "./broken-blocks"

const MAX_ATTEMPTS = 4
/** How many declarations a blanked block may take with it, unless it brings back more. */
const MAX_LOSS = 3

/**
 * An unclosed bracket or string makes the parser swallow or mis-nest what follows. This parses again without the blocks
 * that look broken, and keeps each result that brings declarations back. `line` is where the trouble starts.
 */
export async function recover(
  first: Reading,
  read: (source: string) => Promise<Reading>,
): Promise<{ facts: Facts; line: number }> {
  let best = first
  let line: number | undefined
  for (const block of suspectBlocks(first).slice(0, MAX_ATTEMPTS)) {
    const { source } = best
    let attempt: Reading
    try {
      attempt = await read(
        source.slice(0, block.start) + blank(source.slice(block.start, block.end)) + source.slice(block.end),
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
  const [before, after] = [wellPlaced(best), wellPlaced(attempt)]
  const blanked = [...before.values()].filter(({ line }) => line >= block.line && line <= block.endLine)
  const gained = [...after.keys()].filter((key) => !before.has(key)).length
  if (blanked.length > Math.max(MAX_LOSS, gained)) return false
  // Without any error left, the parents and ends are right too, and locals no longer pass for declarations.
  if (attempt.errorLines.length === 0)
    return gained > 0 || blanked.length === 0 || blanked.some(({ endLine }) => endLine > block.endLine + 1)
  const keepsTheRest = after.size - gained >= before.size - blanked.length
  return gained > 0 && (keepsTheRest || attempt.errorLength < best.errorLength)
}

/** The declarations outside functions whose indentation agrees with their nesting, by line and parent. */
function wellPlaced({ code, facts: { decls } }: Reading): Map<string, Declared> {
  const indents = code.split("\n").map((text) => text.search(/\S/))
  const placed = new Map<string, Declared>()
  for (const decl of decls) {
    const { line, name, flags } = decl
    const holder = decls[decl.parent]
    const isNested =
      !holder || holder.kind === "module" || holder.line === line || indents[line - 1]! > indents[holder.line - 1]!
    if (isNested && !(flags & Flag.local)) placed.set(`${line} ${name} ${holder?.line}`, decl)
  }
  return placed
}
