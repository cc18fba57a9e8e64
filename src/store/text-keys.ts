// The keys under which a chunk of text is found. `Open(` has the trigrams `ope`, `pen` and `en(`, which serve any search,
// and the whole word `Open`, which rules out far more when a name is counted or a literal holds a word.
import { Family, KEY_BITS } from "./keys"

const KEYS = 1 << KEY_BITS[Family.text]
/** Trigrams have the first quarter of the range, so that no word shares the long list of a common one. */
const TRIGRAM_BITS = KEY_BITS[Family.text] - 2
const TRIGRAM_KEYS = 1 << TRIGRAM_BITS
const GOLDEN_RATIO = 0x9e3779b1

const byByte = (value: (character: string) => number): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) => value(String.fromCharCode(byte)))
const FOLDED = byByte((character) => character.replace(/[A-Z]/, (upper) => upper.toLowerCase()).charCodeAt(0))
const IS_IN_WORD = byByte((character) => Number(/\w/.test(character)))
const LAST_DIGIT = "9".charCodeAt(0)

const seen = new Uint8Array(KEYS)
const found = new Int32Array(KEYS + 1)

/** The distinct keys of the trigrams and the words of UTF-8 text. */
export function textKeys(bytes: Uint8Array): Int32Array {
  return takeFound(addWords(bytes, addTrigrams(bytes, 0)))
}

/** Of the three-byte windows, with ASCII case folded. */
export function trigramKeys(bytes: Uint8Array): Int32Array {
  return takeFound(addTrigrams(bytes, 0))
}

/** Of the runs of ASCII letters, digits and `_`, in their own case. Numbers have none: tables are full of them. */
export function wholeWordKeys(bytes: Uint8Array): Int32Array {
  return takeFound(addWords(bytes, 0))
}

function addTrigrams(bytes: Uint8Array, before: number): number {
  if (bytes.length < 3) return before
  let count = before
  let window = (FOLDED[bytes[0]!]! << 8) | FOLDED[bytes[1]!]!
  for (let at = 2; at < bytes.length; at++) {
    window = ((window << 8) | FOLDED[bytes[at]!]!) & 0xffffff
    const key = Math.imul(window, GOLDEN_RATIO) >>> (32 - TRIGRAM_BITS)
    // No branch: whether a key is new is too random to predict.
    found[count] = key
    count += seen[key]! ^ 1
    seen[key] = 1
  }
  return count
}

function addWords(bytes: Uint8Array, before: number): number {
  let count = before
  for (let at = 0; at < bytes.length; at++) {
    const first = bytes[at]!
    if (IS_IN_WORD[first] === 0) continue
    let hash = 0
    for (; at < bytes.length && IS_IN_WORD[bytes[at]!] === 1; at++) hash = Math.imul(hash ^ bytes[at]!, GOLDEN_RATIO)
    if (first <= LAST_DIGIT) continue
    const key = TRIGRAM_KEYS + ((hash >>> 2) % (KEYS - TRIGRAM_KEYS))
    found[count] = key
    count += seen[key]! ^ 1
    seen[key] = 1
  }
  return count
}

function takeFound(count: number): Int32Array {
  for (let at = 0; at < count; at++) seen[found[at]!] = 0
  return found.slice(0, count)
}
