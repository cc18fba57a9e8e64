// An index as it travels between machines: one generation, with nothing of the machine or of files that are gone.
import { Database } from "bun:sqlite"
import { findDamage, isCorruption, openForWriting, readMeta } from "./database"
import { compactPostings, retireGenerations } from "./retire"
import { EDGE_INDEXES, SYMBOL_INDEXES, TABLES } from "./schema"
import { selectValue } from "./select"

/** It changes the index at `from`, which must be a scratch copy. */
export function writePortableCopy(from: string, to: string, commit: string): void {
  using db = openForWriting(from)
  retireGenerations(db, Number.MAX_SAFE_INTEGER)
  db.transaction(() => {
    // Postings go on naming the words and trigrams of deleted files.
    compactPostings(db)
    db.run("UPDATE files SET stamp = 0, mtime = 0")
    db.query("UPDATE generations SET git_commit = ?").run(commit)
  })()
  // The copy is built row by row, so no free page or deleted cell comes along.
  db.query("VACUUM INTO ?").run(to)
}

/** Why a file that came from elsewhere is not the index that it claims to be. If it is, no stamp in it is left to trust. */
export function flawOf(path: string, claims: { recipe: string; commit: string }): string | undefined {
  try {
    using db = new Database(path, { readwrite: true })
    db.run("PRAGMA trusted_schema = OFF")
    if (schemaOf(db) !== ownSchema()) return "its schema is not cairn's"
    const commit = selectValue<string>(db, "SELECT git_commit FROM generations ORDER BY id DESC")
    if (readMeta(db, "recipe") !== claims.recipe || readMeta(db, "graph") !== 1) return "other settings made it"
    if (commit !== claims.commit) return "it is of another commit"
    db.run("UPDATE files SET stamp = 0 WHERE stamp != 0")
  } catch (error) {
    if (isCorruption(error)) return "it is no index"
    throw error
  }
  return findDamage(path)
}

function schemaOf(db: Database): string {
  return JSON.stringify(db.query("SELECT type, name, sql FROM sqlite_master ORDER BY name").values())
}

function ownSchema(): string {
  using db = new Database(":memory:")
  db.run(TABLES + SYMBOL_INDEXES + EDGE_INDEXES)
  return schemaOf(db)
}
