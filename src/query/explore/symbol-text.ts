import { isCallableKind } from "../../ir/facts"
import { fileLines } from "../../store/chunks"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { memberSpans } from "../../store/symbols"
import { FileLayout } from "../uses/layout"

export interface Line {
  line: number
  text: string
  isComment: boolean
}

const MAX_DOC_LINES = 40
const MAX_LINES = 600

/** The lines of each of some symbols of one file, which is unpacked once for them all. */
export function readOwnLines(snapshot: Snapshot, fileId: number, symbols: SymbolRow[]): Map<SymbolRow, Line[]> {
  const first = Math.max(1, Math.min(...symbols.map(({ startLine }) => startLine)) - MAX_DOC_LINES)
  const texts = fileLines(snapshot, fileId, first, Math.max(...symbols.map(lastLineOf)))
  const layout = FileLayout.of(snapshot, fileId)
  const lineAt = (line: number): Line => {
    const text = texts[line - first] ?? ""
    return { line, text, isComment: layout.isCommentLine(line, text) }
  }
  return new Map(symbols.map((symbol) => [symbol, ownLines(snapshot, symbol, lineAt)]))
}

function lastLineOf({ line, endLine }: SymbolRow): number {
  return Math.min(endLine, line + MAX_LINES)
}

/** From its doc comment on. The lines of a type's members are theirs, and are left out. */
function ownLines(snapshot: Snapshot, symbol: SymbolRow, lineAt: (line: number) => Line): Line[] {
  const docStart = (start: number): number => {
    let line = start
    while (start - line < MAX_DOC_LINES && lineAt(line - 1).isComment) line--
    return line
  }
  const last = lastLineOf(symbol)
  const members = isCallableKind(symbol.kind) || last === symbol.line ? [] : memberSpans(snapshot, symbol, last)
  const spans = members.map(([from, to]) => [Math.max(docStart(from), symbol.line + 1), to] as const)
  const lines: Line[] = []
  for (let line = docStart(symbol.startLine); line <= last; line++) {
    if (!spans.some(([from, to]) => from <= line && line <= to)) lines.push(lineAt(line))
  }
  return lines
}
