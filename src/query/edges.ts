import type { Confidence, EdgeKind, FileRole } from "../store/model"
import { live } from "../store/schema"
import type { Snapshot } from "../store/snapshot"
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

/** The snapshot's edges `e`, with their files `f`, for which `condition` holds: production code first, then by place. */
export function edgesWhere(
  snapshot: Snapshot,
  condition: string,
  parameters: Record<string, string | number | null> = {},
): EdgeRow[] {
  return snapshot.all<EdgeRow>(
    `SELECT f.path AS file, e.file_id AS fileId, f.role, e.line, e.source, e.kind, e.confidence, e.target, e.name
     FROM edges e CROSS JOIN files f ON f.id = e.file_id WHERE ${live("e")} AND ${condition} ORDER BY f.role, f.path, e.seq`,
    parameters,
  )
}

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
