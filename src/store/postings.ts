import type { Database } from "bun:sqlite"
import { ByteReader, fromBlob, sortedIncludes } from "./bytes"
import type { Family } from "./keys"
import { CONNECTION } from "./select"
import type { Snapshot } from "./snapshot"

/**
 * A row of `postings` holds the lists of 64 neighbouring keys of one segment: for each key that has one, its place
 * in the row, the list's length in bytes, and the gaps between its documents. A family's segments hold ascending ranges
 * of documents.
 */
export const KEYS_PER_ROW = 64
export const ROWS_PER_SEGMENT = 1 << 16

export function rowId(segment: number, key: number): number {
  return segment * ROWS_PER_SEGMENT + Math.floor(key / KEYS_PER_ROW)
}

/** Appends the list at the reader's position to `documents`. */
export function readList(reader: ByteReader, documents: number[]): void {
  const end = reader.varint() + reader.offset
  for (let document = 0; reader.offset < end; ) {
    document += reader.varint()
    documents.push(document)
  }
}

/** Like `readList`, for only the documents that are also among some ascending candidates. */
function readCommon(reader: ByteReader, candidates: number[], common: number[]): void {
  const end = reader.varint() + reader.offset
  for (let document = 0, at = 0; reader.offset < end && at < candidates.length; ) {
    document += reader.varint()
    while (at < candidates.length && candidates[at]! < document) at++
    if (at < candidates.length && candidates[at] === document) common.push(document)
  }
}

/** Where the list at a place in a row starts, if there is one. */
export function listOffset(row: Uint8Array, place: number): number | undefined {
  for (const reader = new ByteReader(row); reader.offset < row.length; ) {
    const next = reader.varint()
    if (next >= place) return next === place ? reader.offset : undefined
    reader.offset = reader.varint() + reader.offset
  }
  return undefined
}

export function segmentsOf(db: Database, family: Family): { id: number; entries: number }[] {
  return db
    .query<{ id: number; entries: number }, [number]>("SELECT id, entries FROM segments WHERE family = ? ORDER BY id")
    .all(family)
}

export function recentDocuments(db: Database, family: Family): { document: number; keys: Int32Array }[] {
  return db
    .query<{ document: number; keys: Uint8Array }, [number]>(
      "SELECT document, keys FROM recent WHERE family = ? ORDER BY id",
    )
    .all(family)
    .map(({ document, keys }) => ({ document, keys: fromBlob(keys) }))
}

export function readRow(db: Database, id: number): Uint8Array | undefined {
  return db.query<{ lists: Uint8Array }, [number]>("SELECT lists FROM postings WHERE id = ?").get(id)?.lists
}

export interface PostingList {
  /** Grows with the number of documents, and costs no decoding. */
  weight: number
  /** Ascending. It may name documents that are dead in the reader's snapshot. */
  documents(): number[]
  /** Those of some ascending documents that it has. */
  among(candidates: number[]): number[]
}

export function postingsOf(snapshot: Snapshot, family: Family): PostingsReader {
  return new PostingsReader(snapshot[CONNECTION], family)
}

/** Reads one family's postings, within one read transaction. */
export class PostingsReader {
  private readonly segments: { id: number }[]
  private readonly recent: { document: number; keys: Int32Array }[]

  constructor(
    private readonly db: Database,
    family: Family,
  ) {
    this.segments = segmentsOf(db, family)
    this.recent = recentDocuments(db, family)
  }

  list(key: number): PostingList {
    const recent = this.recent.filter(({ keys }) => sortedIncludes(keys, key)).map(({ document }) => document)
    const starts: [row: Uint8Array, offset: number][] = []
    let weight = recent.length
    for (const segment of this.segments) {
      const row = readRow(this.db, rowId(segment.id, key))
      const offset = row && listOffset(row, key % KEYS_PER_ROW)
      if (!row || offset === undefined) continue
      starts.push([row, offset])
      weight += new ByteReader(row, offset).varint()
    }
    const documents = (): number[] => {
      const all: number[] = []
      for (const [row, offset] of starts) readList(new ByteReader(row, offset), all)
      return recent.length > 0 ? all.concat(recent) : all
    }
    const among = (candidates: number[]): number[] => {
      const common: number[] = []
      for (const [row, offset] of starts) readCommon(new ByteReader(row, offset), candidates, common)
      return common.concat(recent.filter((document) => sortedIncludes(candidates, document)))
    }
    return { weight, documents, among }
  }
}
