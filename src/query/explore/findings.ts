import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { clipLine } from "../source-text"
import { type PublicSymbol, qualifiedName, toPublic } from "../symbols"
import { type CoveringTest, coveringTests } from "./covering-tests"
import { type Decision, findDecision } from "./decisions"
import { excerptOf, type ShownLine, wholeSize } from "./excerpt"
import { chainsOf, type Step, stepsAmong } from "./flow"
import type { Ranked } from "./pool"
import { rankSymbols } from "./rank"
import type { Weakness } from "./weakness"

export interface Finding extends PublicSymbol {
  score: number
  why: Ranked["why"]
  /** The line of its name, as written. */
  declaration: string
  source?: ShownLine[]
}

export interface Findings {
  symbols: Finding[]
  /** Chains of calls. Each link says how the one before it leads there. */
  flow: { name: string; file: string; line: number; via?: Step["kind"] }[][]
  decision?: Decision
  tests: CoveringTest[]
  weak?: Weakness
  /** For a question with two ends: whether the first chain of `flow` leads from one to the other. */
  linked?: boolean
}

export const MAX_SYMBOLS = 25
/** Symbols that score less than this share of the best are noise. */
const WEAKEST = 0.08
const MAX_STEPS = 12
const MAX_DECLARATION = 110
/** How the room for source is divided among the best symbols. What one does not need goes to the next. */
const SOURCE_SHARES = [0.45, 0.55, 0.85, 0.9, 0.9, 0.9]
/** So many of the best are given whole if each fits in this share of what is left. The rest are whole or only listed. */
const WHOLE_SYMBOLS = 3
const WHOLE_SHARE = 0.75
const ROOM_FOR_TESTS = 2000
const LEAST_SOURCE = 200
/** Declarations take no more of the room than this. */
const LIST_SHARE = 0.55

/** The answer to a question, as much of it as `sizeOf` finds to fit in `room`. */
export function findAnswer(
  snapshot: Snapshot,
  question: string,
  accept: (path: string) => boolean,
  { room, sizeOf }: { room: number; sizeOf(findings: Findings): number },
): Findings {
  const ranking = rankSymbols(snapshot, question, accept)
  const least = Math.min(1, ranking.ranked[0]?.score ?? 0) * WEAKEST
  const ranked = ranking.ranked.filter(({ score }) => score >= least).slice(0, MAX_SYMBOLS)
  const findings: Findings = {
    symbols: ranked.map(toFinding),
    flow: [],
    tests: [],
    weak: ranking.weak,
    linked: ranking.chain && ranking.chain.length > 0,
  }
  while (findings.symbols.length > 1 && sizeOf(findings) > room * LIST_SHARE) findings.symbols.pop()
  const shown = ranked.slice(0, findings.symbols.length)
  const symbols = shown.map(({ symbol }) => symbol)
  const chains = flowAmong(snapshot, symbols, ranking.chain ?? [], Math.min(MAX_STEPS, room / 500))
  findings.flow = chains.map(toLinks)
  findings.decision = findDecision(snapshot, ranking)
  findings.tests = room >= ROOM_FOR_TESTS ? coveringTests(snapshot, symbols.slice(0, WHOLE_SYMBOLS)) : []
  for (const [at, fraction] of SOURCE_SHARES.entries()) {
    const entry = shown[at]
    const finding = findings.symbols[at]
    if (!entry || !finding) break
    const left = room - sizeOf(findings)
    const share = left * fraction
    if (at > 0 && share < LEAST_SOURCE) break
    const size = wholeSize(entry)
    const isAmongBest = at < WHOLE_SYMBOLS
    const isWhole = size <= Math.max(share, isAmongBest ? left * WHOLE_SHARE : 0)
    if (!isWhole && !isAmongBest && entry.marked.length === 0) continue
    const callLines = chains.flat().flatMap(({ from, line }) => (from.id === entry.symbol.id ? line : []))
    finding.source = excerptOf(entry, ranking.matcher, callLines, isWhole ? size : share)
  }
  return shrunk(findings, () => sizeOf(findings) <= room)
}

/** The chain that was asked for, then as many other steps as are left. */
function flowAmong(snapshot: Snapshot, symbols: SymbolRow[], asked: Step[], most: number): Step[][] {
  const isAsked = ({ from, to }: Step): boolean =>
    asked.some((step) => step.from.id === from.id && step.to.id === to.id)
  const others = stepsAmong(snapshot, symbols).filter((step) => !isAsked(step))
  const chains = chainsOf(others.slice(0, Math.max(0, most - asked.length)))
  return asked.length > 0 ? [asked, ...chains] : chains
}

/** The lines that must be shown can overrun a small budget; then what matters least gives way. */
function shrunk(findings: Findings, fits: () => boolean): Findings {
  if (!fits()) findings.tests = []
  const [asked] = findings.flow
  if (!fits() && findings.symbols.every(({ source }) => source)) findings.flow = []
  for (const { file, line } of findings.symbols.slice(1).reverse()) {
    if (fits()) break
    findings.symbols.pop()
    findings.flow = findings.flow.filter((chain) => !chain.some((link) => link.file === file && link.line === line))
  }
  if (!fits()) findings.decision = undefined
  if (!fits()) findings.flow = []
  if (findings.linked && findings.flow[0] !== asked) findings.linked = undefined
  return findings
}

function toFinding({ symbol, lines, score, why }: Ranked): Finding {
  const round = (value: number): number => Number(value.toFixed(2))
  const declaration = lines.find(({ line }) => line === symbol.line)?.text.trim() ?? symbol.signature
  return {
    ...toPublic(symbol),
    score: round(score),
    why: { words: round(why.words), exact: round(why.exact), file: round(why.file), graph: round(why.graph) },
    declaration: clipLine(declaration, 0, MAX_DECLARATION),
  }
}

function toLinks(chain: Step[]): Findings["flow"][number] {
  const link = (symbol: Step["to"]) => ({ name: qualifiedName(symbol), file: symbol.file, line: symbol.line })
  const start = chain.slice(0, 1).map(({ from }) => link(from))
  return [...start, ...chain.map(({ to, kind }) => ({ ...link(to), via: kind }))]
}
