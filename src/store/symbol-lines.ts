// Which symbols span a line. A page of hits asks that of dozens of files, some with thousands of symbols, so each file
// has the lines of all its symbols in one small row.
import { type Column, packColumns, unpackColumns } from "../platform/columns"
import { SymbolFlag, type SymbolRecord } from "./model"
import { selectTuples } from "./select"
import type { Snapshot } from "./snapshot"
import { RowKind } from "./unpacked"

const COLUMNS = ["startLines", "endLines", "isTest"] as const

type SymbolLines = Record<(typeof COLUMNS)[number], Column> & { firstSymbol: number }

export function packSymbolLines(symbols: SymbolRecord[]): Uint8Array {
  const [startLines, endLines, isTest]: [number[], number[], number[]] = [[], [], []]
  for (const [, , , , , startLine, endLine, , flags] of symbols) {
    startLines.push(startLine)
    endLines.push(endLine)
    isTest.push(Number((flags & SymbolFlag.test) !== 0))
  }
  return packColumns([startLines, endLines, isTest])
}

export function symbolIdsAround(snapshot: Snapshot, fileId: number, line: number): number[] {
  const stored = symbolLinesOf(snapshot, fileId)
  return placesAround(stored, line).map((place) => stored.firstSymbol + place)
}

export function isInTestSymbol(snapshot: Snapshot, fileId: number, line: number): boolean {
  const stored = symbolLinesOf(snapshot, fileId)
  return stored.isTest.includes(1) && placesAround(stored, line).some((place) => stored.isTest[place] === 1)
}

function placesAround({ startLines, endLines }: SymbolLines, line: number): number[] {
  const places: number[] = []
  for (let at = 0; at < startLines.length; at++) if (startLines[at]! <= line && line <= endLines[at]!) places.push(at)
  return places
}

function symbolLinesOf(snapshot: Snapshot, fileId: number): SymbolLines {
  return snapshot.unpacked.get(RowKind.symbolLines, fileId, () => {
    const sql = "SELECT first_symbol, lines FROM symbol_lines WHERE file_id = $fileId"
    const [row] = selectTuples<[number, Uint8Array]>(snapshot, sql, { fileId })
    const [firstSymbol, packed] = row ?? [0, packSymbolLines([])]
    return { value: { ...unpackColumns(packed, COLUMNS), firstSymbol }, bytes: packed.length }
  })
}
