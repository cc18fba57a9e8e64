// Runs the store's statements on a snapshot. Parameters are named, and `$generation` is always bound, for `live()`:
//   selectOne<{ id: number }>(snapshot, `SELECT id FROM files f WHERE ${live("f")} AND path = $path`, { path })
// Nothing outside the store imports this module, which is what keeps SQL inside it.

import type { Database, SQLQueryBindings } from "bun:sqlite"

/** The key under which a snapshot holds its connection. */
export const CONNECTION = Symbol("connection")

export interface Readable {
  readonly [CONNECTION]: Database
  readonly generation: number
}

/** A list is bound as JSON, for `json_each`. */
export type Bindings = Record<string, string | number | null | readonly (string | number)[]>

export function selectAll<Row>(from: Readable, sql: string, parameters: Bindings = {}): Row[] {
  return from[CONNECTION].query<Row, [SQLQueryBindings]>(sql).all(bind(from, parameters))
}

export function selectFirst<Row>(from: Readable, sql: string, parameters: Bindings = {}): Row | undefined {
  return from[CONNECTION].query<Row, [SQLQueryBindings]>(sql).get(bind(from, parameters)) ?? undefined
}

/** For a statement that always has a row, such as a count. */
export function selectOne<Row>(from: Readable, sql: string, parameters: Bindings = {}): Row {
  return required(selectFirst<Row>(from, sql, parameters), sql)
}

/** Like `selectAll`, with rows as tuples, which is faster for long results. */
export function selectTuples<Row extends unknown[]>(from: Readable, sql: string, parameters: Bindings = {}): Row[] {
  return from[CONNECTION].query(sql).values(bind(from, parameters)) as Row[]
}

export function selectColumn<Value>(from: Readable, sql: string, parameters: Bindings = {}): Value[] {
  return selectTuples<[Value]>(from, sql, parameters).map(([value]) => value)
}

/** The first value of a statement on a bare connection, with positional parameters. NULL is undefined. */
export function selectValue<Value = number>(db: Database, sql: string, ...parameters: number[]): Value | undefined {
  const [row] = db.query(sql).values(...parameters) as [Value | null][]
  return row?.[0] ?? undefined
}

/** A row that a sound index cannot lack. */
export function required<Row>(row: Row | null | undefined, what: string): Row {
  if (row === undefined || row === null) throw new Error(`the index has no row for ${what}`)
  return row
}

function bind({ generation }: Readable, parameters: Bindings): Record<string, string | number | null> {
  const bound: Record<string, string | number | null> = { $generation: generation }
  for (const [name, value] of Object.entries(parameters)) {
    bound[`$${name}`] = typeof value === "object" && value !== null ? JSON.stringify(value) : value
  }
  return bound
}
