import type { Database } from "bun:sqlite"
import { readMeta, writeMeta } from "./database"
import { Family } from "./keys"
import { PostingsWriter } from "./postings-writer"

/** Postings are rewritten once this share of the files that they name is gone. */
const COMPACT_AT = 0.15

/**
 * Drops the generations that were superseded before `cutoff`, with the versions that only they could see.
 * Returns when the oldest remaining one was superseded, if any was.
 */
export function retireGenerations(db: Database, cutoff: number): number | undefined {
  const oldest = scalar(db, "SELECT max(id) FROM generations WHERE created_at <= ?", cutoff) ?? 0
  if (scalar(db, "SELECT min(id) FROM generations")! < oldest) {
    db.transaction(() => {
      db.query("DELETE FROM generations WHERE id < ?").run(oldest)
      db.query("DELETE FROM edges WHERE died <= ?").run(oldest)
      const bytes = scalar(db, "SELECT total(size) FROM files WHERE died <= ? AND lines > 0", oldest)!
      db.query("DELETE FROM files WHERE died <= ?").run(oldest)
      compactIfWorthIt(db, (readMeta<number>(db, "retiredBytes") ?? 0) + bytes)
    })()
    db.query("PRAGMA incremental_vacuum").all()
  }
  return scalar(db, "SELECT created_at FROM generations ORDER BY id LIMIT 1 OFFSET 1")
}

function compactIfWorthIt(db: Database, retiredBytes: number): void {
  const worthIt = retiredBytes > COMPACT_AT * scalar(db, "SELECT total(size) FROM files WHERE lines > 0")!
  writeMeta(db, "retiredBytes", worthIt ? 0 : retiredBytes)
  if (!worthIt) return
  new PostingsWriter(db, Family.trigrams).compact(existingIds(db, "chunks"))
  new PostingsWriter(db, Family.words).compact(existingIds(db, "symbols"))
  new PostingsWriter(db, Family.lookups).compact(existingIds(db, "lookups"))
}

function existingIds(db: Database, table: string): (id: number) => boolean {
  const exists = new Uint8Array((scalar(db, `SELECT max(id) FROM ${table}`) ?? 0) + 1)
  for (const { id } of db.query<{ id: number }, []>(`SELECT id FROM ${table}`).iterate()) exists[id] = 1
  return (id) => exists[id] === 1
}

function scalar(db: Database, sql: string, ...parameters: number[]): number | undefined {
  return (db.query(sql).values(...parameters)[0]?.[0] as number | null) ?? undefined
}
