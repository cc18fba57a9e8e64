import { isCallableKind, isTypeKind } from "../../ir/facts"
import { allFiles } from "../../store/files"
import { Family, WordField, wordKey } from "../../store/keys"
import { FileRole, SymbolFlag } from "../../store/model"
import { type PostingsReader, postingsOf } from "../../store/postings"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolOutline, SymbolRow } from "../../store/symbols"
import { lastSymbolId, symbolIdsInFiles, symbolOutlines, symbolsByIds } from "../../store/symbols"
import { isTestSymbol } from "../site-filter"
import type { Question } from "./question"
import { STAGES, WEIGHTS } from "./weights"

/** What each term that stands for a word is worth in this project: its weight times its rarity. */
export type Word = Map<string, number>

/** Postings know only that a word is there, or is there often. These stand in for its BM25 share. */
const SHARE = { once: 0.5, often: 0.8 }
const WORDS_PER_LINE = 5

/** The symbols whose text is worth reading for a question, by the word postings alone. */
export function findCandidates(
  snapshot: Snapshot,
  question: Question,
  accept: ((path: string) => boolean) | undefined,
): { words: Word[]; candidates: SymbolRow[] } {
  const postings = postingsOf(snapshot, Family.words)
  const scores = new Float32Array(lastSymbolId(snapshot) + 1)
  const words = question.words.map((variants) => addWord(postings, variants, scores)).filter(({ size }) => size > 0)
  if (accept) keepAccepted(snapshot, scores, accept)
  const highestScores = highest(scores, STAGES.fromPostings)
  const outlines = new Map(
    symbolOutlines(
      snapshot,
      highestScores.map(({ id }) => id),
    ).map((row) => [row.id, row]),
  )
  const rough = highestScores.flatMap(({ id, score }) => {
    const row = outlines.get(id)
    if (!row) return []
    const length = (row.endLine - row.startLine + 1) * WORDS_PER_LINE
    const dilution = isCallableKind(row.kind) ? Math.max(1, length / WEIGHTS.typicalWords) ** 0.15 : 1
    return { id, score: (score * priorOf(row)) / dilution }
  })
  const best = rough.sort((one, other) => other.score - one.score).slice(0, STAGES.read)
  const ids = best.map(({ id }) => id)
  return { words, candidates: symbolsByIds(snapshot, ids) }
}

/** How likely a symbol is to be an answer, whatever the question. */
export function priorOf(symbol: SymbolOutline): number {
  const { flags, role } = symbol
  return (
    weightOfKind(symbol) *
    WEIGHTS.role[isTestSymbol(symbol) ? FileRole.test : role] *
    (flags & SymbolFlag.abstract ? WEIGHTS.bodiless : 1) *
    (flags & SymbolFlag.local ? WEIGHTS.local : 1)
  )
}

function weightOfKind({ kind, startLine, endLine }: SymbolOutline): number {
  const hasBody = kind === "property" && endLine > startLine
  if (isCallableKind(kind) || hasBody) return WEIGHTS.kind.callable
  return isTypeKind(kind) ? WEIGHTS.kind.type : WEIGHTS.kind.other
}

/** Adds to each symbol's score what the best of a word's variants gives it. */
function addWord(postings: PostingsReader, variants: Map<string, number>, scores: Float32Array): Word {
  const word: Word = new Map()
  const best = new Float32Array(scores.length)
  let ceiling: number | undefined
  for (const [term, weight] of variants) {
    const holding = (field: WordField): number[] => postings.list(wordKey(term, field)).documents()
    const inBody = holding(WordField.body)
    const rarity = Math.log(1 + (scores.length - inBody.length + 0.5) / (inBody.length + 0.5))
    // A rare synonym of a common word tells no more than the word itself.
    ceiling ??= rarity
    if (inBody.length === 0) continue
    const worth = weight * Math.min(rarity, ceiling)
    word.set(term, worth)
    const shares = [
      [inBody, SHARE.once],
      [holding(WordField.often), SHARE.often],
      [holding(WordField.name), SHARE.often + WEIGHTS.name],
    ] as const
    for (const [ids, share] of shares) {
      for (const id of ids) {
        const gain = worth * share - best[id]!
        if (!(gain > 0)) continue
        best[id]! += gain
        scores[id]! += gain
      }
    }
  }
  return word
}

function keepAccepted(snapshot: Snapshot, scores: Float32Array, accept: (path: string) => boolean): void {
  const fileIds = allFiles(snapshot).flatMap(([id, path]) => (accept(path) ? id : []))
  const kept = new Float32Array(scores.length)
  for (const id of symbolIdsInFiles(snapshot, fileIds)) kept[id] = scores[id]!
  scores.set(kept)
}

/** The ids with the highest scores. Each time twice as many are gathered, the worse half goes and raises the floor. */
function highest(scores: Float32Array, count: number): { id: number; score: number }[] {
  let best: { id: number; score: number }[] = []
  let floor = 0
  const trimmed = () => best.sort((one, other) => other.score - one.score).slice(0, count)
  for (let id = 0; id < scores.length; id++) {
    const score = scores[id]!
    if (score <= floor) continue
    best.push({ id, score })
    if (best.length < count * 2) continue
    best = trimmed()
    floor = Math.min(...best.map((entry) => entry.score))
  }
  return trimmed()
}
