import { Confidence, EdgeKind, FileState } from "../store/model"
import { live } from "../store/schema"
import type { Snapshot } from "../store/snapshot"

export interface Counts {
  files: number
  lines: number
  symbols: number
  /** Those that have a target. */
  edges: number
  calls: Record<keyof typeof Confidence, number>
}

/** Counting reads every edge, and status is polled, so each open index keeps its last counts. */
const lastCounted = new WeakMap<object, { generation: number; counts: Counts }>()

export function countIndex(snapshot: Snapshot): Counts {
  const { db, generation } = snapshot
  if (lastCounted.get(db)?.generation !== generation) lastCounted.set(db, { generation, counts: count(snapshot) })
  return lastCounted.get(db)!.counts
}

function count(snapshot: Snapshot): Counts {
  const sizes = snapshot.get<Pick<Counts, "files" | "lines" | "symbols">>(
    `SELECT count(*) AS files, total(lines) AS lines, total((SELECT count(*) FROM symbols WHERE file_id = f.id)) AS symbols
     FROM files f WHERE ${live("f")} AND state != ${FileState.skipped}`,
  )!
  const calls = Object.entries(Confidence).map(
    ([label, value]) => `total(kind = ${EdgeKind.call} AND confidence = ${value}) AS ${label}`,
  )
  const { edges, ...byConfidence } = snapshot.get<Counts["calls"] & { edges: number }>(
    `SELECT total(confidence <= ${Confidence.guess}) AS edges, ${calls.join()} FROM edges e NOT INDEXED WHERE ${live("e")}`,
  )!
  return { ...sizes, edges, calls: byConfidence }
}
