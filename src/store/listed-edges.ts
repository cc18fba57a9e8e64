// Users' SQL sees one view of all edges, though SQLite cannot read the packed lists that hold most of them. Each part
// that is packed is copied into a temporary table, but only once a query is seen to need it: until then the part is
// one row whose every varying column raises an error. `WHERE kind = 'import'` never looks at that row.

import type { Database } from "bun:sqlite"
import { messageOf } from "../platform/errors"
import { edgeOf } from "./edges"
import { type Cell, insertAll } from "./insert"
import { UseStatus } from "./model"
import { CONNECTION } from "./select"
import type { Snapshot } from "./snapshot"
import { isReference, isUntargetedCall, type StoredUse } from "./use-list"
import { allUses } from "./uses"

export interface ListedPart {
  table: string
  /** The SQL of the view's columns that are the same in all of its rows. */
  constants: Record<string, string>
  holds(use: StoredUse): boolean
}

export const LISTED_PARTS: ListedPart[] = [
  { table: "listed_references", constants: { kind: "'reference'" }, holds: isReference },
  {
    table: "listed_unresolved_calls",
    constants: { kind: "'call'", role: "'call'", confidence: "'unresolved'" },
    holds: (use) => isUntargetedCall(use) && use.status !== UseStatus.external,
  },
  {
    table: "listed_external_calls",
    constants: { kind: "'call'", role: "'call'", confidence: "'external'" },
    holds: (use) => isUntargetedCall(use) && use.status === UseStatus.external,
  },
]

export function createTripwires(db: Database): void {
  db.run("CREATE TEMP TABLE IF NOT EXISTS tripwire AS SELECT '' AS blank")
}

/** A SELECT of these columns that fails, naming the part, as soon as anything but a constant is asked of it. */
export function tripwireSql({ table, constants }: ListedPart, columns: string[]): string {
  const failure = `json_extract('{}', blank || '${table}')`
  return `SELECT ${columns.map((column) => constants[column] ?? failure).join(", ")} FROM temp.tripwire WHERE ${failure}`
}

/** The second wording is that of the older SQLite in macOS. */
const BAD_JSON_PATH = /(?:bad JSON path:|JSON path error near) '(\w+)'/

export function partNamedIn(error: unknown): ListedPart | undefined {
  const path = messageOf(error).match(BAD_JSON_PATH)?.[1]
  return LISTED_PARTS.find(({ table }) => table === path)
}

const COLUMNS = 8

export function fillPart(snapshot: Snapshot, { table, holds }: ListedPart): void {
  const db = snapshot[CONNECTION]
  db.run(`CREATE TEMP TABLE ${table} (file_id INTEGER, line INTEGER, source INTEGER, kind INTEGER, use INTEGER,
    confidence INTEGER, target INTEGER, name TEXT)`)
  for (const file of allUses(snapshot)) {
    const cells: Cell[] = []
    for (const stored of file.list.all().filter(holds)) {
      const { fileId, line, source, kind, use, confidence, target, name } = edgeOf(file, stored)
      cells.push(fileId, line, source, kind, use, confidence, target, name)
    }
    insertAll(db, `temp.${table}`, COLUMNS, cells)
  }
  db.run(`CREATE INDEX temp.${table}_by_target ON ${table} (target)`)
}
