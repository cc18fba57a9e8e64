// Finds the packed lists of uses: a file's own, or those of the files that the postings name for a target.

import { Family, targetKey } from "./keys"
import type { FileRole } from "./model"
import { type PostingsReader, postingsOf } from "./postings"
import { live } from "./schema"
import { selectColumn, selectFirst } from "./select"
import type { Snapshot } from "./snapshot"
import { UseList } from "./use-list"

export interface FileUses {
  file: string
  fileId: number
  role: FileRole
  /** The row of the file's first symbol, from which a use's `source` counts. */
  firstSymbol: number
  list: UseList
}

/** A walk over the graph comes back to the same files, so a request keeps this many unpacked. */
const MAX_KEPT = 1500

const readers = new WeakMap<Snapshot, PostingsReader>()
const kept = new WeakMap<Snapshot, Map<number, FileUses | undefined>>()

/** Undefined for a file that was not parsed. */
export function usesInFile(snapshot: Snapshot, fileId: number): FileUses | undefined {
  const sql = `SELECT id FROM uses u WHERE file_id = $fileId AND ${live("u")}`
  const [id] = selectColumn<number>(snapshot, sql, { fileId })
  return id === undefined ? undefined : listWithId(snapshot, id)
}

/** The files that may use a symbol's key or a `nameKey`. Their lists say which do. */
export function* filesUsing(snapshot: Snapshot, key: number): Generator<FileUses> {
  const postings = readers.getOrInsertComputed(snapshot, () => postingsOf(snapshot, Family.targets))
  for (const id of postings.list(targetKey(key)).documents()) {
    const found = listWithId(snapshot, id)
    if (found) yield found
  }
}

export function* allUses(snapshot: Snapshot): Generator<FileUses> {
  for (const id of selectColumn<number>(snapshot, `SELECT id FROM uses u WHERE ${live("u")}`)) {
    const found = readList(snapshot, id)
    if (found) yield found
  }
}

/** Where a parsed file has locals, comments and strings, in the IR's encoding. */
export function layoutBytes(snapshot: Snapshot, fileId: number): Uint8Array | undefined {
  const [packed] = selectColumn<Uint8Array>(snapshot, "SELECT layout FROM layouts WHERE file_id = $fileId", { fileId })
  return packed && Bun.zstdDecompressSync(packed)
}

/** A parsed file's facts, in the IR's encoding. Only its latest version has them. */
export function factBytes(snapshot: Snapshot, fileId: number): Record<"surface" | "body", Uint8Array> | undefined {
  const sql = "SELECT surface, body FROM facts WHERE file_id = $fileId"
  const row = selectFirst<Record<"surface" | "body", Uint8Array>>(snapshot, sql, { fileId })
  return row && { surface: Bun.zstdDecompressSync(row.surface), body: Bun.zstdDecompressSync(row.body) }
}

function listWithId(snapshot: Snapshot, id: number): FileUses | undefined {
  const lists = kept.getOrInsertComputed(snapshot, () => new Map())
  if (lists.size >= MAX_KEPT) lists.clear()
  return lists.getOrInsertComputed(id, () => readList(snapshot, id))
}

/** It also runs beside the views of users' SQL, one of which is named `files`. */
function readList(snapshot: Snapshot, id: number): FileUses | undefined {
  const row = selectFirst<Omit<FileUses, "list"> & { packed: Uint8Array }>(
    snapshot,
    `SELECT f.path AS file, f.id AS fileId, f.role, u.first_symbol AS firstSymbol, u.list AS packed
     FROM uses u CROSS JOIN main.files f ON f.id = u.file_id WHERE u.id = $id AND ${live("u")}`,
    { id },
  )
  if (!row) return undefined
  const { file, fileId, role, firstSymbol, packed } = row
  return { file, fileId, role, firstSymbol, list: new UseList(packed) }
}
