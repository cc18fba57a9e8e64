import { hash32 } from "../../platform/hash"
import { forEachTerm, splitWords } from "../../platform/words"
import type { SymbolRow } from "../../store/symbols"
import { addTo, best, sum } from "../tally"
import type { Word } from "./rough-scores"
import type { Line } from "./symbol-text"
import { WEIGHTS } from "./weights"

/** A word of the question. */
interface Asked {
  /** What the best of its variants is worth. */
  worth: number
  /** The words before and after it, each with the number of the pair that the two make. */
  neighbours: { word: Asked; pair: number }[]
}

/** A term of the text that stands for a word of the question. */
interface Match {
  word: Asked
  worth: number
}

/** How far apart two words may be in the text and still count as a pair. */
const MAX_PAIR_GAP = 3

const NONE: Match[] = []

/** Scores real text against the words of one question. */
export class Matcher {
  /** By the hash of a term. */
  private readonly byTerm = new Map<number, Match[]>()
  private readonly words: Asked[] = []
  private readonly whole: number

  constructor(words: Word[]) {
    for (const [at, variants] of words.entries()) {
      const word: Asked = { worth: Math.max(...variants.values()), neighbours: [] }
      const previous = this.words.at(-1)
      if (previous) {
        previous.neighbours.push({ word, pair: at })
        word.neighbours.push({ word: previous, pair: at })
      }
      this.words.push(word)
      for (const [term, worth] of variants) this.byTerm.getOrInsert(hash32(term), []).push({ word, worth })
    }
    this.whole = sum(this.words, ({ worth }) => worth) || 1
  }

  /** BM25 over the symbol's lines, plus what its name, its type and its path say. */
  score(symbol: SymbolRow, lines: Line[]): number {
    const { counts, length, pairs } = this.count(symbol, lines)
    const damping = WEIGHTS.saturation * (1 - WEIGHTS.dilution + (WEIGHTS.dilution * length) / WEIGHTS.typicalWords)
    const shares = new Map<Asked, number>()
    for (const [word, count] of counts) addTo(shares, word, (word.worth * count) / (count + damping))
    const labels = [
      [symbol.name, WEIGHTS.name],
      [symbol.container, WEIGHTS.container],
      [symbol.file, WEIGHTS.path],
    ] as const
    for (const [text, weight] of labels) {
      for (const [word, worth] of this.worthsIn(text)) addTo(shares, word, weight * worth)
    }
    const covered = this.total(shares, (share, word) => Math.min(share * 2, word.worth)) / this.whole
    const total = this.total(shares) + WEIGHTS.pair * pairs
    return total * (1 - WEIGHTS.coverage + WEIGHTS.coverage * covered)
  }

  /** How much of the question a text holds, from 0 to 1. */
  share(text: string): number {
    return this.total(this.worthsIn(text)) / this.whole
  }

  /** Where in a line its most telling word stands. */
  column(text: string): number {
    const [word] = best(splitWords(text), (spelling) => this.share(spelling), 1)
    return word ? text.toLowerCase().indexOf(word) : 0
  }

  /** How often each word stands in the lines, how many words they have, and what their pairs of words are worth. */
  private count(symbol: SymbolRow, lines: Line[]): { counts: Map<Asked, number>; length: number; pairs: number } {
    const counts = new Map<Asked, number>()
    const lastSeen = new Map<Asked, number>()
    const pairs = new Map<number, number>()
    let length = 0
    for (const { line, text } of lines) {
      const weight = line < symbol.line ? WEIGHTS.doc : 1
      forEachTerm(text, 0, text.length, (term) => {
        length++
        for (const { word, worth } of this.byTerm.get(term) ?? NONE) {
          addTo(counts, word, weight * (worth / word.worth) ** 2)
          lastSeen.set(word, length)
          for (const { word: other, pair } of word.neighbours) {
            const seen = lastSeen.get(other)
            const isNear = seen !== undefined && seen < length && length - seen <= MAX_PAIR_GAP
            if (isNear) raiseTo(pairs, pair, Math.min(worth, other.worth))
          }
        }
      })
    }
    return { counts, length, pairs: sum(pairs.values(), (worth) => worth) }
  }

  /** What the best variant of each word in a text is worth. */
  private worthsIn(text: string): Map<Asked, number> {
    const found = new Map<Asked, number>()
    forEachTerm(text, 0, text.length, (term) => {
      for (const { word, worth } of this.byTerm.get(term) ?? NONE) raiseTo(found, word, worth)
    })
    return found
  }

  /** Adds in the question's order, so that texts with the same words tie exactly. */
  private total(amounts: Map<Asked, number>, counted = (amount: number, _word: Asked) => amount): number {
    if (amounts.size === 0) return 0
    return sum(this.words, (word) => counted(amounts.get(word) ?? 0, word))
  }
}

function raiseTo<Key>(highest: Map<Key, number>, key: Key, value: number): void {
  highest.set(key, Math.max(value, highest.get(key) ?? value))
}
