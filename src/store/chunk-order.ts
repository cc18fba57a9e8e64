// The order in which a search goes through chunks: production code first, then by path and line. Having SQLite join
// and sort thousands of candidates would cost more than finding a page of hits in them, so a reader keeps all chunks
// in that order. An edit only adds to the list. A chunk that has been retired stays in it, and has no text.
import type { FileRole } from "./model"
import { CONNECTION, selectAll, selectColumn } from "./select"
import type { Snapshot } from "./snapshot"

export interface ChunkEntry {
  id: number
  firstLine: number
  fileId: number
  file: string
  fileSize: number
  role: FileRole
  language: string | null
  born: number
}

/** Up to this many candidates, SQLite is quick enough. */
const FEW = 100

const SELECT = `SELECT c.id, c.first_line AS firstLine, f.id AS fileId, f.path AS file, f.size AS fileSize, f.role,
  f.language, f.born`
const IN_ORDER = "ORDER BY f.role, f.path, c.first_line"

interface Order {
  entries: ChunkEntry[]
  lastId: number
  /** How many edits have added, many of which replaced others. */
  added: number
}

const orders = new WeakMap<object, Order>()

/** The snapshot's chunks among `ids`, or all of them. */
export function orderedChunks(snapshot: Snapshot, ids?: number[]): ChunkEntry[] {
  const dead = new Set(selectColumn<number>(snapshot, "SELECT id FROM files WHERE died <= $generation"))
  return ofAnyGeneration(snapshot, ids).filter(({ fileId, born }) => born <= snapshot.generation && !dead.has(fileId))
}

function ofAnyGeneration(snapshot: Snapshot, ids?: number[]): ChunkEntry[] {
  if (ids && ids.length <= FEW) {
    const chosen = "json_each($ids) j CROSS JOIN chunks c ON c.id = j.value CROSS JOIN files f ON f.id = c.file_id"
    return selectAll(snapshot, `${SELECT} FROM ${chosen} ${IN_ORDER}`, { ids })
  }
  const { entries, lastId } = currentOrder(snapshot)
  if (!ids) return entries
  const isChosen = new Uint8Array(lastId + 1)
  for (const id of ids) isChosen[id] = 1
  return entries.filter(({ id }) => isChosen[id] === 1)
}

function currentOrder(snapshot: Snapshot): Order {
  const known = orders.get(snapshot[CONNECTION])
  const order = known && known.added * 2 < known.entries.length ? known : { entries: [], lastId: 0, added: 0 }
  const sql = `${SELECT} FROM chunks c CROSS JOIN files f ON f.id = c.file_id WHERE c.id > $lastId ${IN_ORDER}`
  const newer = selectAll<ChunkEntry>(snapshot, sql, { lastId: order.lastId })
  if (newer.length === 0) return order
  const current = {
    entries: order.entries.length > 0 ? merged(order.entries, newer) : newer,
    lastId: newer.reduce((last, { id }) => Math.max(last, id), 0),
    added: order === known ? order.added + newer.length : 0,
  }
  orders.set(snapshot[CONNECTION], current)
  return current
}

function merged(older: ChunkEntry[], newer: ChunkEntry[]): ChunkEntry[] {
  const all: ChunkEntry[] = []
  let at = 0
  for (const entry of older) {
    for (let next = newer[at]; next && isBefore(next, entry); next = newer[++at]) all.push(next)
    all.push(entry)
  }
  return all.concat(newer.slice(at))
}

/** Two versions of one file are never live together, so their order does not matter. */
function isBefore(one: ChunkEntry, other: ChunkEntry): boolean {
  return one.role === other.role ? one.file < other.file : one.role < other.role
}
