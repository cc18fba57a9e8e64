// The first stage of ranking, which reads no text. The word postings give a rough score to every symbol and to every
// file. The symbols that do best by both are read.

import { isCallableKind } from "../../ir/facts"
import { folderOf } from "../../platform/paths"
import { termsOf } from "../../platform/words"
import type { FileRange } from "../../store/files"
import { Family } from "../../store/keys"
import { postingsOf } from "../../store/postings"
import type { Snapshot } from "../../store/snapshot"
import { type SymbolRow, symbolOutlines, symbolsByIds } from "../../store/symbols"
import { best, sum } from "../tally"
import { FileTable, stemOf } from "./file-table"
import { isProjectProse, priorOf } from "./priors"
import type { AskedWord } from "./question"
import { RoughScores, type Word } from "./rough-scores"
import { standsForFolder } from "./vocabulary"
import { STAGES, WEIGHTS } from "./weights"

export interface Candidates {
  words: Word[]
  /** The words of the question that no code has in any form. */
  unknown: AskedWord[]
  symbols: SymbolRow[]
  /** By a symbol's row. */
  roughScores: Float32Array
  /** By a file's id. The best has 1. */
  fileScores: Map<number, number>
  /** The files whose text outside any symbol matches best. */
  outside: FileRange[]
}

const WORDS_PER_LINE = 5

export function findCandidates(snapshot: Snapshot, asked: AskedWord[], accept: (path: string) => boolean): Candidates {
  const table = FileTable.of(snapshot)
  const scores = new RoughScores(postingsOf(snapshot, Family.words), table)
  const words = scores.mostTelling(asked).map((word) => scores.add(word))
  const files = table.withSymbols.filter((file) => scores.ofFiles.has(file) && accept(file.path))
  const fileScores = scoreFiles(files, scores)
  return {
    words: words.filter(({ size }) => size > 0),
    unknown: asked.filter((word) => scores.unknown.has(word)),
    symbols: bestSymbols(snapshot, files, scores.ofSymbols, fileScores),
    roughScores: scores.ofSymbols,
    fileScores,
    outside: best(files, (file) => (scores.ofOutsides.get(file) ?? 0) * WEIGHTS.role[file.role], STAGES.outsides),
  }
}

/** A file's words, and what its name and its folders say. */
function scoreFiles(files: FileRange[], { ofFiles, inPaths }: RoughScores): Map<number, number> {
  const byText = (file: FileRange): number => (ofFiles.get(file) ?? 0) * WEIGHTS.role[file.role]
  const scored = best(files, byText, STAGES.files).map((file) => ({
    id: file.id,
    score: byText(file) + scorePath(file.path, inPaths) * WEIGHTS.role[file.role],
  }))
  const highest = Math.max(...scored.map(({ score }) => score))
  return new Map(scored.map(({ id, score }) => [id, score / highest]))
}

/** A file's name counts as far as the question covers it. `adapters/adapters.js` says its word once. */
function scorePath(path: string, worths: Map<string, number>): number {
  const worthOf = (terms: string[]): number => sum(new Set(terms), (term) => worths.get(term) ?? 0)
  const named = standsForFolder(stemOf(path)) ? folderOf(path) : path
  const folders = termsOf(folderOf(named))
  const stem = termsOf(stemOf(named))
  const covered = stem.filter((term) => worths.has(term)).length / (stem.length || 1)
  const own = stem.filter((term) => !folders.includes(term))
  return WEIGHTS.file.stem * covered * worthOf(own) + WEIGHTS.file.folder * worthOf(folders)
}

/** `files` are by path, so that ties fall the same way however the index came to number its rows. */
function bestSymbols(
  snapshot: Snapshot,
  files: FileRange[],
  scores: Float32Array,
  fileScores: Map<number, number>,
): SymbolRow[] {
  let kept: { id: number; score: number }[] = []
  let floor = 0
  const trimmed = () => best(kept, ({ score }) => score, STAGES.fromPostings)
  for (const { id: fileId, firstSymbol, lastSymbol } of files) {
    const lift = 1 + (fileScores.get(fileId) ?? 0)
    for (let id = firstSymbol; id <= lastSymbol; id++) {
      const score = scores[id]! * lift
      if (score > floor) kept.push({ id, score })
    }
    // Each time twice as many are gathered, the worse half goes and raises the floor.
    if (kept.length < STAGES.fromPostings * 2) continue
    kept = trimmed()
    floor = kept.at(-1)?.score ?? 0
  }
  kept = trimmed()
  const outlines = new Map(
    symbolOutlines(
      snapshot,
      kept.map(({ id }) => id),
    ).map((row) => [row.id, row]),
  )
  const adjusted = ({ id, score }: { id: number; score: number }): number => {
    const row = outlines.get(id)
    if (!row) return 0
    const length = (row.endLine - row.startLine + 1) * WORDS_PER_LINE
    const dilution = isCallableKind(row.kind) ? Math.max(1, length / WEIGHTS.typicalWords) ** 0.15 : 1
    return (score * priorOf(row)) / dilution
  }
  const isWitness = ({ id }: { id: number }): boolean => {
    const row = outlines.get(id)
    return row !== undefined && isProjectProse(row)
  }
  const chosen = [...best(kept, adjusted, STAGES.read), ...kept.filter(isWitness).slice(0, STAGES.witnesses)]
  return symbolsByIds(
    snapshot,
    chosen.map(({ id }) => id),
  )
}
