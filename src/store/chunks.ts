import type { Database } from "bun:sqlite"
import { Lines } from "../platform/lines"
import { CONNECTION, selectTuples, selectValue } from "./select"
import type { Snapshot } from "./snapshot"
import { unpackText } from "./text"
import { RowKind } from "./unpacked"

/** In memory, with the start of each line. A few texts need two bytes for a character. */
const BYTES_PER_CHARACTER = 1.4
const PAIR_BYTES = 48

/** Its lines count from 1. Undefined if the chunk has been retired. */
export function linesOfChunk(snapshot: Snapshot, id: number): Lines | undefined {
  return snapshot.unpacked.get(RowKind.chunk, id, () => {
    const packed = selectValue<Uint8Array>(snapshot[CONNECTION], "SELECT text FROM chunks WHERE id = ?", id)
    if (!packed) return undefined
    const text = unpackText(packed)
    return { value: new Lines(text), bytes: text.length * BYTES_PER_CHARACTER }
  })
}

export function packedText(db: Database, fileId: number): Uint8Array[] {
  const rows = db.query("SELECT text FROM chunks WHERE file_id = ? ORDER BY first_line").values(fileId)
  return rows.map(([text]) => text as Uint8Array)
}

export function fileText(snapshot: Snapshot, fileId: number): string {
  return packedText(snapshot[CONNECTION], fileId).map(unpackText).join("")
}

/** Lines `first` to `last` of a file, unpacking only the chunks that hold them. */
export function fileLines(snapshot: Snapshot, fileId: number, first: number, last: number): string[] {
  const chunks = chunksOfFile(snapshot, fileId)
  const start = chunks.findLastIndex(([, firstLine]) => firstLine <= first)
  const found: string[] = []
  for (const [id, firstLine] of start < 0 ? [] : chunks.slice(start)) {
    const lines = firstLine <= last && linesOfChunk(snapshot, id)
    if (!lines) break
    const before = firstLine - 1
    for (let line = Math.max(first, firstLine); line <= last && lines.has(line - before); line++) {
      found.push(lines.at(line - before))
    }
  }
  return found
}

export function fileLine(snapshot: Snapshot, fileId: number, line: number): string {
  return fileLines(snapshot, fileId, line, line)[0] ?? ""
}

function chunksOfFile(snapshot: Snapshot, fileId: number): [id: number, firstLine: number][] {
  return snapshot.unpacked.get(RowKind.chunksOfFile, fileId, () => {
    const sql = "SELECT id, first_line FROM chunks WHERE file_id = $fileId ORDER BY first_line"
    const chunks = selectTuples<[number, number]>(snapshot, sql, { fileId })
    return { value: chunks, bytes: chunks.length * PAIR_BYTES }
  })
}
