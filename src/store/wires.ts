// What a project asks of others, or serves to them: requests that none of its own routes is sure to take, calls on gRPC
// clients, and the types that implement gRPC services. A question to a group matches these across its members.
import type { FileRole, WireKind } from "./model"
import { live } from "./schema"
import { selectAll } from "./select"
import type { Snapshot } from "./snapshot"

export interface WireRow {
  file: string
  fileId: number
  role: FileRole
  line: number
  /** A request's method, or the name of a service. */
  scope: string
  /** A URL, the name of an RPC, or that of a type. */
  key: string
  isSure: number
}

export function wiresOf(snapshot: Snapshot, kind: WireKind): WireRow[] {
  return selectAll(
    snapshot,
    `SELECT f.path AS file, f.id AS fileId, f.role, w.line, w.scope, w.key, w.is_sure AS isSure
     FROM wires w CROSS JOIN uses u ON u.id = w.uses_id CROSS JOIN files f ON f.id = u.file_id
     WHERE w.kind = $kind AND ${live("u")} ORDER BY f.role, f.path, w.line`,
    { kind },
  )
}
