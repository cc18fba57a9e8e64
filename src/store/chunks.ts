import type { Database } from "bun:sqlite"
import { CONNECTION, selectValue } from "./select"
import type { Snapshot } from "./snapshot"
import { unpackText } from "./text"

/** Undefined if the chunk has been retired. */
export function textOfChunk(snapshot: Snapshot, id: number): string | undefined {
  const packed = selectValue<Uint8Array>(snapshot[CONNECTION], "SELECT text FROM chunks WHERE id = ?", id)
  return packed && unpackText(packed)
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
  const chunks = snapshot[CONNECTION]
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
