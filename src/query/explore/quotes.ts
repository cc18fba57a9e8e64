import type { Snapshot } from "../../store/snapshot"
import { matchingLines } from "../search/matching-lines"
import type { Hit } from "../search/text-search"
import { isFiller } from "./vocabulary"

/** A run of words that stands in more places than this identifies none of them. */
const MAX_PLACES = 8
const MAX_SEARCHES = 16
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
  const search = (text: string): Hit[] =>
    matchingLines(snapshot, new RegExp(RegExp.escape(text)), accept, MAX_PLACES * 4)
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
