import { splitWords, termsOf } from "../../platform/words"
import { addTo } from "../tally"
import type { Place } from "./places"
import { type Passage, readReport } from "./report"
import { ABBREVIATIONS, isFiller, isVague, SYNONYMS } from "./vocabulary"
import { WEIGHTS } from "./weights"

export interface AskedWord {
  spelling: string
  term: string
  /** Its own term first, then those that may stand for it, each with a weight. */
  variants: Map<string, number>
  /** How much the text stresses it. A word of the title has about 1. */
  stress: number
}

/** The evidence in a question or a report, by kind. The numbers are stresses. */
export interface Question {
  words: AskedWord[]
  /** What is written like an identifier. */
  names: Map<string, number>
  /** What may stand in the code as it is: error messages, quotations, or else the whole text. */
  quotes: Map<string, number>
  /** Paths of URLs, some with a method. */
  routes: string[]
  frames: Place[]
  paths: Place[]
  /** The two ends of "How does X get from A to B?". */
  ends?: [from: string, to: string]
}

/** These bound the work for a pasted log. */
const MAX_WORDS = 160
const MAX_NAMES = 20
const MAX_QUOTES = 4
const MAX_ROUTES = 3
const PREFIX_LENGTHS = [4, 5, 6]
const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#|->)[\p{L}_$][\p{L}\p{N}_$]*)*(?:\(\)?)?/gu
const QUOTATION = /"([^"]{6,})"|“([^”]{6,})”|`([^`]{6,})`|(?<!\w)'(.{6,}?)'(?!\w)/g
const ROUTE =
  /(?:\b(GET|POST|PUT|PATCH|DELETE) +|(?<![^\s`"'(]))(?:https?:\/\/[^/\s]+)?(\/[\w{:<][\w/{}:<>-]*)(?![\w/.-]*\.\w)/g
const ASKING = /^(how|where|what|which|why|when|who)\b|\?\s*$/i
/** What tells a pasted message from a topic. */
const COMPLAINT =
  /[:'"\d]|\b(?:not?|cannot|unable|fail\w*|invalid|unknown|unexpected|missing|must|too|already|is|has|was)\b/i
const ENDS = [
  /\bfrom (.+?) (?:to|into) (.+)/i,
  /^how (?:does|do|is|are|can) (.+?) (?:reach|gets? to|ends? up|leads? to|arrives? at|calls?|triggers?) (.+)/i,
]

export function parseQuestion(text: string): Question {
  const { passages, errors, frames, paths } = readReport(text)
  const title = passages.find(({ kind }) => kind === "title")?.text.trim() ?? ""
  const [, from, to] = ENDS.map((pattern) => title.match(pattern)).find(Boolean) ?? []
  const routes = passages.flatMap(({ text }) =>
    [...text.matchAll(ROUTE)].map((match) => match.slice(1).join(" ").trim()),
  )
  return {
    words: wordsIn(passages),
    names: strongest(stresses(passages, namesIn), MAX_NAMES),
    quotes: quotesIn(passages, errors),
    routes: [...new Set(routes)].slice(0, MAX_ROUTES),
    frames,
    paths,
    ends: from && to && /^(how|trace|what path)\b/i.test(title) ? [from, to] : undefined,
  }
}

/** How much the passages stress each of the things that `find` sees in them. Repeats count for less and less. */
function stresses(passages: Passage[], find: (passage: Passage) => string[]): Map<string, number> {
  const counts = new Map<string, Map<Passage["kind"], number>>()
  for (const passage of passages) {
    for (const item of new Set(find(passage))) addTo(counts.getOrInsert(item, new Map()), passage.kind, 1)
  }
  const totals = new Map<string, number>()
  for (const [item, byKind] of counts) {
    for (const [kind, count] of byKind) addTo(totals, item, (WEIGHTS.passage[kind] * 2 * count) / (count + 1))
  }
  return totals
}

function strongest(stressed: Map<string, number>, count: number): Map<string, number> {
  const kept = new Set(
    [...stressed]
      .sort(([, one], [, other]) => other - one)
      .slice(0, count)
      .map(([item]) => item),
  )
  return new Map([...stressed].filter(([item]) => kept.has(item)))
}

function wordsIn(passages: Passage[]): AskedWord[] {
  const spellings = (text: string): string[] =>
    splitWords(text).filter((word) => word.length > 1 && !/^\d+$/.test(word))
  const all = passages.flatMap(({ text }) => spellings(text))
  const hasSubject = all.some((word) => !isFiller(word))
  const terms = ({ text }: Passage): string[] =>
    spellings(text).flatMap((word) => (hasSubject && isFiller(word) ? [] : termOf(word)))
  const stressed = strongest(stresses(passages, terms), MAX_WORDS)
  const written = new Map([...new Set(all)].map((word) => [termOf(word), word]))
  const words = new Map<string, AskedWord>()
  for (const [term, stress] of stressed)
    words.set(term, {
      spelling: written.get(term) ?? term,
      term,
      stress: isVague(term) ? stress * WEIGHTS.vague : stress,
      variants: variantsOf(term),
    })
  // "time out" is `timeout` in code, and "garbage collector" is `gc`.
  const inTitle = passages.flatMap(({ kind, text }) => (kind === "title" ? spellings(text) : []))
  for (const [at, word] of inTitle.entries()) {
    const next = inTitle[at + 1]
    if (!next) continue
    for (const part of [word, next]) {
      const variants = words.get(termOf(part))?.variants.set(termOf(word + next), 1)
      if (!isFiller(word) && !isFiller(next)) variants?.set(word.charAt(0) + next.charAt(0), WEIGHTS.variant.initials)
    }
  }
  return [...words.values()]
}

function termOf(word: string): string {
  return termsOf(word)[0] ?? word
}

function variantsOf(term: string): Map<string, number> {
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

export function namesIn({ text, kind }: Passage): string[] {
  const tokens = text.match(IDENTIFIER) ?? []
  const isCode = (token: string): boolean =>
    /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|[_.:#(>]/u.test(token) || text.includes(`\`${token}\``)
  const isList = kind === "title" && (tokens.length === 1 || tokens.filter(isCode).length * 2 >= tokens.length)
  const names = tokens.filter((token) => isCode(token) || (isList && !isFiller(token)))
  return names.map((name) => name.replace(/\(\)?$/, ""))
}

function quotesIn(passages: Passage[], errors: string[]): Map<string, number> {
  const quotations = ({ text, kind }: Passage): string[] => {
    if (kind === "code") return []
    const mayBeMessage = kind === "title" && !ASKING.test(text) && (passages.length === 1 || errors.length === 0)
    const whole = mayBeMessage && COMPLAINT.test(text) ? [text] : []
    return [
      ...whole,
      ...[...text.matchAll(QUOTATION)].flatMap((match) =>
        match.slice(1).filter((quote) => quote && !/^[\w.()]+$/.test(quote)),
      ),
    ]
  }
  const quotes = stresses(passages, quotations)
  for (const error of errors) quotes.getOrInsert(error, WEIGHTS.passage.error)
  return strongest(quotes, MAX_QUOTES)
}
