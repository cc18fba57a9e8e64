import { hash32 } from "../platform/hash"

/**
 * Postings map keys to documents: trigrams to chunks of text, words to symbols, what resolution looked up to the
 * files that did, and targets to the lists that use them.
 * Keys are hashed into a fixed range, so that a segment is built by counting alone. A collision only
 * adds a candidate, and candidates are verified.
 */
export const Family = { trigrams: 0, words: 1, lookups: 2, targets: 3 } as const
export type Family = (typeof Family)[keyof typeof Family]

export const KEY_BITS: Record<Family, number> = {
  [Family.trigrams]: 18,
  [Family.words]: 20,
  [Family.lookups]: 20,
  [Family.targets]: 19,
}

const TRIGRAM_SHIFT = 32 - KEY_BITS[Family.trigrams]
const LOWER_CASE = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 65 && byte <= 90 ? byte + 32 : byte))
const seen = new Uint8Array(1 << KEY_BITS[Family.trigrams])
const found = new Int32Array(seen.length + 1)

/** The distinct keys of the three-byte windows of UTF-8 text, with ASCII case folded. */
export function trigramKeys(bytes: Uint8Array): Int32Array {
  if (bytes.length < 3) return new Int32Array()
  let count = 0
  let window = (foldedAt(bytes, 0) << 8) | foldedAt(bytes, 1)
  for (let at = 2; at < bytes.length; at++) {
    window = ((window << 8) | foldedAt(bytes, at)) & 0xffffff
    const key = Math.imul(window, 0x9e3779b1) >>> TRIGRAM_SHIFT
    // No branch: whether a key is new is too random to predict.
    found[count] = key
    count += seen[key]! ^ 1
    seen[key] = 1
  }
  for (let at = 0; at < count; at++) seen[found[at]!] = 0
  return found.slice(0, count)
}

function foldedAt(bytes: Uint8Array, at: number): number {
  return LOWER_CASE[bytes[at]!]!
}

/**
 * Where in a symbol a word stands. `body` is all of its own text, doc comment included; `often` is three times or more.
 * A file's first symbol also stands for the text that is `outside` every symbol.
 */
export const WordField = { name: 1, body: 2, often: 3, outside: 4 } as const
export type WordField = (typeof WordField)[keyof typeof WordField]

export function wordKey(term: string, field: WordField): number {
  return fieldKey(hash32(term), field)
}

export function fieldKey(termHash: number, field: WordField): number {
  return Math.imul(termHash ^ Math.imul(field, 0x85ebca6b), 0x9e3779b1) >>> (32 - KEY_BITS[Family.words])
}

export function lookupKey(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - KEY_BITS[Family.lookups])
}

/** For a symbol's key or a `nameKey`, which are hashes already. */
export function targetKey(key: number): number {
  return key % (1 << KEY_BITS[Family.targets])
}
