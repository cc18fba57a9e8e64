import { isCallableKind } from "../../ir/facts"
import { fileLines } from "../../store/chunks"
import type { FileRange } from "../../store/files"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { memberSpans, symbolsInFile } from "../../store/symbols"
import { topLevelOf } from "../impact/units"
import { largest } from "../tally"
import { FileLayout } from "../uses/layout"

export interface Line {
  line: number
  text: string
  isComment: boolean
}

const MAX_DOC_LINES = 40
const MAX_LINES = 600
/** How far a stretch of code outside any symbol reaches from its best line. */
const OUTSIDE_REACH = 12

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

/** The stretch of a file, outside any symbol, around the line that `suits` best. It is a symbol of the kind `file`. */
export function readOutside(
  snapshot: Snapshot,
  file: Pick<FileRange, "id" | "path" | "role" | "language">,
  suits: (line: Line) => number,
  passedOver: Set<number>,
): { symbol: SymbolRow; lines: Line[] } | undefined {
  const texts = fileLines(snapshot, file.id, 1, Number.MAX_SAFE_INTEGER)
  const isTaken = new Uint8Array(texts.length + 1)
  for (const { startLine, endLine } of symbolsInFile(snapshot, file.id)) isTaken.fill(1, startLine, endLine + 1)
  for (const line of passedOver) isTaken[line] = 1
  const layout = FileLayout.of(snapshot, file.id)
  const free = texts.flatMap((text, at) =>
    isTaken[at + 1] || text.trim() === "" ? [] : { line: at + 1, text, isComment: layout.isCommentLine(at + 1, text) },
  )
  if (free.length === 0) return undefined
  const { line } = largest(free, suits)
  let [startLine, endLine] = [line, line]
  while (startLine > Math.max(1, line - OUTSIDE_REACH) && !isTaken[startLine - 1]) startLine--
  while (endLine < Math.min(texts.length, line + OUTSIDE_REACH) && !isTaken[endLine + 1]) endLine++
  const lines = free.filter((row) => startLine <= row.line && row.line <= endLine)
  const first = lines[0]?.line ?? line
  return { symbol: { ...topLevelOf(file), line: first, startLine: first, endLine: lines.at(-1)?.line ?? line }, lines }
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
