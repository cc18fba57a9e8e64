import { splitWords, termsOf } from "../../platform/words"
import type { SymbolRow } from "../../store/symbols"
import { sum } from "../tally"
import type { Word } from "./candidates"
import type { Line } from "./symbol-text"
import { WEIGHTS } from "./weights"

/** A term of the text that stands for the question's word number `word`. */
interface Match {
  word: number
  worth: number
}

const NONE: Match[] = []

/** Scores real text against the words of one question. */
export class Matcher {
  private readonly byTerm = new Map<string, Match[]>()
  private readonly bySpelling = new Map<string, Match[]>()
  /** What each word is worth at best. */
  private readonly worths: number[]
  private readonly whole: number

  constructor(words: Word[]) {
    this.worths = words.map((variants) => Math.max(...variants.values()))
    this.whole = sum(this.worths, (worth) => worth) || 1
    for (const [word, variants] of words.entries()) {
      for (const [term, worth] of variants) this.byTerm.set(term, [...(this.byTerm.get(term) ?? []), { word, worth }])
    }
  }

  /** BM25 over the symbol's lines, plus what its name, its type and its path say. */
  score(symbol: SymbolRow, lines: Line[]): number {
    const { counts, length, pairs } = this.count(symbol, lines)
    const damping = WEIGHTS.saturation * (1 - WEIGHTS.dilution + (WEIGHTS.dilution * length) / WEIGHTS.typicalWords)
    const [name, container, path] = [symbol.name, symbol.container, symbol.file].map((text) => this.worthsIn(text))
    const shares = this.worths.map((best, word) => {
      const inText = (best * counts[word]!) / (counts[word]! + damping)
      return inText + WEIGHTS.name * name![word]! + WEIGHTS.container * container![word]! + WEIGHTS.path * path![word]!
    })
    const covered = sum(shares.entries(), ([word, share]) => Math.min(share * 2, this.worths[word]!)) / this.whole
    const total = sum(shares, (share) => share) + WEIGHTS.pair * pairs
    return total * (1 - WEIGHTS.coverage + WEIGHTS.coverage * covered)
  }

  /** How much of the question a text holds, from 0 to 1. */
  share(text: string): number {
    return sum(this.worthsIn(text), (worth) => worth) / this.whole
  }

  /** Where in a line its most telling word stands. */
  column(text: string): number {
    const [best] = splitWords(text).sort((one, other) => this.share(other) - this.share(one))
    return best && this.share(best) > 0 ? text.toLowerCase().indexOf(best) : 0
  }

  private count(symbol: SymbolRow, lines: Line[]): { counts: number[]; length: number; pairs: number } {
    const counts = this.worths.map(() => 0)
    const lastSeen = this.worths.map(() => Number.NEGATIVE_INFINITY)
    const pairs = this.worths.map(() => 0)
    let length = 0
    for (const { line, text } of lines) {
      const weight = line < symbol.line ? WEIGHTS.doc : 1
      for (const spelling of splitWords(text)) {
        length++
        for (const { word, worth } of this.matches(spelling)) {
          counts[word]! += weight * (worth / this.worths[word]!) ** 2
          lastSeen[word] = length
          for (const other of [word - 1, word + 1]) {
            const gap = length - (lastSeen[other] ?? length)
            const first = Math.min(word, other)
            if (gap > 0 && gap <= 3) pairs[first] = Math.max(pairs[first]!, Math.min(worth, this.worths[other]!))
          }
        }
      }
    }
    return { counts, length, pairs: sum(pairs, (worth) => worth) }
  }

  private worthsIn(text: string): number[] {
    const found = this.worths.map(() => 0)
    for (const spelling of splitWords(text)) {
      for (const { word, worth } of this.matches(spelling)) found[word] = Math.max(found[word]!, worth)
    }
    return found
  }

  private matches(spelling: string): Match[] {
    let found = this.bySpelling.get(spelling)
    if (!found) {
      found = this.byTerm.get(termsOf(spelling)[0] ?? "") ?? NONE
      this.bySpelling.set(spelling, found)
    }
    return found
  }
}
