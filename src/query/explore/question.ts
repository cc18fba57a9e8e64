import { splitWords, termsOf } from "../../platform/words"
import { ABBREVIATIONS, isFiller, SYNONYMS } from "./vocabulary"
import { WEIGHTS } from "./weights"

export interface Question {
  /** For each word that matters: its own term first, then those that may stand for it, each with a weight. */
  words: Map<string, number>[]
  /** What is written like an identifier. */
  names: string[]
  /** What may stand in the code as it is: quotations, or else the whole text. */
  quotes: string[]
}

/** Bounds the work for a pasted log. */
const MAX_WORDS = 32
const MAX_NAMES = 12
const MAX_QUOTES = 3
const PREFIX_LENGTHS = [4, 5, 6]
const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\p{N}_$]*)*(?:\(\))?/gu
const QUOTATION = /"([^"]{6,})"|“([^”]{6,})”|`([^`]{6,})`|(?<!\w)'(.{6,}?)'(?!\w)/g
const ASKING = /^(how|where|what|which|why|when|who)\b|\?\s*$/i

export function parseQuestion(text: string): Question {
  const all = splitWords(text).filter((word) => word.length > 1 && !/^\d+$/.test(word))
  const telling = all.filter((word) => !isFiller(word))
  const words = new Map((telling.length > 0 ? telling : all).map((word) => [termOf(word), variantsOf(word)]))
  // "time out" is `timeout` in code, and "garbage collector" is `gc`.
  for (const [at, word] of all.entries()) {
    const next = all[at + 1]
    if (!next) continue
    for (const part of [word, next]) {
      const variants = words.get(termOf(part))?.set(termOf(word + next), 1)
      if (!isFiller(word) && !isFiller(next)) variants?.set(word.charAt(0) + next.charAt(0), WEIGHTS.variant.initials)
    }
  }
  const quotations = [...text.matchAll(QUOTATION)].flatMap((match) => match.slice(1).filter(Boolean))
  return {
    words: [...words.values()].slice(0, MAX_WORDS),
    names: namesIn(text).slice(0, MAX_NAMES),
    quotes: [...(ASKING.test(text) ? [] : [text]), ...quotations].slice(0, MAX_QUOTES),
  }
}

function termOf(word: string): string {
  return termsOf(word)[0] ?? word
}

function variantsOf(word: string): Map<string, number> {
  const term = termOf(word)
  const variants = new Map([[term, 1]])
  const add = (others: string[], weight: number): void => {
    for (const other of others) if (!variants.has(other)) variants.set(other, weight)
  }
  const related = (groups: string[][]): string[] => groups.filter((group) => group.includes(term)).flat()
  add(related(ABBREVIATIONS), WEIGHTS.variant.abbreviation)
  add(related(SYNONYMS), WEIGHTS.variant.synonym)
  add(
    PREFIX_LENGTHS.filter((length) => length < term.length).map((length) => term.slice(0, length)),
    WEIGHTS.variant.prefix,
  )
  return variants
}

function namesIn(text: string): string[] {
  const tokens = text.match(IDENTIFIER) ?? []
  const isCode = (token: string): boolean =>
    /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|[_.:#(]/u.test(token) || text.includes(`\`${token}\``)
  const isList = tokens.length === 1 || tokens.filter(isCode).length * 2 >= tokens.length
  return [...new Set(tokens.filter((token) => isCode(token) || (isList && !isFiller(token))))]
}
