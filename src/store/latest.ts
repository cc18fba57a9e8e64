// What the indexer reads back of the newest generation, on the connection that is writing it: files, to find what has
// changed, and facts, to resolve. Questions from users go through a `Snapshot` instead.

import type { Database } from "bun:sqlite"
import { FileState, type StoredFile } from "./model"
import { required, selectValue } from "./select"

export type KnownFile = Pick<StoredFile, "id" | "path" | "stamp" | "mtime" | "hash" | "state" | "reason">

const KNOWN_FILES = "SELECT id, path, stamp, mtime, hash, state, reason FROM files WHERE died IS NULL"

/** The file at a path, or the files under it. "" is the whole project. */
export function knownFiles(db: Database, path: string): KnownFile[] {
  if (path === "") return db.query<KnownFile, []>(KNOWN_FILES).all()
  // "0" is the character after "/".
  const sql = `${KNOWN_FILES} AND (path = ?1 OR path > ?1 || '/' AND path < ?1 || '0')`
  return db.query<KnownFile, [string]>(sql).all(path)
}

export function filesWithText(db: Database): [id: number, path: string][] {
  const rows = db.query("SELECT id, path FROM files WHERE died IS NULL AND state != ?").values(FileState.skipped)
  return rows as [number, string][]
}

/** What other files can see of a file, still compressed. A file that was not parsed has none. */
export function packedSurface(db: Database, fileId: number): Uint8Array | undefined {
  return selectValue(db, "SELECT surface FROM facts WHERE file_id = ?", fileId)
}

/** The references of a parsed file, still compressed. */
export function packedBody(db: Database, fileId: number): Uint8Array {
  return required(selectValue<Uint8Array>(db, "SELECT body FROM facts WHERE file_id = ?", fileId), "a file's facts")
}

/** The files that declare something under a key of a shared space. */
export function providerIds(db: Database, key: number): number[] {
  const rows = db.query("SELECT file_id FROM providers WHERE key = ?").values(key) as [number][]
  return rows.map(([id]) => id)
}

export function hasProvider(db: Database, key: number, apartFromFile: number): boolean {
  const sql = "SELECT 1 FROM providers WHERE key = ? AND file_id != ? LIMIT 1"
  return selectValue(db, sql, key, apartFromFile) !== undefined
}
