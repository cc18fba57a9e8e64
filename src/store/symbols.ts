import { FileRole } from "./model"
import { nameOf } from "./routes"
import { live } from "./schema"
import type { Bindings } from "./select"
import { selectAll, selectColumn, selectOne, selectTuples } from "./select"
import type { Snapshot } from "./snapshot"

export interface SymbolRow {
  /** Its row, which edges name as their source. It differs between versions of the file; `key` does not. */
  id: number
  key: number
  fileId: number
  name: string
  container: string
  kind: string
  file: string
  role: FileRole
  language: string
  line: number
  startLine: number
  endLine: number
  depth: number
  flags: number
  signature: string
  doc: string | null
}

export type SymbolSpan = Pick<SymbolRow, "id" | "name" | "container" | "startLine" | "endLine">
export type SymbolOutline = Pick<SymbolRow, "id" | "kind" | "flags" | "role" | "startLine" | "endLine" | "container">

const LIVE_SYMBOLS = `FROM symbols s CROSS JOIN files f ON f.id = s.file_id WHERE ${live("f")}`

/** Sorts after every character that a name can go on with. */
const LAST_CHARACTER = "\u{10FFFF}"

export function symbolsInFile(snapshot: Snapshot, fileId: number): SymbolRow[] {
  return symbolsWhere(snapshot, "s.file_id = $fileId ORDER BY s.start_line, s.id", { fileId })
}

/** In any case; `symbolsNamed` is exact. */
export function symbolsSpelled(snapshot: Snapshot, name: string): SymbolRow[] {
  return symbolsWhere(snapshot, "s.name = $name COLLATE NOCASE", { name })
}

export function symbolsNamed(snapshot: Snapshot, name: string): SymbolRow[] {
  return symbolsSpelled(snapshot, name).filter((symbol) => symbol.name === name)
}

/** In any case. */
export function symbolsStartingWith(snapshot: Snapshot, prefix: string): SymbolRow[] {
  const range = { from: prefix, to: prefix + LAST_CHARACTER }
  return symbolsWhere(snapshot, "s.name >= $from COLLATE NOCASE AND s.name < $to COLLATE NOCASE", range)
}

export function symbolByKey(snapshot: Snapshot, key: number): SymbolRow | undefined {
  return symbolsWhere(snapshot, "s.key = $key", { key })[0]
}

export function symbolsByKeys(snapshot: Snapshot, keys: number[]): SymbolRow[] {
  return symbolsWhere(snapshot, "s.key IN (SELECT value FROM json_each($keys))", { keys })
}

/** The live symbols among these rows. */
export function symbolsByIds(snapshot: Snapshot, ids: number[]): SymbolRow[] {
  return symbolsWhere(snapshot, "s.id IN (SELECT value FROM json_each($ids))", { ids })
}

/** Like `symbolsByIds`, without the long columns. */
export function symbolOutlines(snapshot: Snapshot, ids: number[]): SymbolOutline[] {
  return selectAll(
    snapshot,
    `SELECT s.id, s.kind, s.flags, f.role, s.start_line AS startLine, s.end_line AS endLine, s.container
     ${LIVE_SYMBOLS} AND s.id IN (SELECT value FROM json_each($ids))`,
    { ids },
  )
}

/** The innermost symbol that holds another. */
export function parentSymbol(snapshot: Snapshot, { fileId, line, depth }: SymbolRow): SymbolRow | undefined {
  const holds = "s.file_id = $fileId AND s.depth < $depth AND $line BETWEEN s.start_line AND s.end_line"
  return symbolsWhere(snapshot, `${holds} ORDER BY s.depth DESC LIMIT 1`, { fileId, line, depth })[0]
}

export function constructorsOf(snapshot: Snapshot, { fileId, startLine, endLine, depth }: SymbolRow): SymbolRow[] {
  const isMember = "s.file_id = $fileId AND s.depth = $depth + 1 AND s.line BETWEEN $startLine AND $endLine"
  return symbolsWhere(snapshot, `${isMember} AND s.kind = 'constructor'`, { fileId, startLine, endLine, depth })
}

