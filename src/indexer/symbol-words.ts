import type { Declared } from "../languages/facts"
import { hash32 } from "../platform/hash"
import { termsOf } from "../platform/words"
import { Family, fieldKey, KEY_BITS, WordField } from "../store/keys"

const OTHER = 0
const LOWER = 1
const UPPER = 2
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) =>
  code >= 97 && code <= 122 ? LOWER : code >= 65 && code <= 90 ? UPPER : OTHER,
)
const OFTEN = 3
const MAX_WORD = 32

// Stemming is slow and code repeats itself, so each spelling's term is kept, by the spelling's hash.
const CACHE_MASK = (1 << 17) - 1
const spellings = new Int32Array(CACHE_MASK + 1)
const terms = new Int32Array(CACHE_MASK + 1)
const counts = new Uint8Array(1 << KEY_BITS[Family.words])

/** For each declaration in turn: how many word keys it has, then the keys. Nested declarations keep their own words. */
export function symbolWords(source: string, decls: Declared[]): Int32Array {
  const children = Map.groupBy(decls, (decl) => decl.parent)
  const keys: number[] = []
  const add = (key: number): number => {
    if (counts[key] === 0) keys.push(key)
    return counts[key]! < 255 ? ++counts[key]! : 255
  }
  const addName = (term: number): void => void add(fieldKey(term, WordField.name))
  const addBody = (term: number): void => {
    if (add(fieldKey(term, WordField.body)) === OFTEN) add(fieldKey(term, WordField.often))
  }
  for (const decl of decls) {
    const head = keys.push(0) - 1
    forEachTerm(decl.name, 0, decl.name.length, addName)
    let from = decl.start
    for (const child of children.get(decl.index) ?? []) {
      if (child.start < from || child.end > decl.end) continue
      forEachTerm(source, from, child.start, addBody)
      from = child.end
    }
    forEachTerm(source, from, decl.end, addBody)
    keys[head] = keys.length - head - 1
    for (let at = head + 1; at < keys.length; at++) counts[keys[at]!] = 0
  }
  return new Int32Array(keys)
}

/** The hashes of what `termsOf` would give for a stretch of text, numbers aside, without making strings. */
function forEachTerm(text: string, start: number, end: number, found: (term: number) => void): void {
  const classAt = (at: number): number => (at >= end ? OTHER : classOf(text.charCodeAt(at)))
  for (let at = start; at < end; ) {
    if (classAt(at) === OTHER) {
      at++
      continue
    }
    const first = at
    while (classAt(at) === UPPER) at++
    if (at - first > 1 && classAt(at) === LOWER)
      at-- // the last capital of HTTPRequest starts the next word
    else while (classAt(at) === LOWER) at++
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

function classOf(code: number): number {
  if (code < 128) return CLASSES[code]!
  return code < 0xc0 || (code >= 0x2000 && code < 0x3040) ? OTHER : LOWER // outside the blocks of punctuation
}
