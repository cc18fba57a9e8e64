import { clipLine } from "../source-text"
import { sum } from "../tally"
import type { Matcher } from "./matcher"
import type { Ranked } from "./pool"
import type { Line } from "./symbol-text"

export interface ShownLine extends Omit<Line, "isComment"> {
  /** Lines that follow it are left out. */
  cutAfter?: boolean
}

/** What a line costs beside its text: its number, and a share of the marks for gaps. */
const LINE_OVERHEAD = 10
const MAX_LINE = 160
const MAX_MARKED = 3
/** What follows a match, such as the body of an `if`, tells more than what comes before it. */
const NEIGHBOUR_GAPS = [-1, 1, 2, 3]

/**
 * A symbol's source within about `room` characters. Its declaration, its best line and any that the question quotes
 * are always there; then come the lines that match or that call another answer, then their surroundings.
 */
export function excerptOf(
  { symbol, lines, marked }: Ranked,
  matcher: Matcher,
  callLines: number[],
  room: number,
): ShownLine[] {
  const written = lines.filter(({ text }) => text.trim() !== "")
  const margin = marginOf(written)
  const scored = scoreLines(written, symbol.line, matcher, callLines)
  const rows = scored.map(({ line, text, score, isBest }, at) => {
    const isQuoted = marked.slice(0, MAX_MARKED).includes(line)
    const fromNeighbours = NEIGHBOUR_GAPS.map((gap) => (scored[at - gap]?.score ?? 0) * 0.6 ** Math.abs(gap))
    const shown = dedented(text, margin)
    return {
      line,
      text: clipLine(shown, line === symbol.line || shown.length <= MAX_LINE ? 0 : matcher.column(shown), MAX_LINE),
      priority: Math.max(score, ...fromNeighbours),
      required: line === symbol.line || isQuoted || isBest,
    }
  })
  const inOrder = rows.toSorted((one, other) => +other.required - +one.required || other.priority - one.priority)
  const kept = new Set<ShownLine>()
  let left = room
  for (const row of inOrder) {
    left -= row.text.length + LINE_OVERHEAD
    if (row.required || left >= 0) kept.add(row)
  }
  return rows.flatMap((row, at) => {
    const next = rows[at + 1]
    const cutAfter = (next && !kept.has(next)) || undefined
    return kept.has(row) ? { line: row.line, text: row.text, cutAfter } : []
  })
}

/** The room in which `excerptOf` leaves nothing out. */
export function wholeSize({ lines }: Ranked): number {
  const written = lines.filter(({ text }) => text.trim() !== "")
  const margin = marginOf(written)
  return sum(written, ({ text }) => Math.min(dedented(text, margin).length, MAX_LINE + 2) + LINE_OVERHEAD)
}

function marginOf(lines: Line[]): number {
  return Math.min(...lines.map(({ text }) => text.search(/\S/)))
}

/** What each line is worth by itself. The best is the first that holds most of the question, if any holds some. */
function scoreLines(lines: Line[], declaration: number, matcher: Matcher, callLines: number[]) {
  const matched = lines.map((row) => ({ ...row, share: row.line === declaration ? 0 : matcher.share(row.text) }))
  const bestShare = Math.max(...matched.map(({ share }) => share)) || 1
  const best = matched.find(({ share }) => share === bestShare)
  return matched.map(({ line, text, isComment, share }) => {
    const isProse = line < declaration || isComment
    const forWords = (share / bestShare) * (isProse ? 0.8 : 1)
    const forCall = callLines.includes(line) ? 0.8 : 0
    const forDeclaration = line === declaration ? 0.5 : 0
    return { line, text, score: forWords + forCall + forDeclaration, isBest: line === best?.line }
  })
}

function dedented(text: string, margin: number): string {
  const rest = text.slice(margin).trimEnd()
  return rest.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length))
}
