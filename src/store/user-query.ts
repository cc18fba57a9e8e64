// Runs the SQL of `query_graph`. A query is first compiled in an empty database that has only the names of the public
// views, so `SELECT * FROM chunks` fails there, and never reaches the index's own tables.

import { Database } from "bun:sqlite"
import { CairnError, messageOf } from "../platform/errors"
import { isCorruption } from "./database"
import { createTripwires, fillPart, type ListedPart, partNamedIn } from "./listed-edges"
import { CONNECTION } from "./select"
import type { Snapshot } from "./snapshot"
import { createViewSql, type Edition, SCHEMA, signatureOf, VIEW_NAMES } from "./views"

export interface Selection {
  sql: string
  offset: number
  limit: number
}

export interface Table {
  columns: string[]
  rows: unknown[][]
}

const MAX_RESULT_MB = 4
const SCHEMA_ROOT_PAGE = 1

/** Runs a user's SELECT on the views. It cannot be interrupted, so it belongs in a process of its own. */
export function runUserQuery(snapshot: Snapshot, { sql, offset, limit }: Selection): Table {
  // Only a SELECT parses as a subquery, which rules out PRAGMA, ATTACH and VACUUM INTO.
  const wrapped = `SELECT * FROM (\n${sql.trim().replace(/[;\s]+$/, "")}\n) LIMIT ${limit} OFFSET ${offset}`
  try {
    const edition = editionFor(wrapped)
    createTripwires(snapshot[CONNECTION])
    return runOnViews(snapshot, wrapped, edition, new Set())
  } catch (error) {
    if (error instanceof CairnError || isCorruption(error)) throw error
    throw wrongQuery(messageOf(error))
  }
}

/** A query that an added column makes ambiguous was written before it, and still means what it did. */
function editionFor(sql: string): Edition {
  try {
    assertViewsOnly(sql, { added: true })
    return { added: true }
  } catch (error) {
    if (!messageOf(error).startsWith("ambiguous column name")) throw error
    assertViewsOnly(sql, { added: false })
    return { added: false }
  }
}

/** Starts again each time that the query turns out to need another part of the packed edges. */
function runOnViews(snapshot: Snapshot, sql: string, edition: Edition, filled: Set<ListedPart>): Table {
  const db = snapshot[CONNECTION]
  for (const view of VIEW_NAMES) {
    db.run(`DROP VIEW IF EXISTS temp.${view}`)
    db.run(createViewSql(view, edition, snapshot.generation, filled))
  }
  try {
    return tableOf(db, sql)
  } catch (error) {
    const needed = partNamedIn(error)
    if (!needed || filled.has(needed)) throw error
    fillPart(snapshot, needed)
    return runOnViews(snapshot, sql, edition, filled.add(needed))
  }
}

/** Compiles the query where nothing but the views' names exists, then looks for SQLite's own tables in its program. */
function assertViewsOnly(sql: string, edition: Edition): void {
  using empty = new Database(":memory:")
  empty.run("PRAGMA temp_store = MEMORY")
  for (const view of VIEW_NAMES) empty.run(`CREATE TEMP TABLE ${signatureOf(view, edition)}`)
  const statement = empty.prepare(sql)
  if (statement.paramsCount > 0) throw wrongQuery("parameters are not supported")
  if (statement.toString() !== sql) throw wrongQuery("there is more than one statement")
  const program = (query: string) =>
    empty.prepare<{ opcode: string; p2: number; p4: string }, []>(`EXPLAIN ${query}`).all()
  const jsonTables = program("SELECT * FROM json_each(1), json_tree(1)").map(({ p4 }) => p4)
  const strays = program(sql).some(({ opcode, p2, p4 }) =>
    opcode === "VOpen" ? !jsonTables.includes(p4) : opcode === "OpenRead" && p2 === SCHEMA_ROOT_PAGE,
  )
  if (strays) throw wrongQuery("it reads one of SQLite's own tables")
}

function tableOf(db: Database, sql: string): Table {
  using statement = db.prepare<Record<string, unknown>, []>(sql)
  const columns = statement.columnNames
  const rows: unknown[][] = []
  let size = 0
  for (const record of statement.iterate()) {
    const row = columns
      .map((column) => record[column])
      .map((cell) => (cell instanceof Uint8Array ? cell.toHex() : cell))
    size += row.reduce((sum: number, cell) => sum + String(cell).length, 0)
    if (size > MAX_RESULT_MB * 1e6)
      throw new CairnError(
        "invalid_argument",
        `the result is over ${MAX_RESULT_MB} MB; select less, or lower \`limit\``,
      )
    rows.push(row)
  }
  return { columns, rows }
}

function wrongQuery(cause: string): CairnError {
  return new CairnError("invalid_argument", `${cause}; write one SELECT over ${SCHEMA}`)
}
