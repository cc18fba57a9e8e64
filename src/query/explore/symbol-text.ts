import { isCallableKind } from "../../ir/facts"
import { fileLines } from "../../store/chunks"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { memberSpans } from "../../store/symbols"
import { isCommentLine } from "../comments"

export interface Line {
  line: number
  text: string
}

const MAX_DOC_LINES = 40
const MAX_LINES = 600

/** The lines of each of some symbols of one file, which is unpacked once for them all. */
export function readOwnLines(snapshot: Snapshot, fileId: number, symbols: SymbolRow[]): Map<SymbolRow, Line[]> {
  const first = Math.max(1, Math.min(...symbols.map(({ startLine }) => startLine)) - MAX_DOC_LINES)
  const texts = fileLines(snapshot, fileId, first, Math.max(...symbols.map(lastLineOf)))
  const textOf = (line: number): string => texts[line - first] ?? ""
  return new Map(symbols.map((symbol) => [symbol, ownLines(snapshot, symbol, textOf)]))
}

function lastLineOf({ line, endLine }: SymbolRow): number {
  return Math.min(endLine, line + MAX_LINES)
}

/** From its doc comment on. The lines of a type's members are theirs, and are left out. */
function ownLines(snapshot: Snapshot, symbol: SymbolRow, textOf: (line: number) => string): Line[] {
  const docStart = (start: number): number => {
    let line = start
    while (start - line < MAX_DOC_LINES && isPreamble(textOf(line - 1))) line--
    return line
  }
  const last = lastLineOf(symbol)
  const members = isCallableKind(symbol.kind) || last === symbol.line ? [] : memberSpans(snapshot, symbol, last)
  const spans = members.map(([from, to]) => [Math.max(docStart(from), symbol.line + 1), to] as const)
  const lines: Line[] = []
  for (let line = docStart(symbol.startLine); line <= last; line++) {
    if (!spans.some(([from, to]) => from <= line && line <= to)) lines.push({ line, text: textOf(line) })
  }
  return lines
}

function isPreamble(text: string): boolean {
  return isCommentLine(text) || /^\s*(@\w|#\[)/.test(text)
}
