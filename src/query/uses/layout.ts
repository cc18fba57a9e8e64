import { StoredLayout } from "../../ir/layout"
import type { Snapshot } from "../../store/snapshot"
import { layoutOf } from "../../store/uses"

/** What the parser saw of a file's comments, strings and locals. Of one that was not parsed, all is code. */
export class FileLayout extends StoredLayout {
  static of(snapshot: Snapshot, fileId: number): FileLayout {
    return layoutOf(snapshot, fileId, (bytes) => new FileLayout(bytes))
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
