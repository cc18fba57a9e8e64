// Ranks symbols for a question. The word postings give candidates, their own text gives each a score, and then names,
// quotations, files and calls add to it. For "how are requests retried?", `retry` matches by its words, and the
// `backoff` that it calls gains through the graph. The weights are in weights.ts.

import { isCallableKind } from "../../ir/facts"
import { usesOf } from "../../store/edges"
import { EdgeKind } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { symbolsByIds, symbolsInFile } from "../../store/symbols"
import type { Hit } from "../search/text-search"
import { byPlace, enclosingSymbol } from "../symbols"
import { addTo } from "../tally"
import { findSymbols } from "../targets"
import { findCandidates, priorOf } from "./candidates"
import { Matcher } from "./matcher"
import { calleesOf, usersOf } from "./neighbours"
import { parseQuestion } from "./question"
import { linesQuoting } from "./quotes"
import { type Line, readOwnLines } from "./symbol-text"
import { STAGES, WEIGHTS } from "./weights"

export interface Ranked {
  symbol: SymbolRow
  lines: Line[]
  /** The parts of its score: its own words, being named or quoted, its file, and its neighbours in the graph. */
  why: { words: number; exact: number; file: number; graph: number }
  score: number
}

export interface Ranking {
  ranked: Ranked[]
  matcher: Matcher
  /** The lines that hold what the question quotes. */
  quoted: Hit[]
}

const MAX_NAMESAKES = 6

/** The symbols that bear on a question, best first. */
export function rankSymbols(
  snapshot: Snapshot,
  text: string,
  accept: ((path: string) => boolean) | undefined,
): Ranking {
  const question = parseQuestion(text)
  const { words, candidates } = findCandidates(snapshot, question, accept)
  const pool = new Pool(snapshot, new Matcher(words), accept ?? (() => true), candidates)
  for (const name of question.names) {
    const named = findSymbols(snapshot, name).filter(({ file }) => pool.accept(file))
    for (const entry of pool.add(named.slice(0, MAX_NAMESAKES)))
      entry.why.exact += WEIGHTS.named / Math.sqrt(named.length)
  }
  const quoted = question.quotes.flatMap((quote) => linesQuoting(snapshot, quote, pool.accept))
  for (const entry of pool.add(quoted.flatMap((hit) => sourcesOf(snapshot, hit)))) entry.why.exact += WEIGHTS.quoted
  creditFiles(pool.ranked())
  spread(snapshot, pool)
  return { ranked: thinNamesakes(pool.ranked()), matcher: pool.matcher, quoted }
}

/** The symbols under consideration, each read and scored once. */
class Pool {
  private readonly entries = new Map<number, Ranked>()
  private scale = 1

  constructor(
    private readonly snapshot: Snapshot,
    readonly matcher: Matcher,
    readonly accept: (path: string) => boolean,
    candidates: SymbolRow[],
  ) {
    const entries = this.add(candidates)
    this.scale = 1 / (this.ranked()[0]?.score ?? 1)
    for (const { why } of entries) why.words *= this.scale
  }

  add(symbols: SymbolRow[]): Ranked[] {
    const accepted = symbols.filter(({ file }) => this.accept(file))
    const unread = accepted.filter(({ id }) => !this.entries.has(id))
    for (const [fileId, inFile] of Map.groupBy(unread, (symbol) => symbol.fileId)) {
      for (const [symbol, lines] of readOwnLines(this.snapshot, fileId, inFile)) {
        const words = this.matcher.score(symbol, lines) * this.scale
        this.entries.set(symbol.id, { symbol, lines, why: { words, exact: 0, file: 0, graph: 0 }, score: 0 })
      }
    }
    return [...new Set(accepted.flatMap((symbol) => this.entryFor(symbol) ?? []))]
  }

  entryFor({ id }: SymbolRow): Ranked | undefined {
    return this.entries.get(id)
  }

  ranked(): Ranked[] {
    const all = [...this.entries.values()]
    for (const entry of all) {
      const { words, exact, file, graph } = entry.why
      entry.score = (words + exact + file + graph) * priorOf(entry.symbol)
    }
    return all
      .filter(({ score }) => score > 0)
      .sort((one, other) => other.score - one.score || byPlace(one.symbol, other.symbol))
  }
}

/** The symbol around a message, and the users of what its line declares or names: a constant, or an error's kind. */
function sourcesOf(snapshot: Snapshot, { fileId, line }: Hit): SymbolRow[] {
  const around = enclosingSymbol(symbolsInFile(snapshot, fileId), line)
  if (!around) return []
  const labels = usesOf(snapshot, { fileId, startLine: line - 1, endLine: line }).filter(
    ({ kind }) => kind === EdgeKind.reference,
  )
  const keys = isCallableKind(around.kind) ? labels.map(({ key }) => key) : [around.key]
  const users = keys.map((key) => usersOf(snapshot, key)).filter(({ length }) => length <= MAX_NAMESAKES)
  return [around, ...symbolsByIds(snapshot, users.flat())]
}

function creditFiles(ranked: Ranked[]): void {
  for (const inFile of Map.groupBy(ranked, ({ symbol }) => symbol.fileId).values()) {
    for (const entry of inFile) {
      const [first, second] = inFile.slice(0, 3).filter((other) => other !== entry)
      entry.why.file = (WEIGHTS.file * ((first?.score ?? 0) + (second?.score ?? 0))) / 2
    }
  }
}

/** An answer often has none of the question's words, but is called by a symbol that does, or calls it. */
function spread(snapshot: Snapshot, pool: Pool): void {
  const gains = new Map<number, { symbol: SymbolRow; gain: number }>()
  const pass = (neighbours: SymbolRow[], amount: number): { symbol: SymbolRow; gain: number }[] => {
    const gain = amount / Math.sqrt(neighbours.length)
    for (const symbol of neighbours) gains.getOrInsert(symbol.id, { symbol, gain: 0 }).gain += gain
    return neighbours.map((symbol) => ({ symbol, gain }))
  }
  const byGain = (one: { gain: number }, other: { gain: number }): number => other.gain - one.gain
  const called = pool
    .ranked()
    .slice(0, STAGES.seeds)
    .flatMap(({ symbol, score }) => {
      const strength = Math.min(score, 1) ** 2
      const users = usersOf(snapshot, symbol.key).filter((id) => id !== symbol.id)
      pass(symbolsByIds(snapshot, users), WEIGHTS.caller * strength)
      return pass(calleesOf(snapshot, symbol), WEIGHTS.callee * strength)
    })
  for (const { symbol, gain } of called.sort(byGain).slice(0, STAGES.seeds)) {
    pass(calleesOf(snapshot, symbol), WEIGHTS.secondHop * gain)
  }
  const best = [...gains.values()].sort(byGain).slice(0, STAGES.neighbours)
  pool.add(best.map(({ symbol }) => symbol)) // all at once, which unpacks each file once
  for (const { symbol, gain } of best) {
    const entry = pool.entryFor(symbol)
    if (entry) entry.why.graph = WEIGHTS.graphAtMost * Math.tanh(gain / WEIGHTS.graphAtMost)
  }
}

function thinNamesakes(ranked: Ranked[]): Ranked[] {
  const seen = new Map<string, number>()
  for (const entry of ranked.filter(({ why }) => why.exact === 0)) {
    entry.score *= WEIGHTS.namesake ** (seen.get(entry.symbol.name) ?? 0)
    addTo(seen, entry.symbol.name, 1)
  }
  return ranked.sort((one, other) => other.score - one.score)
}