/** A production file's symbols of some kinds, with none of some flags, which no other symbol calls or inherits. By line. */
export function uncalledSymbols(
  snapshot: Snapshot,
  fileId: number,
  filter: { kinds: readonly string[]; withoutFlags: number },
): SymbolRow[] {
  return symbolsWhere(
    snapshot,
    `s.file_id = $fileId AND f.role = ${FileRole.source}
     AND s.kind IN (SELECT value FROM json_each($kinds)) AND s.flags & $withoutFlags = 0
     AND NOT EXISTS (SELECT 1 FROM edges e WHERE e.target = s.key AND ${live("e")} AND e.source IS NOT s.id)
     ORDER BY s.line`,
    { fileId, ...filter },
  )
}

/** Just enough of some symbols to tell which encloses a line, and to name it. */
export function symbolSpans(snapshot: Snapshot, ids: number[]): SymbolSpan[] {
  return selectAll(
    snapshot,
    `SELECT s.id, name, container, start_line AS startLine, end_line AS endLine
     FROM json_each($ids) j CROSS JOIN symbols s ON s.id = j.value`,
    { ids },
  )
}

/** The lines of the symbols nested in one, as far as they start by line `last`. */
export function memberSpans(
  snapshot: Snapshot,
  { fileId, line, depth }: SymbolRow,
  last: number,
): [startLine: number, endLine: number][] {
  return selectTuples(
    snapshot,
    `SELECT start_line, end_line FROM symbols
     WHERE file_id = $fileId AND depth > $depth AND start_line > $line AND start_line <= $last`,
    { fileId, depth, line, last },
  )
}

export function symbolIdsInFiles(snapshot: Snapshot, fileIds: number[]): number[] {
  const sql = "SELECT id FROM symbols WHERE file_id IN (SELECT value FROM json_each($fileIds))"
  return selectColumn(snapshot, sql, { fileIds })
}

// The rest look at the symbols of every generation, which saves a join. `symbolsByIds` keeps the live ones.

export function lastSymbolId(snapshot: Snapshot): number {
  return selectOne<{ last: number }>(snapshot, "SELECT coalesce(max(id), 0) AS last FROM symbols").last
}

export function symbolNames(snapshot: Snapshot, kind?: string): [id: number, name: string][] {
  return selectTuples(
    snapshot,
    `SELECT id, coalesce(${nameOf("s")}, '') FROM symbols s WHERE $kind IS NULL OR kind = $kind`,
    {
      kind: kind ?? null,
    },
  )
}

/** In any case of ASCII. It reads only the index of names. */
export function symbolIdsContaining(snapshot: Snapshot, fragment: string): number[] {
  const like = `%${fragment.replace(/[\\%_]/g, "\\$&")}%`
  return selectColumn(snapshot, "SELECT id FROM symbols WHERE name LIKE $like ESCAPE '\\'", { like })
}

/** Names that differ only in case count as one. */
export function namesOfLength(snapshot: Snapshot, least: number, most: number): string[] {
  const sql = "SELECT DISTINCT name COLLATE NOCASE FROM symbols WHERE length(name) BETWEEN $least AND $most"
  return selectColumn(snapshot, sql, { least, most })
}

/** `condition` is about the symbols `s` and their files `f`, and may go on with ORDER BY. */
function symbolsWhere(snapshot: Snapshot, condition: string, parameters: Bindings): SymbolRow[] {
  return selectAll(
    snapshot,
    `SELECT s.id, s.key, s.file_id AS fileId, ${nameOf("s")} AS name, s.container, s.kind, f.path AS file, f.role, f.language, s.line,
       s.start_line AS startLine, s.end_line AS endLine, s.depth, s.flags, s.signature, s.doc
     ${LIVE_SYMBOLS} AND ${nameOf("s")} IS NOT NULL AND ${condition}`,
    parameters,
  )
}
