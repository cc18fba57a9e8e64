// The order in which a search goes through chunks: production code first, then by path and line. Having SQLite join
// and sort thousands of candidates would cost more than finding a page of hits in them, so a reader keeps all chunks
// in that order. An edit only adds to the list, and chunks leave it when they are retired.
import type { FileRole } from "./model"
import { perGeneration } from "./per-generation"
import { CONNECTION, selectAll, selectColumn, selectValue } from "./select"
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
  /** By id: one more than its place in `entries`. */
  ranks: Int32Array
  lastId: number
  /** The oldest generation that the index had. When that changes, files have been retired. */
  oldest: number
}

const NO_ORDER: Order = { entries: [], ranks: new Int32Array(), lastId: 0, oldest: 0 }
const orders = new WeakMap<object, Order>()

const deadFiles = perGeneration(
  (snapshot) => new Set(selectColumn<number>(snapshot, "SELECT id FROM files WHERE died <= $generation")),
)

/** The snapshot's chunks among `ids`, or all of them. */
export function orderedChunks(snapshot: Snapshot, ids?: number[]): ChunkEntry[] {
  const dead = deadFiles(snapshot)
  return ofAnyGeneration(snapshot, ids).filter(({ fileId, born }) => born <= snapshot.generation && !dead.has(fileId))
}

function ofAnyGeneration(snapshot: Snapshot, ids?: number[]): ChunkEntry[] {
  if (ids && ids.length <= FEW && !orders.has(snapshot[CONNECTION])) {
    const chosen = "json_each($ids) j CROSS JOIN chunks c ON c.id = j.value CROSS JOIN files f ON f.id = c.file_id"
    return selectAll(snapshot, `${SELECT} FROM ${chosen} ${IN_ORDER}`, { ids })
  }
  const { entries, ranks } = currentOrder(snapshot)
  if (!ids) return entries
  const chosen: ChunkEntry[] = []
  const chosenRanks = new Int32Array(ids.map((id) => ranks[id] ?? 0)).sort()
  for (let at = chosenRanks.lastIndexOf(0) + 1; at < chosenRanks.length; at++)
    chosen.push(entries[chosenRanks[at]! - 1]!)
  return chosen
}

function currentOrder(snapshot: Snapshot): Order {
  const order = orders.get(snapshot[CONNECTION]) ?? NO_ORDER
  const sql = `${SELECT} FROM chunks c CROSS JOIN files f ON f.id = c.file_id WHERE c.id > $lastId ${IN_ORDER}`
  const newer = selectAll<ChunkEntry>(snapshot, sql, { lastId: order.lastId })
  const oldest = selectValue(snapshot[CONNECTION], "SELECT min(id) FROM generations") ?? 0
  if (newer.length === 0 && oldest === order.oldest) return order
  const older = oldest === order.oldest ? order.entries : withoutRetired(snapshot, order.entries)
  const entries = merged(older, newer)
  const lastId = newer.reduce((last, { id }) => Math.max(last, id), order.lastId)
  const ranks = new Int32Array(lastId + 1)
  entries.forEach(({ id }, at) => {
    ranks[id] = at + 1
  })
  const current = { entries, ranks, lastId, oldest }
  orders.set(snapshot[CONNECTION], current)
  return current
}

function withoutRetired(snapshot: Snapshot, entries: ChunkEntry[]): ChunkEntry[] {
  if (entries.length === 0) return entries
  const stored = new Set(selectColumn<number>(snapshot, "SELECT id FROM files"))
  return entries.filter(({ fileId }) => stored.has(fileId))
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
