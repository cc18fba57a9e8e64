// Ranks symbols for a question. The word postings give candidates, their own text gives each a score, and then exact
// evidence, files and calls add to it. For "how are requests retried?", `retry` matches by its words, and the
// `backoff` that it calls gains through the graph. The weights are in weights.ts.

import type { Snapshot } from "../../store/snapshot"
import { type SymbolRow, symbolsByIds } from "../../store/symbols"
import { isTestSymbol } from "../site-filter"
import { byPlace } from "../symbols"
import { addTo, best } from "../tally"
import { findCandidates } from "./candidates"
import { findChain } from "./chain"
import { creditEvidence, symbolsMeant } from "./evidence"
import type { Step } from "./flow"
import type { Matcher } from "./matcher"
import { calleesOf, usersOf } from "./neighbours"
import { byScore, Pool, type Ranked } from "./pool"
import { isProjectProse, priorOf } from "./priors"
import { namesIn, parseQuestion } from "./question"
import { type Weakness, weaknessOf } from "./weakness"
import { STAGES, WEIGHTS } from "./weights"

export interface Ranking {
  ranked: Ranked[]
  matcher: Matcher
  /** The way between the two ends of a question that has them. It is empty if none was found. */
  chain?: Step[]
  weak?: Weakness
}

interface Gain {
  symbol: SymbolRow
  gain: number
}

const MAX_SUBJECTS = 8

/** The symbols that bear on a question, best first. */
export function rankSymbols(snapshot: Snapshot, text: string, accept: (path: string) => boolean): Ranking {
  const question = parseQuestion(text)
  const pool = new Pool(snapshot, findCandidates(snapshot, question.words, accept), accept)
  const pointedAt = creditEvidence(pool, question)
  creditFiles(pool, pointedAt)
  spread(pool)
  creditFiles(pool, pointedAt)
  const chain = question.ends && findChain(pool, question.ends)
  for (const entry of pool.add(chain?.flatMap(({ from, to }) => [from, to]) ?? [])) entry.why.graph += WEIGHTS.onChain
  const ranked = thinNamesakes(pool.ranked())
  return { ranked, matcher: pool.matcher, chain, weak: weaknessOf(pool, ranked, question.words) }
}

/** A file's score goes to its symbols, and most to those that match. */
function creditFiles(pool: Pool, pointedAt: Map<number, number>): void {
  for (const { symbol, why } of pool.all()) {
    const share = Math.min(1, WEIGHTS.file.least + (why.words + why.graph) * priorOf(symbol))
    const ofFile = WEIGHTS.file.whole * (pool.candidates.fileScores.get(symbol.fileId) ?? 0)
    why.file = share * (ofFile + (pointedAt.get(symbol.fileId) ?? 0))
  }
}

/** An answer often has none of the question's words, but is called by a symbol that does, or calls it. */
function spread(pool: Pool): void {
  const { snapshot } = pool
  const gains = new Map<number, Gain>()
  const pass = (neighbours: SymbolRow[], amount: number): Gain[] => {
    const gain = amount / Math.sqrt(neighbours.length)
    for (const symbol of neighbours) gains.getOrInsert(symbol.id, { symbol, gain: 0 }).gain += gain
    return neighbours.map((symbol) => ({ symbol, gain }))
  }
  const byGain = (one: Gain, other: Gain): number => other.gain - one.gain || byPlace(one.symbol, other.symbol)
  const seeds = pool.ranked().slice(0, STAGES.seeds)
  const called = seeds.flatMap(({ symbol, score }) => {
    const strength = Math.min(1, score / (1 + WEIGHTS.file.whole)) ** 2
    const users = usersOf(snapshot, symbol.key).filter((id) => id !== symbol.id)
    pass(symbolsByIds(snapshot, users), WEIGHTS.caller * strength)
    return pass(calleesOf(snapshot, symbol), WEIGHTS.callee * strength)
  })
  for (const { symbol, gain } of called.sort(byGain).slice(0, STAGES.seeds)) {
    pass(calleesOf(snapshot, symbol), WEIGHTS.secondHop * gain)
  }
  const witnesses = pool.ranked().filter(({ symbol }) => isProjectProse(symbol))
  for (const witness of best(witnesses, ({ why }) => why.words, STAGES.witnesses)) {
    pass(subjectsOf(snapshot, witness), WEIGHTS.witness * Math.min(witness.why.words, 1) ** 2)
  }
  const gaining = [...gains.values()].sort(byGain).slice(0, STAGES.neighbours)
  pool.add(gaining.map(({ symbol }) => symbol)) // all at once, which unpacks each file once
  for (const { symbol, gain } of gaining) {
    const entry = pool.entryFor(symbol)
    if (entry) entry.why.graph = WEIGHTS.graphAtMost * Math.tanh(gain / WEIGHTS.graphAtMost)
  }
}

/** The production code that a test calls, or that a section of a document names. */
function subjectsOf(snapshot: Snapshot, { symbol, lines }: Ranked): SymbolRow[] {
  const names = symbol.kind === "section" ? lines.flatMap(({ text }) => namesIn({ text, kind: "prose" })) : []
  const named = [...new Set(names)].slice(0, MAX_SUBJECTS).map((name) => symbolsMeant(snapshot, name))
  const subjects = [...calleesOf(snapshot, symbol), ...named.filter(({ length }) => length === 1).flat()]
  return subjects.filter((subject) => !isTestSymbol(subject))
}

/** Overloads and wrappers would fill the answer. */
function thinNamesakes(ranked: Ranked[]): Ranked[] {
  const seen = new Map<string, number>()
  for (const entry of ranked) {
    if (entry.why.exact === 0) entry.score *= WEIGHTS.namesake ** (seen.get(entry.symbol.name) ?? 0)
    addTo(seen, entry.symbol.name, 1)
  }
  return ranked.sort(byScore)
}
