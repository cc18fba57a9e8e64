// A file's layout as it is stored: columns that are searched as they are. A count of a name's lines asks about a few
// places in each of hundreds of files, so no object is made for the others.
import { type Column, packColumns, unpackColumns } from "../platform/columns"
import { countUpTo } from "../platform/lists"
import { comparePositions, type Layout, type Position, type Span } from "./occurrence"

const COLUMNS = ["localLines", "localColumns", "lines", "columns", "heights", "endColumns", "isString"] as const

export function encodeLayout({ locals, spans }: Layout): Uint8Array {
  return packColumns([
    locals.map(({ line }) => line),
    locals.map(({ column }) => column),
    spans.map(({ start }) => start.line),
    spans.map(({ start }) => start.column),
    spans.map(({ start, end }) => end.line - start.line),
    spans.map(({ end }) => end.column),
    spans.map(({ kind }) => Number(kind === "string")),
  ])
}

export class StoredLayout {
  private readonly stored: Record<(typeof COLUMNS)[number], Column>

  /** Without bytes, all is code. */
  constructor(bytes = encodeLayout({ locals: [], spans: [] })) {
    this.stored = unpackColumns(bytes, COLUMNS)
  }

  /** Whether a local's name starts here. */
  hasLocalAt(position: Position): boolean {
    const { localLines, localColumns } = this.stored
    const row = lastUpTo(localLines, localColumns, position)
    return row >= 0 && localLines[row] === position.line && localColumns[row] === position.column
  }

  spanAt(position: Position): Span | undefined {
    const { lines, columns, heights, endColumns, isString } = this.stored
    const row = lastUpTo(lines, columns, position)
    if (row < 0) return undefined
    const start = { line: lines[row]!, column: columns[row]! }
    const end = { line: start.line + heights[row]!, column: endColumns[row]! }
    return comparePositions(position, end) < 0 ? { kind: isString[row] ? "string" : "comment", start, end } : undefined
  }
}

/** The last row that starts at or before a position, or -1. */
function lastUpTo(lines: Column, columns: Column, { line, column }: Position): number {
  let low = countUpTo(lines, line - 1)
  let high = lines.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (lines[middle] === line && columns[middle]! <= column) low = middle + 1
    else high = middle
  }
  return low - 1
}
