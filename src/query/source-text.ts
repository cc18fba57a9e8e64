import { fileLines } from "../store/chunks"
import type { Snapshot } from "../store/snapshot"

const MAX_LINE = 200

/** Gives lines of stored text, unpacking each file once. */
export class SourceLines {
  private readonly files = new Map<number, string[]>()

  constructor(private readonly snapshot: Snapshot) {}

  range(fileId: number, first: number, last: number): string[] {
    let lines = this.files.get(fileId)
    if (!lines) {
      lines = fileLines(this.snapshot, fileId, 1, Number.MAX_SAFE_INTEGER)
      this.files.set(fileId, lines)
    }
    return lines.slice(Math.max(first, 1) - 1, last)
  }

  line(fileId: number, line: number): string {
    return this.range(fileId, line, line)[0] ?? ""
  }
}

/** A long line, cut to the part around `column`. */
export function clipLine(text: string, column = 0, length = MAX_LINE): string {
  if (text.length <= length) return text
  const start = Math.max(0, Math.min(column - (length >> 2), text.length - length))
  return `${start > 0 ? "…" : ""}${text.slice(start, start + length).toWellFormed()}${start + length < text.length ? "…" : ""}`
}
