import { stemmer } from "stemmer"
import { hash32 } from "./hash"

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|\p{Lo}+/gu

const OTHER = 0
const LOWER = 1
const UPPER = 2
/** By UTF-16 code unit. Beyond ASCII, all but the blocks of punctuation count as lower case. */
const CLASSES = new Uint8Array(0x10000)
  .fill(UPPER, 65, 91)
  .fill(LOWER, 97, 123)
  .fill(LOWER, 0xc0, 0x2000)
  .fill(LOWER, 0x3040)
const MAX_WORD = 32

// Stemming is slow and code repeats itself, so each spelling's term is kept, by the spelling's hash.
const CACHE_MASK = (1 << 17) - 1
const spellings = new Int32Array(CACHE_MASK + 1)
const terms = new Int32Array(CACHE_MASK + 1)

/** `parseHTTPRequest_v2` gives parse, http, request, v, 2. */
export function splitWords(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.toLowerCase())
}

/** The stemmed words that the index and questions have in common. */
export function termsOf(text: string): string[] {
  return splitWords(text)
    .filter((word) => word.length > 1)
    .map(stemmer)
}

/** The hashes of what `termsOf` would give for a stretch of text, numbers aside, without making strings. */
export function forEachTerm(text: string, start: number, end: number, found: (term: number) => void): void {
  for (let at = start; at < end; ) {
    let kind = CLASSES[text.charCodeAt(at)]!
    if (kind === OTHER) {
      at++
      continue
    }
    const first = at
    while (kind === UPPER) kind = ++at < end ? CLASSES[text.charCodeAt(at)]! : OTHER
    // The last capital of HTTPRequest starts the next word.
    if (at - first > 1 && kind === LOWER) at--
    else while (kind === LOWER) kind = ++at < end ? CLASSES[text.charCodeAt(at)]! : OTHER
    if (at - first < 2 || at - first > MAX_WORD) continue
    let spelling = 0x811c9dc5
    for (let letter = first; letter < at; letter++)
      spelling = Math.imul(spelling ^ (text.charCodeAt(letter) | 32), 0x01000193)
    const slot = (spelling ^ (spelling >>> 15)) & CACHE_MASK
    if (spellings[slot] !== spelling) {
      spellings[slot] = spelling
      terms[slot] = hash32(termsOf(text.slice(first, at).toLowerCase())[0] ?? "")
    }
    found(terms[slot]!)
  }
}

/** The hashes of a name's numbers, which tell `sha256` from `sha512`. */
export function numberTermsOf(name: string): number[] {
  return name.match(/\d+/g)?.map((digits) => hash32(digits)) ?? []
}
