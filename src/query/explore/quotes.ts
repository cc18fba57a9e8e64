import { preferring } from "../../platform/lists"
import { FileRole } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { compilePattern } from "../search/pattern"
import { type Hit, hitsByChunk } from "../search/text-search"
import { SiteFilter } from "../site-filter"
import { isFiller } from "./vocabulary"

/** A run of words that stands in more places than this identifies none of them. */
const MAX_PLACES = 8
const MAX_HITS = MAX_PLACES * 4
/** Of the chunks that have the trigrams of a text, no more are read. */
const MAX_CHUNKS = 30
const MAX_SEARCHES = 8
const MAX_WORDS = 40
const SHORTEST = 12
/** A run with fewer letters outside filler words is too common to search for. */
const LEAST_TELLING = 8

/**
 * The lines that hold a message. It was printed with values filled in, and perhaps wrapped in other messages, so
 * the longest run of its words that the code holds counts.
 */
export function linesQuoting(snapshot: Snapshot, message: string, accept: (path: string) => boolean): Hit[] {
  const words = message
    .replace(/[.?!]$/, "")
    .trim()
    .split(/\s+/)
    .slice(0, MAX_WORDS)
  const run = (from: number, to: number): string => words.slice(from, to).join(" ")
  const search = (text: string): Hit[] => firstLines(snapshot, text, false, accept)
  const all = words.join(" ")
  const whole = words.length > 1 || all.length >= SHORTEST ? search(all) : []
  if (whole.length > 0) return whole.length > MAX_PLACES ? [] : whole
  let best = { length: SHORTEST - 1, hits: [] as Hit[] }
  for (let from = 0, searches = 0; from + 3 <= words.length && searches < MAX_SEARCHES; from++) {
    let to = from + 3
    const telling = words.slice(from, to).filter((word) => !isFiller(word))
    if (telling.join("").length < LEAST_TELLING) continue
    searches++
    let hits = search(run(from, to))
    if (hits.length === 0) continue
    while (to < words.length && hits.some(({ text }) => text.includes(run(from, to + 1)))) to++
    hits = hits.filter(({ text }) => text.includes(run(from, to)))
    if (hits.length <= MAX_PLACES && run(from, to).length > best.length) best = { length: run(from, to).length, hits }
    from = to - 1
  }
  return best.hits
}

/** The lines that hold a name as a whole word, unless it is all over the project. */
export function linesSpelling(snapshot: Snapshot, name: string, accept: (path: string) => boolean): Hit[] {
  const hits = name.length >= LEAST_TELLING ? firstLines(snapshot, name, true, accept) : []
  const inProduction = preferring(hits, ({ role }) => role === FileRole.source)
  return inProduction.length < MAX_HITS ? inProduction : []
}

function firstLines(snapshot: Snapshot, text: string, word: boolean, accept: (path: string) => boolean): Hit[] {
  const chunks = hitsByChunk(snapshot, compilePattern(text, { word }), new SiteFilter(snapshot, accept))
  const hits: Hit[] = []
  for (const inChunk of chunks.take(MAX_CHUNKS)) {
    hits.push(...inChunk.slice(0, MAX_HITS - hits.length))
    if (hits.length === MAX_HITS) break
  }
  return hits
}
