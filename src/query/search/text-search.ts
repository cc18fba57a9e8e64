// Text search in three steps: the postings name the chunks that may match, a scan of each finds the lines worth
// testing, and the pattern decides each of those. A search for `refused` unpacks only the chunks that hold its
// trigrams.

import { type ChunkEntry, orderedChunks } from "../../store/chunk-order"
import { linesOfChunk } from "../../store/chunks"
import { Family } from "../../store/keys"
import { postingsOf } from "../../store/postings"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { CHUNK_BYTES } from "../../store/text"
import type { Site, SiteFilter } from "../site-filter"
import { detached } from "../source-text"
import { candidateChunks } from "./candidates"
import type { Pattern } from "./pattern"

export interface Hit extends Site {
  language: string | null
  text: string
}

export interface TextSearch {
  pattern: Pattern
  filter: SiteFilter
  /** Their lines come first, where they match. */
  definitions: SymbolRow[]
  /** How many hits the caller will use. More are only counted. */
  needed: number
  /** How many of those it passes over, which are not kept either. */
  skip?: number
  /** The hits end early once their lines are this long together. */
  maxLength?: number
  /** How many projects are searched, which divide the allowance for counting. */
  shareOf?: number
}

/** Once the caller has its hits, the rest are counted if they lie in no more text than this. */
const COUNTING_BYTES = 4 * 1024 * 1024
/** Otherwise this much is counted, to give an idea of how many there are. */
const SAMPLE_BYTES = 256 * 1024

/** Matching lines: definitions, then production code, tests and generated files, each by path and line. */
export function searchText(snapshot: Snapshot, search: TextSearch): { hits: Hit[]; total: number; exact: boolean } {
  const chunks = chunksFor(snapshot, search.pattern, search.filter)
  const defined = new Map<number, Set<number>>()
  for (const { fileId, line } of search.definitions) defined.getOrInsert(fileId, new Set()).add(line)
  const hits: Hit[] = []
  const { shareOf = 1 } = search
  let total = 0
  let counted = 0
  let unread = chunks.reduce((bytes, chunk) => bytes + bytesIn(chunk), 0)
  let { needed, maxLength: room = Number.POSITIVE_INFINITY } = search
  for (const ofDefinitions of [true, false]) {
    for (const chunk of ofDefinitions ? chunks.filter(({ fileId }) => defined.has(fileId)) : chunks) {
      const isHopeless = counted * shareOf > SAMPLE_BYTES && (counted + unread) * shareOf > COUNTING_BYTES
      if (total > needed && isHopeless) return { hits, total, exact: false }
      const { id, firstLine, fileId, file, role, language } = chunk
      if (!ofDefinitions) unread -= bytesIn(chunk)
      const lines = linesOfChunk(snapshot, id)
      if (!lines) continue
      const definitionLines = defined.get(fileId)
      // What is only counted needs no line numbers.
      const isOnlyCounted = total > needed && !definitionLines && search.filter.acceptsEveryLine
      const take = (text: string, start: number): void => {
        const line = firstLine + lines.lineOf(start) - 1
        if ((definitionLines?.has(line) ?? false) !== ofDefinitions) return
        if (!search.filter.acceptsLine({ file, fileId, role, line })) return
        total++
        if (total <= (search.skip ?? 0) || total > needed) return
        hits.push({ file, fileId, role, language, line, text: detached(text) })
        room -= text.length
        if (room < 0) needed = total
      }
      forEachMatch(lines.text, search.pattern, isOnlyCounted ? () => total++ : take)
      if (total > needed) counted += lines.text.length
    }
  }
  return { hits, total, exact: true }
}

/** Every matching line, in the order of `searchText` but for definitions. Text is unpacked as they are asked for. */
export function* hitsByChunk(snapshot: Snapshot, pattern: Pattern, filter: SiteFilter): Generator<Hit[]> {
  for (const { id, firstLine, fileId, file, role, language } of chunksFor(snapshot, pattern, filter)) {
    const lines = linesOfChunk(snapshot, id)
    if (!lines) continue
    const hits: Hit[] = []
    forEachMatch(lines.text, pattern, (text, start) => {
      const hit = { file, fileId, role, language, line: firstLine + lines.lineOf(start) - 1, text }
      if (filter.acceptsLine(hit)) hits.push(hit)
    })
    yield hits
  }
}

function chunksFor(snapshot: Snapshot, { plan }: Pattern, filter: SiteFilter): ChunkEntry[] {
  const candidates = candidateChunks(postingsOf(snapshot, Family.text), plan)
  return orderedChunks(snapshot, candidates).filter(({ file, role }) => filter.acceptsFile(file, role))
}

const bytesIn = ({ fileSize }: ChunkEntry): number => fileSize / Math.ceil(fileSize / CHUNK_BYTES)

/** Calls `found` with each matching line of a text, and the offset at which it starts. */
export function forEachMatch(
  text: string,
  { matches, scan }: Pattern,
  found: (line: string, start: number) => void,
): void {
  let testsEveryLine = false
  for (let start = 0; start < text.length; ) {
    const index = testsEveryLine ? start : scan(text, start)
    if (index === "none") return
    if (index === "any") testsEveryLine = true
    else if (index > start) start = text.lastIndexOf("\n", index - 1) + 1
    if (start >= text.length) return
    const next = text.indexOf("\n", start) + 1 || text.length + 1
    const line = text.slice(start, next - 1)
    if (matches(line)) found(line, start)
    start = next
  }
}
