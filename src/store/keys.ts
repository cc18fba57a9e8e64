import { hash32 } from "../platform/hash"

/**
 * Postings map keys to documents: trigrams and whole words to chunks of text, stemmed words to symbols, what resolution looked up to the
 * files that did, and targets to the lists that use them.
 * Keys are hashed into a fixed range, so that a segment is built by counting alone. A collision only
 * adds a candidate, and candidates are verified.
 */
export const Family = { text: 0, words: 1, lookups: 2, targets: 3 } as const
export type Family = (typeof Family)[keyof typeof Family]

export const KEY_BITS: Record<Family, number> = {
  [Family.text]: 20,
  [Family.words]: 20,
  [Family.lookups]: 20,
  [Family.targets]: 19,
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
