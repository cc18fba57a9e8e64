import type { Database } from "bun:sqlite"
import { readMeta, writeMeta } from "./database"
import { Family } from "./keys"
import { PostingsWriter } from "./postings-writer"
import { selectValue } from "./select"

/** Postings are rewritten once this share of the files that they name is gone. */
const COMPACT_AT = 0.15

/**
 * Drops the generations that were superseded before `cutoff`, with the versions that only they could see.
 * Returns when the oldest remaining one was superseded, if any was.
 */
export function retireGenerations(db: Database, cutoff: number): number | undefined {
  const oldest = selectValue(db, "SELECT max(id) FROM generations WHERE created_at <= ?", cutoff) ?? 0
  if (selectValue(db, "SELECT 1 FROM generations WHERE id < ?", oldest)) {
    db.transaction(() => {
      db.query("DELETE FROM generations WHERE id < ?").run(oldest)
      db.query("DELETE FROM edges WHERE died <= ?").run(oldest)
      db.query("DELETE FROM uses WHERE died <= ?").run(oldest)
      const bytes = textBytes(db, "died <= ?", oldest)
      db.query("DELETE FROM files WHERE died <= ?").run(oldest)
      compactIfWorthIt(db, (readMeta<number>(db, "retiredBytes") ?? 0) + bytes)
    })()
    db.query("PRAGMA incremental_vacuum").all()
  }
  return selectValue(db, "SELECT created_at FROM generations ORDER BY id LIMIT 1 OFFSET 1")
}

function compactIfWorthIt(db: Database, retiredBytes: number): void {
  const worthIt = retiredBytes > COMPACT_AT * textBytes(db, "TRUE")
  writeMeta(db, "retiredBytes", worthIt ? 0 : retiredBytes)
  if (worthIt) compactPostings(db)
}

export function compactPostings(db: Database): void {
  new PostingsWriter(db, Family.text).compact(existingIds(db, "chunks"))
  new PostingsWriter(db, Family.words).compact(existingIds(db, "symbols"))
  new PostingsWriter(db, Family.lookups).compact(existingIds(db, "lookups"))
  new PostingsWriter(db, Family.targets).compact(existingIds(db, "uses"))
}

function textBytes(db: Database, condition: string, ...parameters: number[]): number {
  return selectValue(db, `SELECT sum(size) FROM files WHERE lines > 0 AND ${condition}`, ...parameters) ?? 0
}

function existingIds(db: Database, table: string): (id: number) => boolean {
  const exists = new Uint8Array((selectValue(db, `SELECT max(id) FROM ${table}`) ?? 0) + 1)
  for (const { id } of db.query<{ id: number }, []>(`SELECT id FROM ${table}`).iterate()) exists[id] = 1
  return (id) => exists[id] === 1
}
