import { constants, Database } from "bun:sqlite"
import { rmSync, statSync } from "node:fs"
import { CairnError, systemCode } from "../platform/errors"
import { EDGE_INDEXES, SYMBOL_INDEXES, TABLES } from "./schema"
import { required, selectValue } from "./select"

// The default of 20 is fewer statements than a reader or a writer uses.
Database.MAX_QUERY_CACHE_SIZE = 256

const RECOVERY_MS = 5000

/** An open index file. Other layers only hold it, close it and hand it back to the store. */
export type Connection = Database

/** An empty index. Nobody reads it before it is published and a crash abandons it, so it has no journal on disk. */
export function createDatabase(path: string): Database {
  const db = new Database(path, { create: true, strict: true })
  try {
    db.run("PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL")
    db.run(
      "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -32000",
    )
    db.run(TABLES)
    return db
  } catch (error) {
    db.close()
    removeDatabase(path)
    throw error
  }
}

/** For a transaction that spans asynchronous work, as the passes of a build do. */
export function begin(db: Database): void {
  db.run("BEGIN")
}

export function commit(db: Database): void {
  db.run("COMMIT")
}

export function createSymbolIndexes(db: Database): void {
  db.run(SYMBOL_INDEXES)
}

export function createEdgeIndexes(db: Database): void {
  db.run(EDGE_INDEXES)
}

/** For the threads that resolve a build. Its facts no longer change, and one transaction saves each query its locking. */
export function openForLinking(path: string): Database {
  const db = new Database(path, { readonly: true })
  db.run("PRAGMA busy_timeout = 5000; PRAGMA cache_size = -16000; BEGIN")
  return db
}

export function openForWriting(path: string): Database {
  const db = new Database(path, { readwrite: true, strict: true })
  try {
    db.run("PRAGMA busy_timeout = 5000")
    readMeta(db, "generation") // fails on what is no index, before anything is written to it
    enableWal(db)
    db.run("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -8000")
    return db
  } catch (error) {
    db.close()
    throw error
  }
}

/** Readers that write nothing need both sidecar files, so they are created now and outlive the connection. */
export function enableWal(db: Database): void {
  db.run("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 0")
  db.fileControl(constants.SQLITE_FCNTL_PERSIST_WAL, 1)
  db.query("SELECT count(*) FROM meta").get()
}

/** Empties the WAL unless a reader is in the way; the next edit tries again. */
export function checkpoint(db: Database): void {
  db.run("PRAGMA busy_timeout = 50")
  db.query("PRAGMA wal_checkpoint(TRUNCATE)").get()
  db.run("PRAGMA busy_timeout = 5000")
}

export interface ReadConnection {
  db: Database
  /** Set for a copy without sidecars, which is read without locks: true while it has not changed since it was opened. */
  unchanged?: () => boolean
}

/** Opens an index without changing a byte of it or of its sidecars. */
export function openForReading(path: string): ReadConnection {
  const state = (): string => [path, `${path}-wal`].map((file) => describe(file)).join()
  const before = state()
  const [wal, shm] = ["-wal", "-shm"].map((suffix) => statSync(path + suffix, { throwIfNoEntry: false }))
  const bare = !wal || !shm
  if (bare && wal?.size) throw Object.assign(new Error("its -shm file is missing"), { code: "SQLITE_CORRUPT" })
  const uri = `file:${path.split("/").map(encodeURIComponent).join("/")}?mode=ro&${bare ? "immutable" : "readonly_shm"}=1`
  const db = new Database(uri, constants.SQLITE_OPEN_READONLY | constants.SQLITE_OPEN_URI)
  try {
    db.run("PRAGMA busy_timeout = 5000; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -8000")
    return { db, unchanged: bare ? () => state() === before : undefined }
  } catch (error) {
    db.close()
    throw error
  }
}

/** Opens an index, reads it in one transaction, and closes it. */
export function readOnce<T>(path: string, read: (db: Database) => T): T {
  return pastRecovery(() => {
    using db = openForReading(path).db
    return db.transaction(() => read(db))()
  })
}

/**
 * A writer that opens an index empties the -shm file, and fills it a moment later. SQLite refuses a reader that comes
 * between, and does not wait. The reader must close its connection when it fails, in case that writer has died.
 */
export function pastRecovery<T>(read: () => T): T {
  const deadline = performance.now() + RECOVERY_MS
  while (true) {
    try {
      return read()
    } catch (error) {
      if (systemCode(error) !== "SQLITE_READONLY_RECOVERY") throw error
      if (performance.now() > deadline) throw new CairnError("busy", "a worker is opening the index; ask again")
      Bun.sleepSync(1)
    }
  }
}

function describe(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false })
  return `${stats?.size}:${stats?.mtimeMs}`
}

export function isCorruption(error: unknown): boolean {
  return (
    /^SQLITE_(CORRUPT|NOTADB|CANTOPEN|IOERR_SHORT_READ)|^ERR_ZSTD/.test(systemCode(error)) ||
    /^no such table: meta/.test((error as Error)?.message)
  )
}

const SIDECARS = ["", "-wal", "-shm", "-journal"]

export function removeDatabase(path: string): void {
  for (const suffix of SIDECARS) rmSync(path + suffix, { force: true })
}

export function databaseBytes(path: string): number {
  return SIDECARS.reduce((sum, suffix) => sum + (statSync(path + suffix, { throwIfNoEntry: false })?.size ?? 0), 0)
}

export function readMeta<T extends number | string>(db: Database, key: string): T | undefined {
  return db.query<{ value: T }, [string]>("SELECT value FROM meta WHERE key = ?").get(key)?.value
}

export function writeMeta(db: Database, key: string, value: number | string): void {
  db.query("INSERT OR REPLACE INTO meta VALUES (?, ?)").run(key, value)
}

/** Whether an index file is too damaged to open. It reads a few pages only. */
export function isUnreadable(path: string): boolean {
  try {
    return readOnce(path, (db) => readMeta(db, "generation")) === undefined
  } catch (error) {
    return isCorruption(error)
  }
}

/** What is wrong with an index file, if anything. It reads every page and writes nothing. */
export function findDamage(path: string): string | undefined {
  try {
    const verdict = readOnce(path, (db) => {
      readMeta(db, "generation")
      return required(selectValue<string>(db, "PRAGMA quick_check(1)"), "its integrity check")
    })
    return verdict === "ok" ? undefined : verdict.replaceAll("\n", " ")
  } catch (error) {
    if (isCorruption(error)) return (error as Error).message
    throw error
  }
}
