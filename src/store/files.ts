import { FileRole, FileState, type StoredFile } from "./model"
import { perGeneration } from "./per-generation"
import { live } from "./schema"
import { selectAll, selectFirst, selectTuples } from "./select"
import type { Snapshot } from "./snapshot"

const COLUMNS = "id, path, size, mtime, stamp, hash, language, lines, role, state, reason"
const LIVE_FILES = `FROM files f WHERE ${live("f")}`
const FILES = `SELECT ${COLUMNS} ${LIVE_FILES}`
// "0" is the character after "/".
const UNDER_PATH = "path > $path || '/' AND path < $path || '0'"

export type FileEntry = [id: number, path: string]

export function fileAt(snapshot: Snapshot, path: string): StoredFile | undefined {
  return selectFirst(snapshot, `${FILES} AND path = $path`, { path })
}

/** The files under a folder, by path. Skipped ones are among them. */
export function filesUnder(snapshot: Snapshot, folder: string): StoredFile[] {
  if (folder === "") return selectAll(snapshot, `${FILES} ORDER BY path`)
  return selectAll(snapshot, `${FILES} AND ${UNDER_PATH} ORDER BY path`, { path: folder })
}

export function filesEndingWith(snapshot: Snapshot, tail: string): StoredFile[] {
  return selectAll(snapshot, `${FILES} AND substr(path, -length($tail)) = $tail ORDER BY path`, { tail })
}

const INCOMPLETE = `SELECT ${COLUMNS} FROM files f INDEXED BY incomplete_files
  WHERE ${live("f")} AND state != ${FileState.indexed}`

/** Files that are not fully indexed, those with least in the index first. */
export function incompleteFiles(snapshot: Snapshot): (StoredFile & { reason: string })[] {
  return selectAll(snapshot, `${INCOMPLETE} ORDER BY reason = 'binary', state DESC, path`)
}

/** Those of them that are not binary, of which a project may have thousands. */
export const incompleteTextFiles = perGeneration((snapshot): readonly (StoredFile & { reason: string })[] =>
  selectAll(snapshot, `${INCOMPLETE} AND reason != 'binary' ORDER BY state DESC, path`),
)

/** Whether a path is a file, or a folder that holds one. */
export function pathExists(snapshot: Snapshot, path: string): boolean {
  return (
    selectFirst(snapshot, `SELECT 1 ${LIVE_FILES} AND (path = $path OR ${UNDER_PATH}) LIMIT 1`, { path }) !== undefined
  )
}

export function allFiles(snapshot: Snapshot): FileEntry[] {
  return selectTuples(snapshot, `SELECT id, path ${LIVE_FILES}`)
}

export function markdownFiles(snapshot: Snapshot): FileEntry[] {
  return selectTuples(snapshot, `SELECT id, path ${LIVE_FILES} AND path LIKE '%.md'`)
}

/** A page of all files, by path. */
export function filesAfter(snapshot: Snapshot, after: string, limit: number): FileEntry[] {
  const sql = `SELECT id, path ${LIVE_FILES} AND path > $after ORDER BY path LIMIT $limit`
  return selectTuples(snapshot, sql, { after, limit })
}

export interface CodeFileRow {
  id: number
  path: string
  language: string
  lines: number
  symbols: number
  role: FileRole
}

/** The files, tests aside, that declare or use something, by path. Headings and keys of data files do not count. */
export function productionFiles(snapshot: Snapshot): CodeFileRow[] {
  return selectAll(
    snapshot,
    `SELECT id, path, language, lines, role, (SELECT count(*) FROM symbols WHERE file_id = f.id) AS symbols
     ${LIVE_FILES} AND role != ${FileRole.test} AND language IS NOT NULL
     AND (EXISTS (SELECT 1 FROM edges WHERE file_id = f.id)
       OR EXISTS (SELECT 1 FROM uses WHERE file_id = f.id AND reference_count + unresolved_calls + external_calls > 0)
       OR EXISTS (SELECT 1 FROM symbols WHERE file_id = f.id AND kind NOT IN ('section', 'key'))) ORDER BY path`,
  )
}

/** A file with the rows of its symbols, which are consecutive. */
export interface FileRange {
  id: number
  path: string
  role: FileRole
  language: string | null
  firstSymbol: number
  lastSymbol: number
}

/** The files that have text, by path. One without symbols has an empty range. */
export function fileRanges(snapshot: Snapshot): FileRange[] {
  return selectAll(
    snapshot,
    `SELECT id, path, role, language,
       coalesce((SELECT min(id) FROM symbols WHERE file_id = f.id), 0) AS firstSymbol,
       coalesce((SELECT max(id) FROM symbols WHERE file_id = f.id), -1) AS lastSymbol
     ${LIVE_FILES} AND state != ${FileState.skipped} ORDER BY path`,
  )
}
