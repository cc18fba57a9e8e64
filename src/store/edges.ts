// The graph's edges, which are kept in two ways. Those that walks follow are rows: calls that have a target, heritage
// and imports. The many others, references and calls without a target, are read out of each file's list of uses.

import { Confidence, EdgeKind, type FileRole, nameKey, USE_RULE_SHIFT, UseRole, UseStatus } from "./model"
import { PACKAGE_IMPORTS } from "./package-imports"
import { IS_HERITAGE, IS_OUTSIDE_IMPORT, live } from "./schema"
import { type Bindings, selectAll, selectColumn, selectFirst, selectTuples } from "./select"
import type { Snapshot } from "./snapshot"
import type { SymbolRow } from "./symbols"
import { isReference, isUntargetedCall, type Library, type StoredUse } from "./use-list"
import { type FileUses, filesUsing, usesInFile } from "./uses"

export interface EdgeRow {
  file: string
  fileId: number
  /** Of its file. */
  role: FileRole
  line: number
  /** The row of the symbol that it starts in; null at the top level of the file. */
  source: number | null
  kind: EdgeKind
  use: UseRole
  /** UseFlag */
  flags: number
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

const WHOLE_FILE = { startLine: 0, endLine: Number.MAX_SAFE_INTEGER }

/** Every edge to a symbol or a file. */
export function edgesTo(snapshot: Snapshot, target: number): EdgeRow[] {
  const rows = rowsWhere(snapshot, "e.target = $target", { target })
  const imports = packageImportsWhere(snapshot, "e.target = $target", { target })
  return [...rows, ...imports, ...referencesTo(snapshot, target)].sort(inOrder)
}

export function callsTo(snapshot: Snapshot, target: number): EdgeRow[] {
  return rowsWhere(snapshot, `e.target = $target AND e.kind = ${EdgeKind.call}`, { target })
}

/** From what extends, implements or overrides a symbol. */
export function heritageTo(snapshot: Snapshot, target: number): EdgeRow[] {
  return rowsWhere(snapshot, `e.target = $target AND ${IS_HERITAGE}`, { target })
}

/** To what a symbol extends, implements or overrides, in the order in which that is written. */
export function heritageFrom(snapshot: Snapshot, { id }: SymbolRow): EdgeRow[] {
  return rowsWhere(snapshot, `e.source = $id AND ${IS_HERITAGE}`, { id })
}

/** The uses of a symbol that are no calls, in no order. */
export function referencesTo(snapshot: Snapshot, target: number): EdgeRow[] {
  return listedTo(snapshot, target, isReference)
}

/** The edges that start in a symbol, and in the symbols nested in it. */
export function edgesFrom(snapshot: Snapshot, symbol: SymbolRow): EdgeRow[] {
  const { id, fileId, startLine, endLine, depth } = symbol
  const sql = `SELECT id FROM symbols
    WHERE file_id = $fileId AND depth > $depth AND start_line <= $endLine AND end_line >= $startLine`
  const sources = new Set([id, ...selectColumn<number>(snapshot, sql, { fileId, depth, startLine, endLine })])
  return edgesOnLines(snapshot, symbol).filter(({ source }) => source !== null && sources.has(source))
}

export function edgesOfFile(snapshot: Snapshot, fileId: number): EdgeRow[] {
  return edgesOnLines(snapshot, { fileId, ...WHOLE_FILE })
}

/** Those that have a target, and that the language itself makes: none of a framework's. */
export function callsOfFile(snapshot: Snapshot, fileId: number): EdgeRow[] {
  const isWritten = `e.kind = ${EdgeKind.call} AND e.flags >> ${USE_RULE_SHIFT} = 0`
  return rowsWhere(snapshot, `e.file_id = $fileId AND ${isWritten}`, { fileId })
}

export function importsOfFile(snapshot: Snapshot, fileId: number): NamedEdge[] {
  const single = rowsWhere(snapshot, `e.file_id = $fileId AND e.kind = ${EdgeKind.import}`, { fileId })
  const whole = packageImportsWhere(snapshot, "e.file_id = $fileId", { fileId })
  return [...single, ...whole].filter(isNamed).sort(inOrder)
}

/** The imports from outside the project whose specifiers start so. */
export function importsStartingWith(snapshot: Snapshot, prefix: string): NamedEdge[] {
  const condition = `${IS_OUTSIDE_IMPORT} AND name >= $prefix AND name < $prefix || char(1114111)`
  return rowsWhere(snapshot, condition, { prefix }).filter(isNamed)
}

/** The edges of a file that start in no symbol. */
export function topLevelEdges(snapshot: Snapshot, fileId: number): EdgeRow[] {
  return edgesOfFile(snapshot, fileId).filter(({ source }) => source === null)
}

/** The uses of this name, in any role, that could mean anything. */
export function unresolvedEdges(snapshot: Snapshot, name: string): NamedEdge[] {
  const isOpen = ({ status }: StoredUse): boolean => status === UseStatus.unresolved
  return listedTo(snapshot, nameKey(name), isOpen).filter(isNamed).sort(inOrder)
}

/** The calls of this name that are unresolved or leave the project, in no order. */
export function untargetedCalls(snapshot: Snapshot, name: string): EdgeRow[] {
  return listedTo(snapshot, nameKey(name), isUntargetedCall)
}

/** The uses of whatever libraries offer under this name. */
export function libraryUses(snapshot: Snapshot, name: string): (EdgeRow & { library: Library })[] {
  const edges = filesUsing(snapshot, nameKey(name)).flatMap((file) =>
    file.list.ofLibrary(name).flatMap((use) => (use.library ? { ...edgeOf(file, use), library: use.library } : [])),
  )
  return edges.toArray().sort(inOrder)
}

/** What some lines call or mention. */
export function usesOf(snapshot: Snapshot, lines: Lines): Use[] {
  return edgesOnLines(snapshot, lines)
    .filter(({ kind, confidence }) => confidence <= Confidence.guess && kind !== EdgeKind.import)
    .map(({ target, line, kind, confidence }) => ({ key: target, line, kind, confidence }))
}

/** The rows of the symbols that call, mention or override one. */
export function userIds(snapshot: Snapshot, key: number, limit: number): number[] {
  const sql = `SELECT DISTINCT e.source FROM edges e
    WHERE e.target = $key AND e.source IS NOT NULL AND ${live("e")} LIMIT $limit`
  const ids = new Set(selectColumn<number>(snapshot, sql, { key, limit }))
  for (const { list, firstSymbol } of filesUsing(snapshot, key)) {
    if (ids.size >= limit) break
    for (const use of list.to(key)) if (isReference(use) && use.source >= 0) ids.add(firstSymbol + use.source)
  }
  return [...ids].slice(0, limit)
}

/** The rows of the methods that override one. */
export function overriderIds(snapshot: Snapshot, key: number, limit: number): number[] {
  const sql = `SELECT e.source FROM edges e
    WHERE e.target = $key AND e.kind = ${EdgeKind.overrides} AND ${live("e")} LIMIT $limit`
  return selectColumn(snapshot, sql, { key, limit })
}

/** It counts the calls and heritage of every generation, and so needs only their index. */
export function mayHaveMoreEdgesTo(snapshot: Snapshot, key: number, count: number): boolean {
  const sql = "SELECT 1 FROM edges WHERE target = $key LIMIT 1 OFFSET $count"
  return selectFirst(snapshot, sql, { key, count }) !== undefined
}

/** The symbols that a file is certain to use, and how often. */
export function usedSymbols(snapshot: Snapshot, fileId: number): [id: number, fileId: number, count: number][] {
  const counts = new Map<number, number>()
  for (const use of usesInFile(snapshot, fileId)?.list.all() ?? []) {
    if (use.status !== UseStatus.certain || use.role === UseRole.declare || use.role === UseRole.import) continue
    counts.set(use.key, (counts.get(use.key) ?? 0) + 1)
  }
  const sql = "SELECT s.id, s.file_id, s.key FROM json_each($keys) k CROSS JOIN symbols s ON s.key = k.value"
  const rows = selectTuples<[number, number, number]>(snapshot, sql, { keys: [...counts.keys()] })
  return rows.map(([id, file, key]) => [id, file, counts.get(key) ?? 1])
}

/** The project's files that a file imports. */
export function importedPaths(snapshot: Snapshot, fileId: number): [line: number, path: string][] {
  const sql = `SELECT line, name FROM edges e
    WHERE file_id = $fileId AND ${live("e")} AND confidence = ${Confidence.certain} AND kind = ${EdgeKind.import}
    UNION ALL SELECT line, name FROM ${PACKAGE_IMPORTS} WHERE file_id = $fileId`
  return selectTuples(snapshot, sql, { fileId })
}

export function edgesOnLines(snapshot: Snapshot, { fileId, startLine, endLine }: Lines): EdgeRow[] {
  const condition = "e.file_id = $fileId AND e.line BETWEEN $startLine AND $endLine"
  const lines = { fileId, startLine, endLine }
  const edges = [...rowsWhere(snapshot, condition, lines), ...packageImportsWhere(snapshot, condition, lines)]
  const file = usesInFile(snapshot, fileId)
  if (!file) return edges
  for (const use of file.list.between(startLine, endLine)) {
    if (isReference(use) || isUntargetedCall(use)) edges.push(edgeOf(file, use))
  }
  return edges.sort((one, other) => one.line - other.line)
}

export function edgeOf({ file, fileId, role, firstSymbol }: FileUses, use: StoredUse): EdgeRow {
  return {
    file,
    fileId,
    role,
    line: use.line,
    source: use.source < 0 ? null : firstSymbol + use.source,
    kind: use.role === UseRole.call ? EdgeKind.call : EdgeKind.reference,
    use: use.role,
    flags: use.flags,
    confidence: use.status === UseStatus.local ? Confidence.unresolved : use.status,
    target: use.key,
    name: use.name,
  }
}

/** Production code comes first, then it goes by place. */
export function inOrder(one: EdgeRow, other: EdgeRow): number {
  if (one.fileId === other.fileId) return one.line - other.line
  return one.role - other.role || (one.file < other.file ? -1 : 1)
}

function listedTo(snapshot: Snapshot, key: number, accept: (use: StoredUse) => boolean): EdgeRow[] {
  const edges: EdgeRow[] = []
  for (const file of filesUsing(snapshot, key)) {
    for (const use of file.list.to(key)) if (accept(use)) edges.push(edgeOf(file, use))
  }
  return edges
}

/** The role of a row `e`, which follows from its kind. */
export const ROLE_OF_ROW = `CASE e.kind WHEN ${EdgeKind.call} THEN ${UseRole.call}
  WHEN ${EdgeKind.import} THEN ${UseRole.import} ELSE ${UseRole.inherit} END`

const SELECT_EDGES = `SELECT f.path AS file, e.file_id AS fileId, f.role, e.line, e.source, e.kind, ${ROLE_OF_ROW} AS use,
  e.flags, e.confidence, e.target, e.name`

/** `condition` is about the edges `e` and their files `f`. Every index gives the rows of one line in their written order. */
function rowsWhere(snapshot: Snapshot, condition: string, parameters: Bindings): EdgeRow[] {
  const from = `edges e CROSS JOIN files f ON f.id = e.file_id WHERE ${live("e")} AND ${condition}`
  return selectAll<EdgeRow>(snapshot, `${SELECT_EDGES} FROM ${from}`, parameters).sort(inOrder)
}

function packageImportsWhere(snapshot: Snapshot, condition: string, parameters: Bindings): EdgeRow[] {
  const from = `${PACKAGE_IMPORTS} e CROSS JOIN files f ON f.id = e.file_id WHERE ${condition}`
  const edges = selectAll<NamedEdge>(snapshot, `${SELECT_EDGES} FROM ${from}`, parameters)
  return edges.sort((one, other) => (one.name < other.name ? -1 : Number(one.name > other.name)))
}
