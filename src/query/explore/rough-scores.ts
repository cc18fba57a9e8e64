// Scores every symbol and every file for a question from the word postings alone, one word at a time.

import type { FileRange } from "../../store/files"
import { WordField, wordKey } from "../../store/keys"
import type { PostingsReader } from "../../store/postings"
import { addTo, best } from "../tally"
import { type FileTable, symbolsIn } from "./file-table"
import type { AskedWord } from "./question"
import { STAGES, WEIGHTS } from "./weights"

/** What each term that stands for a word is worth in this project: its weight times its rarity. */
export type Word = Map<string, number>

interface Holders {
  symbols: number
  files: number
}

/** Postings know only that a word is there, or is there often. These stand in for its BM25 share. */
const SHARE = { once: 0.5, often: 0.8 }

export class RoughScores {
  readonly ofSymbols: Float32Array
  readonly ofFiles = new Map<FileRange, number>()
  readonly ofOutsides = new Map<FileRange, number>()
  /** What each term is worth in a path. */
  readonly inPaths = new Map<string, number>()
  readonly unknown = new Set<AskedWord>()
  /** What the word in hand has given each symbol so far. */
  private readonly given: Float32Array
  private readonly counted = new Map<string, Holders>()
  private readonly lists = new Map<number, number[]>()

  constructor(
    private readonly postings: PostingsReader,
    private readonly table: FileTable,
  ) {
    this.ofSymbols = new Float32Array(table.lastRow + 1)
    this.given = new Float32Array(table.lastRow + 1)
  }

  /** Those that are stressed and rare, in their order. */
  mostTelling(words: AskedWord[]): AskedWord[] {
    if (words.length <= STAGES.words) return words
    const telling = ({ term, stress }: AskedWord): number => {
      const holders = this.holders(term).symbols
      return holders > 0 ? stress * rarity(holders, this.table.symbolCount) : 0
    }
    const kept = new Set(best(words, telling, STAGES.words))
    return words.filter((word) => kept.has(word))
  }

  /** Adds to each symbol's score what the best of a word's variants gives it, and to each file's what all do. */
  add(asked: AskedWord): Word {
    const word: Word = new Map()
    const counts = new Map<FileRange, number>()
    const outsides = new Map<FileRange, number>()
    // A rare synonym of a common word tells no more than the word itself.
    const commonest = this.holders(asked.term).symbols
    this.given.fill(0)
    for (const [term, weight] of asked.variants) {
      const holders = this.holders(term).symbols
      const outside = this.rows(term, WordField.outside)
      if (holders === 0 && outside.length === 0) continue
      const worth = asked.stress * weight * rarity(Math.max(holders, commonest), this.table.symbolCount)
      word.set(term, worth)
      const fields = [
        [WordField.body, SHARE.once, 1],
        [WordField.often, SHARE.often, 1],
        [WordField.name, SHARE.often + WEIGHTS.name, WEIGHTS.file.name],
      ] as const
      for (const [field, share, count] of fields) {
        const rows = this.rows(term, field)
        this.raise(rows, worth * share)
        this.table.split(rows, (file, from, to) => addTo(counts, file, (to - from) * count * weight ** 2))
      }
      this.table.split(outside, (file) => {
        addTo(counts, file, weight ** 2)
        outsides.set(file, Math.max(worth, outsides.get(file) ?? 0))
      })
    }
    if (word.size === 0) this.unknown.add(asked)
    for (const [file, worth] of outsides) addTo(this.ofOutsides, file, worth)
    for (const [term, worth] of word) this.inPaths.set(term, Math.max(worth, this.inPaths.get(term) ?? 0))
    this.addToFiles(counts, asked)
    return word
  }

  /** BM25, with symbols in the place of words. */
  private addToFiles(counts: Map<FileRange, number>, { term, stress }: AskedWord): void {
    const worth = stress * rarity(this.holders(term).files || counts.size, this.table.withSymbols.length)
    const { saturation, dilution } = WEIGHTS.file
    const typical = this.table.symbolCount / this.table.withSymbols.length
    for (const [file, count] of counts) {
      const damping = saturation * (1 - dilution + (dilution * symbolsIn(file)) / typical)
      addTo(this.ofFiles, file, (worth * count) / (count + damping))
    }
  }

  private raise(rows: number[], amount: number): void {
    const { given, ofSymbols } = this
    for (const row of rows) {
      const gain = amount - given[row]!
      if (!(gain > 0)) continue
      given[row]! += gain
      ofSymbols[row]! += gain
    }
  }

  /** How many live symbols and files have a term. */
  private holders(term: string): Holders {
    return this.counted.getOrInsertComputed(term, () => {
      const holders = { symbols: 0, files: 0 }
      this.table.split(this.rows(term, WordField.body), (_, from, to) => {
        holders.symbols += to - from
        holders.files++
      })
      return holders
    })
  }

  private rows(term: string, field: WordField): number[] {
    return this.lists.getOrInsertComputed(wordKey(term, field), (key) => this.postings.list(key).documents())
  }
}

function rarity(holders: number, all: number): number {
  return Math.log(1 + (all - holders + 0.5) / (holders + 0.5))
}
