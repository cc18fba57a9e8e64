import { compress } from "./bytes"
import type { ChunkRecord } from "./model"
import { textKeys } from "./text-keys"

/** A search unpacks whole chunks, so this bounds what a hit in a large file costs. */
export const CHUNK_BYTES = 16 * 1024
const NEWLINE = 10

/** Cuts text into compressed runs of whole lines. */
export function chunkText(text: string, chunkBytes = CHUNK_BYTES): { chunks: ChunkRecord[]; lines: number } {
  const bytes = Buffer.from(text)
  const chunks: ChunkRecord[] = []
  let line = 1
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start + chunkBytes) + 1 || bytes.length
    const piece = bytes.subarray(start, end)
    chunks.push({ firstLine: line, compressed: compress(piece), keys: textKeys(piece) })
    line += countNewlines(piece)
    start = end
  }
  return { chunks, lines: bytes.length === 0 || bytes.at(-1) === NEWLINE ? line - 1 : line }
}

function countNewlines(bytes: Uint8Array): number {
  let count = 0
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++
  return count
}

export function unpackText(compressed: Uint8Array): string {
  return Bun.zstdDecompressSync(compressed).toString()
}
