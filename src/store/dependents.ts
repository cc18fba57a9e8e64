import type { Database } from "bun:sqlite"
import { fromBlob, sortedIncludes } from "./bytes"
import { Family, lookupKey } from "./keys"
import { PostingsReader } from "./postings"

/** The ids of the live files whose resolution looked up any of these hashed keys. */
export function dependentsOf(db: Database, hashes: number[]): number[] {
  if (hashes.length === 0) return []
  const postings = new PostingsReader(db, Family.lookups)
  const suspected = new Map<number, number[]>()
  for (const hash of hashes) {
    for (const id of postings.list(lookupKey(hash)).documents()) suspected.getOrInsert(id, []).push(hash)
  }
  const read = db.query<{ fileId: number; keys: Uint8Array }, [number]>(
    "SELECT file_id AS fileId, keys FROM lookups WHERE id = ?",
  )
  return [...suspected].flatMap(([id, wanted]) => {
    const row = read.get(id)
    const asked = row && fromBlob(row.keys)
    return asked && wanted.some((hash) => sortedIncludes(asked, hash)) ? row.fileId : []
  })
}
