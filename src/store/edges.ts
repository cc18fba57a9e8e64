import { Confidence, EdgeKind, type FileRole, nameKey } from "./model"
import { live } from "./schema"
import type { Bindings } from "./select"
import { selectAll, selectColumn, selectFirst, selectTuples } from "./select"
import type { Snapshot } from "./snapshot"
import type { SymbolRow } from "./symbols"

export interface EdgeRow {
  file: string
  fileId: number
  role: FileRole
  line: number
  /** The row of the symbol that it starts in; null at the top level of the file. */
  source: number | null
  kind: EdgeKind
  confidence: Confidence
  /** A symbol's key, a `fileKey` or a `nameKey`. */
  target: number
  /** The imported path, or the name that has no target. */
  name: string | null
}

/** An import, or an edge without a target. */
export type NamedEdge = EdgeRow & { name: string }

export function isNamed(edge: EdgeRow): edge is NamedEdge {
  return edge.name !== null
}

export type Use = Pick<EdgeRow, "line" | "kind" | "confidence"> & { key: number }
export type Lines = Pick<SymbolRow, "fileId" | "startLine" | "endLine">

/** An edge whose target is a symbol. */
const LINKED = `${live("e")} AND e.confidence <= ${Confidence.guess} AND e.kind != ${EdgeKind.import}`
const CERTAIN_IN_FILE = `FROM edges e WHERE file_id = $fileId AND ${live("e")} AND confidence = ${Confidence.certain}`

export function edgesTo(snapshot: Snapshot, target: number): EdgeRow[] {
  return edgesWhere(snapshot, "e.target = $target", { target })
}

/** The edges that start in a symbol, and in the symbols nested in it. */
export function edgesFrom(snapshot: Snapshot, { id, fileId, startLine, endLine, depth }: SymbolRow): EdgeRow[] {
  return edgesWhere(
    snapshot,
    `e.file_id = $fileId AND e.line BETWEEN $startLine AND $endLine
     AND (e.source = $id OR (SELECT depth FROM symbols WHERE id = e.source) > $depth)`,
    { id, fileId, startLine, endLine, depth },
  )
}

export function edgesOfFile(snapshot: Snapshot, fileId: number): EdgeRow[] {
  return edgesWhere(snapshot, "e.file_id = $fileId", { fileId })
}

export function importsOfFile(snapshot: Snapshot, fileId: number): EdgeRow[] {
  return edgesWhere(snapshot, `e.file_id = $fileId AND e.kind = ${EdgeKind.import}`, { fileId })
}

/** The edges of a file that start in no symbol. */
export function topLevelEdges(snapshot: Snapshot, fileId: number): EdgeRow[] {
  return edgesWhere(snapshot, "e.file_id = $fileId AND e.source IS NULL", { fileId })
}

export function hasTopLevelCall(snapshot: Snapshot, { fileId, startLine, endLine }: Lines): boolean {
  const sql = `SELECT 1 FROM edges e WHERE e.file_id = $fileId AND e.line BETWEEN $startLine AND $endLine
    AND e.kind = ${EdgeKind.call} AND e.source IS NULL AND ${live("e")} LIMIT 1`
  return selectFirst(snapshot, sql, { fileId, startLine, endLine }) !== undefined
}

/** The edges from a method to those that it overrides. */
export function overridesFrom(snapshot: Snapshot, { id, fileId }: SymbolRow): EdgeRow[] {
  const condition = `e.file_id = $fileId AND e.source = $id AND e.kind = ${EdgeKind.overrides}`
  return edgesWhere(snapshot, condition, { id, fileId })
}

/** The edges that have this name and could go anywhere. */
export function unresolvedEdges(snapshot: Snapshot, name: string): NamedEdge[] {
  const condition = `e.target = $target AND e.confidence = ${Confidence.unresolved}`
  return edgesWhere(snapshot, condition, { target: nameKey(name) }).filter(isNamed)
}

export function unresolvedCalls(snapshot: Snapshot, name: string): NamedEdge[] {
  return unresolvedEdges(snapshot, name).filter(({ kind }) => kind === EdgeKind.call)
}

/** What some lines call or mention. */
export function usesOf(snapshot: Snapshot, { fileId, startLine, endLine }: Lines): Use[] {
  return selectAll(
    snapshot,
    `SELECT e.target AS key, e.line, e.kind, e.confidence FROM edges e
     WHERE e.file_id = $fileId AND e.line BETWEEN $startLine AND $endLine AND ${LINKED}`,
    { fileId, startLine, endLine },
  )
}

/** The rows of the symbols that call, mention or override one. */
export function userIds(snapshot: Snapshot, key: number, limit: number): number[] {
  const sql = `SELECT DISTINCT e.source FROM edges e WHERE e.target = $key AND e.source IS NOT NULL AND ${LINKED} LIMIT ${limit}`
  return selectColumn(snapshot, sql, { key })
}

/** The rows of the methods that override one. */
export function overriderIds(snapshot: Snapshot, key: number, limit: number): number[] {
  const sql = `SELECT e.source FROM edges e WHERE e.target = $key AND e.kind = ${EdgeKind.overrides} AND ${live("e")} LIMIT ${limit}`
  return selectColumn(snapshot, sql, { key })
}

/** It counts the edges of every generation, and so needs only their index. */
export function mayHaveMoreEdgesTo(snapshot: Snapshot, key: number, count: number): boolean {
  return (
    selectFirst(snapshot, "SELECT 1 FROM edges WHERE target = $key LIMIT 1 OFFSET $count", { key, count }) !== undefined
  )
}

/**
 * The symbols that a file is certain to use, and how often.
 * `implements` is left out: a Go type can satisfy an interface that it has never heard of.
 */
export function usedSymbols(snapshot: Snapshot, fileId: number): [id: number, fileId: number, count: number][] {
  return selectTuples(
    snapshot,
    `SELECT s.id, s.file_id, uses FROM (SELECT target, count(*) AS uses ${CERTAIN_IN_FILE}
       AND kind IN (${EdgeKind.call}, ${EdgeKind.reference}, ${EdgeKind.extends}) GROUP BY +target)
     CROSS JOIN symbols s ON s.key = target`,
    { fileId },
  )
}

/** The project's files that a file imports. */
export function importedPaths(snapshot: Snapshot, fileId: number): [line: number, path: string][] {
  return selectTuples(snapshot, `SELECT line, name ${CERTAIN_IN_FILE} AND kind = ${EdgeKind.import}`, { fileId })
}

/** `condition` is about the edges `e` and their files `f`. Production code comes first, then it goes by place. */
function edgesWhere(snapshot: Snapshot, condition: string, parameters: Bindings): EdgeRow[] {
  return selectAll(
    snapshot,
    `SELECT f.path AS file, e.file_id AS fileId, f.role, e.line, e.source, e.kind, e.confidence, e.target, e.name
     FROM edges e CROSS JOIN files f ON f.id = e.file_id
     WHERE ${live("e")} AND ${condition} ORDER BY f.role, f.path, e.seq`,
    parameters,
  )
}
