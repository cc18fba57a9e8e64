// Finds the packed lists of uses: a file's own, or those of the files that the postings name for a target.

import { Family, targetKey } from "./keys"
import type { FileRole } from "./model"
import { perGeneration } from "./per-generation"
import { type PostingsReader, postingsOf } from "./postings"
import { live } from "./schema"
import { CONNECTION, selectColumn, selectFirst, selectValue } from "./select"
import type { Snapshot } from "./snapshot"
import { RowKind } from "./unpacked"
import { UseList } from "./use-list"

export interface FileUses {
  file: string
  fileId: number
  role: FileRole
  /** The row of the file's first symbol, from which a use's `source` counts. */
  firstSymbol: number
  list: UseList
}

const readers = new WeakMap<Snapshot, PostingsReader>()
/** A file has a new list whenever it is resolved again, so which one is live depends on the generation. */
const listIdsByFile = perGeneration(() => new Map<number, number | undefined>())

/** Undefined for a file that was not parsed. */
export function usesInFile(snapshot: Snapshot, fileId: number): FileUses | undefined {
  const id = liveListId(snapshot, fileId)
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

/** Where a file has locals, comments and strings. `decode` is given the IR's encoding, if the file was parsed. */
export function layoutOf<T>(snapshot: Snapshot, fileId: number, decode: (bytes: Uint8Array | undefined) => T): T {
  return snapshot.unpacked.get(RowKind.layout, fileId, () => {
    const packed = selectValue<Uint8Array>(snapshot[CONNECTION], "SELECT layout FROM layouts WHERE file_id = ?", fileId)
    const bytes = packed && Bun.zstdDecompressSync(packed)
    return { value: decode(bytes), bytes: bytes?.length ?? 0 }
  })
}

/** A parsed file's facts, in the IR's encoding. Only its latest version has them. */
export function factBytes(snapshot: Snapshot, fileId: number): Record<"surface" | "body", Uint8Array> | undefined {
  const sql = "SELECT surface, body FROM facts WHERE file_id = $fileId"
  const row = selectFirst<Record<"surface" | "body", Uint8Array>>(snapshot, sql, { fileId })
  return row && { surface: Bun.zstdDecompressSync(row.surface), body: Bun.zstdDecompressSync(row.body) }
}

const LIVE_LIST_ID = `SELECT id FROM uses u WHERE ${live("u")} AND file_id = $fileId`

function liveListId(snapshot: Snapshot, fileId: number): number | undefined {
  const find = (): number | undefined => selectColumn<number>(snapshot, LIVE_LIST_ID, { fileId })[0]
  return listIdsByFile(snapshot).getOrInsertComputed(fileId, find)
}

function listWithId(snapshot: Snapshot, id: number): FileUses | undefined {
  const found = snapshot.unpacked.get(RowKind.uses, id, () => {
    const value = readList(snapshot, id)
    if (value) listIdsByFile(snapshot).set(value.fileId, id)
    return value && { value, bytes: value.list.bytes }
  })
  // It may have been unpacked for another generation.
  return found && liveListId(snapshot, found.fileId) === id ? found : undefined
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
