import { stemmer } from "stemmer"

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|\p{Lo}+/gu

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
