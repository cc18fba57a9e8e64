// Answers "How does a request get from `serve` to the database?" with one chain of calls. Each end stands for a few
// symbols. The search goes forward from one end and backward from the other, through calls, functions that are passed
// as values, overrides and the edges of frameworks.

import { termsOf } from "../../platform/words"
import type { SymbolRow } from "../../store/symbols"
import { isTestSymbol } from "../site-filter"
import { best } from "../tally"
import { symbolsMeant } from "./evidence"
import { type Step, stepsFrom, stepsTo } from "./flow"
import { Matcher } from "./matcher"
import { hasBehaviour } from "./neighbours"
import type { Pool } from "./pool"
import { priorOf } from "./priors"
import { namesIn } from "./question"

const PER_END = 3
/** How many symbols' edges are read, whatever the project's size. */
const MAX_VISITS = 120
const MAX_STEPS = 14
/** An end that is given in words stands for the symbols that match this well, beside the best. */
const NEARLY_BEST = 0.8

/** The symbols that one side has reached, each with the steps between it and that side's end. */
interface Side {
  reached: Map<number, Step[]>
  frontier: SymbolRow[]
}

/** A shortest chain between two ends, or none. */
export function findChain(pool: Pool, [from, to]: [string, string]): Step[] {
  const starts = symbolsAt(pool, from, [])
  const [ahead, behind] = [sideOf(starts), sideOf(symbolsAt(pool, to, starts))]
  let visits = 0
  for (let length = 0; length < MAX_STEPS && visits < MAX_VISITS; length++) {
    const [side] = [ahead, behind]
      .filter(({ frontier }) => frontier.length > 0)
      .sort((one, other) => one.frontier.length - other.frontier.length)
    if (!side) break
    const promising = best(side.frontier, ({ id }) => 1 + (pool.candidates.roughScores[id] ?? 0), MAX_VISITS - visits)
    visits += promising.length
    side.frontier = promising.flatMap((symbol) => advance(pool, side, symbol, side === ahead))
    const meeting = side.frontier.find(({ id }) => ahead.reached.has(id) && behind.reached.has(id))
    if (meeting) return [...(ahead.reached.get(meeting.id) ?? []), ...(behind.reached.get(meeting.id) ?? [])]
  }
  return []
}

function sideOf(symbols: SymbolRow[]): Side {
  return { reached: new Map(symbols.map(({ id }) => [id, []])), frontier: symbols }
}

/** Takes one step from a symbol, and returns those that are new to the side. */
function advance({ snapshot, accept }: Pool, { reached }: Side, symbol: SymbolRow, isForward: boolean): SymbolRow[] {
  const sofar = reached.get(symbol.id) ?? []
  return (isForward ? stepsFrom : stepsTo)(snapshot, symbol).flatMap((step) => {
    const next = isForward ? step.to : step.from
    if (reached.has(next.id) || isTestSymbol(next) || !accept(next.file)) return []
    reached.set(next.id, isForward ? [...sofar, step] : [step, ...sofar])
    return next
  })
}

/** The functions that a phrase names, or else those that match its words best. */
function symbolsAt(pool: Pool, phrase: string, taken: SymbolRow[]): SymbolRow[] {
  const isFree = (symbol: SymbolRow): boolean => hasBehaviour(symbol) && !taken.some(({ id }) => id === symbol.id)
  const named = namesIn({ text: phrase, kind: "title" }).flatMap((name) => symbolsMeant(pool.snapshot, name))
  const functions = named.filter(isFree)
  if (functions.length > 0) return best(functions, (symbol) => 1 + (pool.entryFor(symbol)?.score ?? 0), PER_END)
  const terms = termsOf(phrase)
  const matcher = new Matcher(pool.candidates.words.filter((word) => terms.some((term) => word.has(term))))
  const entries = pool.ranked().filter(({ symbol }) => isFree(symbol))
  const scores = new Map(entries.map(({ symbol, lines }) => [symbol, matcher.score(symbol, lines) * priorOf(symbol)]))
  const least = Math.max(0, ...scores.values()) * NEARLY_BEST
  return best([...scores], ([, score]) => (score >= least ? score : 0), PER_END).map(([symbol]) => symbol)
}
