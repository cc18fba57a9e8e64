import type { Database } from "bun:sqlite"
import { compress } from "./bytes"
import { trigramKeys } from "./keys"
import type { ChunkRecord } from "./model"

/** A search unpacks whole chunks, so this bounds what a hit in a large file costs. */
const CHUNK_BYTES = 96 * 1024
const NEWLINE = 10

/** Cuts text into compressed runs of whole lines. */
export function chunkText(text: string, chunkBytes = CHUNK_BYTES): { chunks: ChunkRecord[]; lines: number } {
  const bytes = Buffer.from(text)
  const chunks: ChunkRecord[] = []
  let line = 1
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start + chunkBytes) + 1 || bytes.length
    const piece = bytes.subarray(start, end)
    chunks.push({ firstLine: line, compressed: compress(piece), trigrams: trigramKeys(piece) })
    line += countNewlines(piece)
    start = end
  }
  return { chunks, lines: bytes.length === 0 || bytes.at(-1) === NEWLINE ? line - 1 : line }
}

function countNewlines(bytes: Uint8Array): number {
  let count = 0
  for (let at = 0; at < bytes.length; at++) count += +(bytes[at] === NEWLINE)
  return count
}

export function unpackText(compressed: Uint8Array): string {
  return Bun.zstdDecompressSync(compressed).toString()
}

export function packedText(db: Database, fileId: number): Uint8Array[] {
  const rows = db.query("SELECT text FROM chunks WHERE file_id = ? ORDER BY first_line").values(fileId)
  return rows.map(([text]) => text as Uint8Array)
}

export function fileText(db: Database, fileId: number): string {
  return packedText(db, fileId).map(unpackText).join("")
}

/** Lines `first` to `last` of a file, unpacking only the chunks that hold them. */
export function fileLines(db: Database, fileId: number, first: number, last: number): string[] {
  const chunks = db
    .query<{ firstLine: number; text: Uint8Array }, number[]>(
      `SELECT first_line AS firstLine, text FROM chunks WHERE file_id = ?1 AND first_line <= ?3
       AND first_line >= (SELECT max(first_line) FROM chunks WHERE file_id = ?1 AND first_line <= ?2) ORDER BY first_line`,
    )
    .all(fileId, first, last)
  if (!chunks[0]) return []
  const text = chunks.map((chunk) => unpackText(chunk.text)).join("")
  const lines: string[] = []
  for (let line = chunks[0].firstLine, start = 0; line <= last && start < text.length; line++) {
    const end = text.indexOf("\n", start) + 1 || text.length + 1
    if (line >= first) lines.push(text.slice(start, end - 1))
    start = end
  }
  return lines
}
