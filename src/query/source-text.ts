import { fileLine } from "../store/chunks"
import type { Snapshot } from "../store/snapshot"

const MAX_LINE = 200

/** A long line, cut to the part around `column`. */
export function clipLine(text: string, column = 0, length = MAX_LINE): string {
  if (text.length <= length) return text
  const start = Math.max(0, Math.min(column - (length >> 2), text.length - length))
  return `${start > 0 ? "…" : ""}${text.slice(start, start + length).toWellFormed()}${start + length < text.length ? "…" : ""}`
}

/** A copy of a slice, which would otherwise keep the whole text that it was cut from in memory. */
export function detached(slice: string): string {
  return Buffer.from(slice).toString()
}

const MAX_SITE_TEXT = 160

/** A line as a list of sites shows it. A long one is cut around `name`. */
export function siteText(line: string, name: string): string {
  const text = line.trim()
  return clipLine(text, Math.max(0, text.indexOf(name)), MAX_SITE_TEXT)
}

export function siteTextAt(
  snapshot: Snapshot,
  { fileId, line }: { fileId: number; line: number },
  name: string,
): string {
  return siteText(fileLine(snapshot, fileId, line), name)
}
