import type { Declared } from "../ir/facts"
import { hash32 } from "../platform/hash"
import { termsOf } from "../platform/words"
import { Family, fieldKey, KEY_BITS, WordField } from "../store/keys"

const OTHER = 0
const LOWER = 1
const UPPER = 2
/** By UTF-16 code unit. Beyond ASCII, all but the blocks of punctuation count as lower case. */
const CLASSES = new Uint8Array(0x10000)
  .fill(UPPER, 65, 91)
  .fill(LOWER, 97, 123)
  .fill(LOWER, 0xc0, 0x2000)
  .fill(LOWER, 0x3040)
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
    forEachTerm(source, from, Math.min(decl.end, source.length), addBody)
    keys[head] = keys.length - head - 1
    for (let at = head + 1; at < keys.length; at++) counts[keys[at]!] = 0
  }
  return new Int32Array(keys)
}

/** The hashes of what `termsOf` would give for a stretch of text, numbers aside, without making strings. */
function forEachTerm(text: string, start: number, end: number, found: (term: number) => void): void {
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
