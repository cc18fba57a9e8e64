// Builds inverted lists from documents and their keys: chunks 1 and 3 with the trigram "foo" give `foo → [1, 3]`. An
// edit stores its few documents as they are, in `recent`. Once there are enough they are inverted into a segment, and
// small segments are merged.

import type { Database } from "bun:sqlite"
import { ByteReader, ByteWriter, toBlob, varintLength } from "./bytes"
import { type Family, KEY_BITS } from "./keys"
import { KEYS_PER_ROW, ROWS_PER_SEGMENT, readList, readRow, recentDocuments, rowId, segmentsOf } from "./postings"
import { required } from "./select"

/** Bounds a build's memory, at 8 bytes an entry. */
const SEGMENT_ENTRIES = 8_000_000
/** Every query scans the recent documents, so they become a segment at either of these sizes. */
const RECENT_ENTRIES = 100_000
const RECENT_DOCUMENTS = 1000
const SMALL_SEGMENTS = 8

/** Adds documents, in ascending order, to one family's postings. */
export class PostingsWriter {
  private keys = new Int32Array(1024)
  private entries = 0
  /** Each with the range of `keys` that is its own. */
  private documents: { document: number; start: number; end: number }[] = []
  private readonly row = new ByteWriter()

  constructor(
    private readonly db: Database,
    private readonly family: Family,
  ) {}

  add(document: number, keys: Int32Array): void {
    if (this.entries + keys.length > SEGMENT_ENTRIES) this.writeSegment()
    this.buffer(document, keys)
  }

  /** Stores what was added: as recent documents while there are few, else as a segment. */
  flush(): void {
    if (this.documents.length === 0) return
    const sql = "SELECT count(*) AS documents, total(length(keys)) / 4 AS entries FROM recent WHERE family = ?"
    const row = this.db.query<{ documents: number; entries: number }, [number]>(sql).get(this.family)
    const stored = required(row, "a count")
    const entries = stored.entries + this.entries
    const documents = stored.documents + this.documents.length
    if (entries > RECENT_ENTRIES || documents > RECENT_DOCUMENTS) {
      this.writeSegment()
      this.mergeSmallSegments()
      return
    }
    const insert = this.db.query("INSERT INTO recent (family, document, keys) VALUES (?, ?, ?)")
    for (const { document, keys } of this.takeBuffered()) insert.run(this.family, document, toBlob(keys.sort()))
  }

  /** Writes the recent and the added documents as one segment, sorted by key with two counting passes. */
  writeSegment(): void {
    const recent = recentDocuments(this.db, this.family)
    if (recent.length > 0) {
      for (const { document, keys } of [...recent, ...this.takeBuffered()]) this.buffer(document, keys)
      this.db.query("DELETE FROM recent WHERE family = ?").run(this.family)
    }
    if (this.documents.length === 0) return
    const { keys, entries, documents } = this
    const keyCount = 1 << KEY_BITS[this.family]
    const next = new Int32Array(keyCount + 1)
    for (let at = 0; at < entries; at++) next[keys[at]! + 1]!++
    for (let key = 0; key < keyCount; key++) next[key + 1]! += next[key]!
    const starts = next.slice()
    const sorted = new Int32Array(entries)
    for (const { document, start, end } of documents) {
      for (let at = start; at < end; at++) sorted[next[keys[at]!]!++] = document
    }
    const segment = this.newSegment(entries)
    for (let first = 0; first < keyCount; first += KEYS_PER_ROW) {
      if (starts[first] === starts[first + KEYS_PER_ROW]) continue
      for (let key = first; key < first + KEYS_PER_ROW; key++) {
        if (starts[key] !== starts[key + 1]) this.appendList(key - first, sorted, starts[key]!, starts[key + 1]!)
      }
      this.insertRow(rowId(segment, first))
    }
    this.clear()
  }

  /** Rewrites all segments as one, without the documents that are gone. */
  compact(exists: (document: number) => boolean): void {
    this.writeSegment()
    this.merge(segmentsOf(this.db, this.family), exists)
  }

  /** Merges the trailing segments of like size once there are enough, so that their number stays logarithmic. */
  private mergeSmallSegments(): void {
    const segments = segmentsOf(this.db, this.family)
    const tail = segments.slice(-SMALL_SEGMENTS)
    const newest = tail.at(-1)
    if (!newest || tail.length < SMALL_SEGMENTS) return
    const limit = Math.min(newest.entries * 4, SEGMENT_ENTRIES / SMALL_SEGMENTS)
    if (tail.every(({ entries }) => entries <= limit)) this.merge(tail, () => true)
  }

  private merge(segments: { id: number }[], keep: (document: number) => boolean): void {
    if (segments.length === 0) return
    const merged = this.newSegment(0)
    let entries = 0
    for (let first = 0; first < 1 << KEY_BITS[this.family]; first += KEYS_PER_ROW) {
      const rows = segments.flatMap(({ id }) => readRow(this.db, rowId(id, first)) ?? [])
      if (rows.length === 0) continue
      const lists: number[][] = Array.from({ length: KEYS_PER_ROW }, () => [])
      for (const row of rows) {
        for (const reader = new ByteReader(row); reader.offset < row.length; )
          readList(reader, lists[reader.varint()] ?? [])
      }
      for (const [place, all] of lists.entries()) {
        const kept = all.filter(keep)
        entries += kept.length
        if (kept.length > 0) this.appendList(place, kept, 0, kept.length)
      }
      if (this.row.length > 0) this.insertRow(rowId(merged, first))
    }
    this.db.query("UPDATE segments SET entries = ? WHERE id = ?").run(entries, merged)
    for (const { id } of segments) {
      this.db.query("DELETE FROM segments WHERE id = ?").run(id)
      this.db.query("DELETE FROM postings WHERE id >= ? AND id < ?").run(rowId(id, 0), rowId(id, 0) + ROWS_PER_SEGMENT)
    }
  }

  private buffer(document: number, keys: Int32Array): void {
    if (keys.length === 0) return
    if (this.entries + keys.length > this.keys.length) {
      const larger = new Int32Array(Math.max(this.entries + keys.length, Math.min(this.entries * 4, SEGMENT_ENTRIES)))
      larger.set(this.keys)
      this.keys = larger
    }
    this.keys.set(keys, this.entries)
    this.documents.push({ document, start: this.entries, end: this.entries + keys.length })
    this.entries += keys.length
  }

  private takeBuffered(): { document: number; keys: Int32Array }[] {
    const taken = this.documents.map(({ document, start, end }) => ({ document, keys: this.keys.subarray(start, end) }))
    this.clear()
    return taken
  }

  private clear(): void {
    this.keys = new Int32Array(1024)
    this.entries = 0
    this.documents = []
  }

  private appendList(place: number, documents: ArrayLike<number>, start: number, end: number): void {
    let length = 0
    for (let at = start, previous = 0; at < end; previous = documents[at++]!)
      length += varintLength(documents[at]! - previous)
    this.row.varint(place)
    this.row.varint(length)
    for (let at = start, previous = 0; at < end; previous = documents[at++]!) this.row.varint(documents[at]! - previous)
  }

  private newSegment(entries: number): number {
    const insert = this.db.query("INSERT INTO segments (family, entries) VALUES (?, ?)")
    return Number(insert.run(this.family, entries).lastInsertRowid)
  }

  private insertRow(id: number): void {
    this.db.query("INSERT INTO postings VALUES (?, ?)").run(id, this.row.take())
  }
}
