// A route's symbol has the path that its own file states. Its whole path depends on other files, and so is kept with
// its file's uses, which are written anew when those change.
import { FileRole, SymbolFlag } from "./model"
import { live } from "./schema"
import { selectAll } from "./select"
import type { Snapshot } from "./snapshot"

export interface RouteRow {
  /** The row of its symbol. */
  id: number
  method: string
  path: string
  framework: string
  /** A symbol's key. */
  handler: number | null
  file: string
  /** Its file's, unless it is in a test inside that file. */
  role: FileRole
  line: number
}

const LIVE_ROUTES = `main.routes r CROSS JOIN main.uses u ON u.id = r.uses_id AND ${live("u")}`

/** By place. */
export function allRoutes(snapshot: Snapshot): RouteRow[] {
  return selectAll(
    snapshot,
    `SELECT s.id, r.method, r.path, r.framework, r.handler, f.path AS file, s.line,
       iif(s.flags & ${SymbolFlag.test}, ${FileRole.test}, f.role) AS role
     FROM ${LIVE_ROUTES} CROSS JOIN symbols s ON s.id = r.symbol CROSS JOIN files f ON f.id = s.file_id
     ORDER BY f.path, s.line, r.rowid`,
    {},
  )
}

/** The SQL for a symbol's name. It is NULL for what looked like a route in its own file, and turned out to be none. */
export function nameOf(symbol: string): string {
  const wholeName = `SELECT r.method || ' ' || r.path FROM ${LIVE_ROUTES} WHERE r.symbol = ${symbol}.id`
  return `iif(${symbol}.kind = 'route', (${wholeName}), ${symbol}.name)`
}
