import type { Database } from "bun:sqlite"

export type Cell = number | string | null

const BATCH_ROWS = [32, 4, 1]

/** Inserts the rows whose cells follow each other in `cells`, many to a statement: starting one costs more than a row. */
export function insertAll(db: Database, table: string, width: number, cells: Cell[]): void {
  const row = `(${"?,".repeat(width - 1)}?)`
  let at = 0
  for (const size of BATCH_ROWS) {
    if (at + size * width > cells.length) continue
    const insert = db.query(`INSERT INTO ${table} VALUES ${`${row},`.repeat(size - 1)}${row}`)
    for (; at + size * width <= cells.length; at += size * width) insert.run(...cells.slice(at, at + size * width))
  }
}
