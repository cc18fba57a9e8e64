import { blank } from "./blank"
import { type Block, type Landmark, type Reading, suspectBlocks } from "./broken-blocks"
import { ParseTimeout } from "./parser"

const MAX_ATTEMPTS = 4
/** How many declarations a blanked block may take with it, unless it brings back more. */
const MAX_LOSS = 3

/**
 * An unclosed bracket or string makes the parser swallow or mis-nest what follows. This parses again without the blocks
 * that look broken, and keeps each result that brings declarations back. `line` is where the trouble starts.
 */
export async function recover<R extends Reading>(
  first: R,
  read: (source: string) => Promise<R>,
): Promise<{ best: R; line: number | undefined }> {
  let best = first
  let line: number | undefined
  for (const block of suspectBlocks(first).slice(0, MAX_ATTEMPTS)) {
    const { source } = best
    let attempt: R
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
  return { best, line: line ?? first.errorLines[0] }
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
function wellPlaced({ code, landmarks }: Reading): Map<string, Landmark> {
  const lines = code.split("\n")
  const indentOf = (line: number): number => lines[line - 1]?.search(/\S/) ?? -1
  const placed = new Map<string, Landmark>()
  for (const landmark of landmarks()) {
    const { line, name, parent } = landmark
    const isNested = !parent?.indents || parent.line === line || indentOf(line) > indentOf(parent.line)
    if (isNested) placed.set(`${line} ${name} ${parent?.line}`, landmark)
  }
  return placed
}
