// Sees where code puts a name together at run time: `getattr(self, "_handle_" + kind)`, `send "#{kind}_callback"`.

import { fileLines } from "../../store/chunks"
import type { Snapshot } from "../../store/snapshot"
import { parentSymbol, type SymbolRow } from "../../store/symbols"
import { ancestorsOf } from "../inherited"
import { FileLayout } from "../uses/layout"

/** Quotes, a string's prefix, and a placeholder such as `%s`. */
const MAX_AROUND_PIECE = 5

/** Whether a string spells the start or the end of a symbol's name, in its file or in that of a base class. */
export function mayBePieced(snapshot: Snapshot, symbol: SymbolRow): boolean {
  const { name } = symbol
  const cuts = [...name.matchAll(/(?<=[a-z])(_|(?=[A-Z]))/g)]
  if (cuts.length === 0) return false
  const starts = cuts.map((cut) => name.slice(0, cut.index + cut[0].length))
  const ends = cuts.map((cut) => name.slice(cut.index))
  const holder = parentSymbol(snapshot, symbol)
  const bases = holder ? ancestorsOf(snapshot, holder).map(({ type }) => type) : []
  const fileIds = new Set([symbol, ...bases].map(({ fileId }) => fileId))
  return fileIds.values().some((fileId) => {
    const lines = fileLines(snapshot, fileId, 1, Number.MAX_SAFE_INTEGER)
    return spellsEnd(lines, ends) || spellsStart(lines, starts, FileLayout.of(snapshot, fileId))
  })
}

const anyOf = (pieces: string[]): string => pieces.map(RegExp.escape).join("|")

/** After a placeholder or a `+`, and up to the closing quote. */
function spellsEnd(lines: string[], ends: string[]): boolean {
  const piece = new RegExp(`(\\}|%s|[+.] ?["'])(${anyOf(ends)})["'\`]`)
  return lines.some((text) => piece.test(text))
}

function spellsStart(lines: string[], starts: string[], layout: FileLayout): boolean {
  const piece = new RegExp(`(?<!\\w)(${anyOf(starts)})(?!\\w)`, "g")
  const fillsString = (line: number, { index, 0: start }: RegExpExecArray): boolean => {
    const span = layout.spanAt({ line, column: index })
    if (span?.kind !== "string" || span.start.line !== line || span.end.line !== line) return false
    return span.end.column - span.start.column <= start.length + MAX_AROUND_PIECE
  }
  return lines.some((text, at) => text.matchAll(piece).some((match) => fillsString(at + 1, match)))
}
