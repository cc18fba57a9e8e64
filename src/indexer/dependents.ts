import type { Database } from "bun:sqlite"
import { fromBlob, sortedIncludes } from "../store/bytes"

/** Which files looked up what. The lookups are loaded when a change first concerns other files. */
export class Dependents {
  private lookups: Map<number, Int32Array> | undefined

  constructor(private readonly db: Database) {}

  /** The ids of the live files whose resolution looked up any of these hashed keys. */
  of(keys: number[]): number[] {
    if (keys.length === 0) return []
    this.lookups ??= new Map(
      this.db
        .query("SELECT file_id, keys FROM lookups")
        .values()
        .map(([id, blob]) => [id as number, fromBlob(blob as Uint8Array)]),
    )
    const changed = Int32Array.from(keys).sort()
    const dependents: number[] = []
    for (const [id, asked] of this.lookups) if (intersects(asked, changed)) dependents.push(id)
    return dependents
  }

  set(fileId: number, lookups: Int32Array): void {
    this.lookups?.set(fileId, lookups)
  }

  delete(fileId: number): void {
    this.lookups?.delete(fileId)
  }
}

function intersects(one: Int32Array, other: Int32Array): boolean {
  if (one.length > other.length) return intersects(other, one)
  for (let at = 0; at < one.length; at++) if (sortedIncludes(other, one[at]!)) return true
  return false
}
