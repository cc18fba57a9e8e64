import { decodeLayout } from "../../ir/codec"
import { comparePositions, type Layout, type Position, type Span } from "../../ir/occurrence"
import type { Snapshot } from "../../store/snapshot"
import { layoutBytes } from "../../store/uses"

const NOTHING: Layout = { locals: [], spans: [] }

/** What the parser saw of a file's comments, strings and locals. Of one that was not parsed, all is code. */
export class FileLayout {
  private readonly layout: Layout

  constructor(bytes: Uint8Array | undefined) {
    this.layout = bytes ? decodeLayout(bytes) : NOTHING
  }

  static of(snapshot: Snapshot, fileId: number): FileLayout {
    return new FileLayout(layoutBytes(snapshot, fileId))
  }

  /** Whether a local's name starts here. */
  hasLocalAt(position: Position): boolean {
    const nearest = lastUpTo(this.layout.locals, position, (local) => local)
    return nearest !== undefined && comparePositions(nearest, position) === 0
  }

  spanAt(position: Position): Span | undefined {
    const nearest = lastUpTo(this.layout.spans, position, ({ start }) => start)
    return nearest && comparePositions(position, nearest.end) < 0 ? nearest : undefined
  }

  /** Whether a line, which reads `text`, holds comments and nothing else. */
  isCommentLine(line: number, text: string): boolean {
    let column = firstInk(text, 0)
    if (column < 0) return false
    while (column >= 0) {
      const span = this.spanAt({ line, column })
      if (span?.kind !== "comment") return false
      column = span.end.line > line ? -1 : firstInk(text, span.end.column)
    }
    return true
  }
}

function firstInk(text: string, from: number): number {
  const offset = text.slice(from).search(/\S/)
  return offset < 0 ? -1 : from + offset
}

/** The last of some items, in the order of the text, that starts at or before a position. */
function lastUpTo<Item>(items: Item[], position: Position, startOf: (item: Item) => Position): Item | undefined {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    const item = items[middle]
    if (item && comparePositions(startOf(item), position) <= 0) low = middle + 1
    else high = middle
  }
  return items[low - 1]
}
