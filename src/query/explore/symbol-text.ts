import { isCallableKind } from "../../languages/facts"
import type { Snapshot } from "../../store/snapshot"
import { fileLines } from "../../store/text"
import { isCommentLine } from "../comments"
import type { SymbolRow } from "../symbols"

export interface Line {
  line: number
  text: string
}

const MAX_DOC_LINES = 40
const MAX_LINES = 600

/** A symbol's lines, from its doc comment on. Those of a type's members are theirs, and are left out. */
export function ownLines(snapshot: Snapshot, symbol: SymbolRow): Line[] {
  const first = Math.max(1, symbol.startLine - MAX_DOC_LINES)
  const last = Math.min(symbol.endLine, symbol.line + MAX_LINES)
  const lines = fileLines(snapshot.db, symbol.fileId, first, last).map((text, at) => ({ line: first + at, text }))
  const docStart = (start: number): number => {
    let line = start
    while (isPreamble(lines[line - 1 - first]?.text ?? "")) line--
    return line
  }
  const start = docStart(symbol.startLine)
  const members = isCallableKind(symbol.kind) || last === symbol.line ? [] : memberSpans(snapshot, symbol, last)
  const spans = members.map(([from, to]) => [docStart(from), to] as const)
  return lines.filter(({ line }) => line >= start && !spans.some(([from, to]) => from <= line && line <= to))
}

function isPreamble(text: string): boolean {
  return isCommentLine(text) || /^\s*(@\w|#\[)/.test(text)
}

function memberSpans(snapshot: Snapshot, { fileId, line, depth }: SymbolRow, last: number): [number, number][] {
  return snapshot.values(
    `SELECT start_line, end_line FROM symbols
     WHERE file_id = $fileId AND depth > $depth AND start_line > $line AND start_line <= $last`,
    { fileId, depth, line, last },
  )
}
