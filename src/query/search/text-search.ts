// Text search in three steps: the postings name the chunks that may match, a scan of each finds the lines worth
// testing, and the pattern decides each of those. A search for `refused` unpacks only the chunks that hold its
// trigrams.

import { type ChunkEntry, orderedChunks } from "../../store/chunk-order"
import { textOfChunk } from "../../store/chunks"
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

const SUSPICIOUS_MS = 20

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
      const text = textOfChunk(snapshot, id) ?? ""
      if (!ofDefinitions) unread -= bytesIn(chunk)
      const definitionLines = defined.get(fileId)
      forEachMatch(text, search.pattern, (offset, start, end) => {
        const line = firstLine + offset
        if ((definitionLines?.has(line) ?? false) !== ofDefinitions) return
        if (!search.filter.acceptsLine({ file, fileId, role, line })) return
        total++
        if (total <= (search.skip ?? 0) || total > needed) return
        hits.push({ file, fileId, role, language, line, text: detached(text.slice(start, end)) })
        room -= end - start
        if (room < 0) needed = total
      })
      if (total > needed) counted += text.length
    }
  }
  return { hits, total, exact: true }
}

/** Every matching line, in the order of `searchText` but for definitions. Text is unpacked as they are asked for. */
export function* hitsByChunk(snapshot: Snapshot, pattern: Pattern, filter: SiteFilter): Generator<Hit[]> {
  for (const { id, firstLine, fileId, file, role, language } of chunksFor(snapshot, pattern, filter)) {
    const text = textOfChunk(snapshot, id) ?? ""
    const hits: Hit[] = []
    forEachMatch(text, pattern, (offset, start, end) => {
      const hit = { file, fileId, role, language, line: firstLine + offset, text: text.slice(start, end) }
      if (filter.acceptsLine(hit)) hits.push(hit)
    })
    yield hits
  }
}

function chunksFor(snapshot: Snapshot, { plan }: Pattern, filter: SiteFilter): ChunkEntry[] {
  const candidates = candidateChunks(postingsOf(snapshot, Family.trigrams), plan)
  return orderedChunks(snapshot, candidates).filter(({ file, role }) => filter.acceptsFile(file, role))
}

const bytesIn = ({ fileSize }: ChunkEntry): number => fileSize / Math.ceil(fileSize / CHUNK_BYTES)

/** Calls `found` with each matching line: how many lines come before it, and where it starts and ends. */
export function forEachMatch(
  text: string,
  { matches, prefilter }: Pattern,
  found: (before: number, start: number, end: number) => void,
): void {
  let finder = prefilter
  for (let start = 0, before = 0; start < text.length; before++) {
    let end = text.indexOf("\n", start)
    const index = finder ? scan(finder, text, start) : start
    if (index === "none") return
    if (index === "gave up") finder = undefined
    else {
      for (; end >= 0 && end < index; before++) {
        start = end + 1
        end = text.indexOf("\n", start)
      }
      if (start >= text.length) return
    }
    if (end < 0) end = text.length
    if (matches(text.slice(start, end))) found(before, start, end)
    start = end + 1
  }
}

/** The engine reports no match when it tires of backtracking, and only the time that it took tells the two apart. */
function scan(prefilter: RegExp, text: string, from: number): number | "none" | "gave up" {
  const started = performance.now()
  prefilter.lastIndex = from
  return prefilter.exec(text)?.index ?? (performance.now() - started > SUSPICIOUS_MS ? "gave up" : "none")
}
