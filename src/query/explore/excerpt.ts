import { isCommentLine } from "../comments"
import { clipLine } from "../source-text"
import type { Ranked, Ranking } from "./rank"
import type { Line } from "./symbol-text"

export interface ShownLine extends Line {
  /** Lines that follow it are left out. */
  cutAfter?: boolean
}

/** What a line costs beside its text: its number, and a share of the marks for gaps. */
const LINE_OVERHEAD = 10
const MAX_LINE = 160

/**
 * A symbol's source within about `room` characters. Its declaration, its best line and any that the question quotes
 * are always there; then come the lines that match or that call another answer, then their surroundings.
 */
export function excerptOf(
  { symbol, lines }: Ranked,
  { matcher, quoted }: Ranking,
  callLines: number[],
  room: number,
): ShownLine[] {
  const written = lines.filter(({ text }) => text.trim() !== "")
  const margin = Math.min(...written.map(({ text }) => text.search(/\S/)))
  const relevance = written.map(({ line, text }) => (line === symbol.line ? 0 : matcher.share(text)))
  const best = Math.max(...relevance) || 1
  const own = written.map(({ line, text }, at) => {
    const matches = (relevance[at]! / best) * (line < symbol.line || isCommentLine(text) ? 0.8 : 1)
    return matches + (callLines.includes(line) ? 0.8 : 0) + (line === symbol.line ? 0.5 : 0)
  })
  const rows = written.map(({ line, text }, at) => {
    const isQuoted = quoted.some((hit) => hit.fileId === symbol.fileId && hit.line === line)
    // What follows a match, such as the body of an `if`, tells more than what comes before it.
    const near = Math.max(...[-1, 1, 2, 3].map((gap) => (own[at - gap] ?? 0) * 0.6 ** Math.abs(gap)))
    const shown = text
      .slice(margin)
      .trimEnd()
      .replace(/^\t+/, (tabs) => "  ".repeat(tabs.length))
    return {
      line,
      text: clipLine(shown, line === symbol.line ? 0 : matcher.column(shown), MAX_LINE),
      priority: Math.max(own[at]!, near),
      required: line === symbol.line || isQuoted || at === relevance.indexOf(best),
    }
  })
  const inOrder = rows.toSorted((one, other) => +other.required - +one.required || other.priority - one.priority)
  let left = room
  const kept = inOrder.filter(({ text, required }) => {
    left -= text.length + LINE_OVERHEAD
    return required || left >= 0
  })
  return rows.flatMap((row, at) => {
    const cutAfter = (at + 1 < rows.length && !kept.includes(rows[at + 1]!)) || undefined
    return kept.includes(row) ? { line: row.line, text: row.text, cutAfter } : []
  })
}
