import type { Snapshot } from "../../store/snapshot"
import { clipLine } from "../source-text"
import { type PublicSymbol, qualifiedName, toPublic } from "../symbols"
import { type Decision, findDecision } from "./decisions"
import { excerptOf, type ShownLine } from "./excerpt"
import { chainsOf, type Step, stepsAmong } from "./flow"
import { type Ranked, rankSymbols } from "./rank"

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
}

export const MAX_SYMBOLS = 25
/** Symbols that score less than this share of the best are noise. */
const WEAKEST = 0.08
const MAX_STEPS = 12
const MAX_DECLARATION = 110
/** How the room for source is divided among the best symbols. What one does not need goes to the next. */
const SOURCE_SHARES = [0.36, 0.36, 0.45, 0.6, 1, 1]
const LEAST_SOURCE = 200
/** Declarations take no more of the room than this. */
const LIST_SHARE = 0.55

/** The answer to a question, as much of it as `sizeOf` finds to fit in `room`. */
export function findAnswer(
  snapshot: Snapshot,
  question: string,
  accept: ((path: string) => boolean) | undefined,
  { room, sizeOf }: { room: number; sizeOf(findings: Findings): number },
): Findings {
  const ranking = rankSymbols(snapshot, question, accept)
  const least = Math.min(1, ranking.ranked[0]?.score ?? 0) * WEAKEST
  const ranked = ranking.ranked.filter(({ score }) => score >= least).slice(0, MAX_SYMBOLS)
  const findings: Findings = { symbols: ranked.map(toFinding), flow: [] }
  while (findings.symbols.length > 1 && sizeOf(findings) > room * LIST_SHARE) findings.symbols.pop()
  const shown = ranked.slice(0, findings.symbols.length)
  const steps = stepsAmong(
    snapshot,
    shown.map(({ symbol }) => symbol),
  )
  findings.flow = chainsOf(steps.slice(0, Math.min(MAX_STEPS, room / 500))).map(toLinks)
  findings.decision = findDecision(snapshot, ranking)
  for (const [at, fraction] of SOURCE_SHARES.entries()) {
    const entry = shown[at]
    const finding = findings.symbols[at]
    if (!entry || !finding) break
    const share = (room - sizeOf(findings)) * fraction
    if (at > 0 && share < LEAST_SOURCE) break
    const callLines = steps.flatMap(({ from, line }) => (from === entry.symbol ? line : []))
    finding.source = excerptOf(entry, ranking, callLines, share)
  }
  return shrunk(findings, () => sizeOf(findings) <= room)
}

/** The lines that must be shown can overrun a small budget; then what matters least gives way. */
function shrunk(findings: Findings, fits: () => boolean): Findings {
  if (!fits() && findings.symbols.every(({ source }) => source)) findings.flow = []
  for (const { file, line } of findings.symbols.slice(1).reverse()) {
    if (fits()) break
    findings.symbols.pop()
    findings.flow = findings.flow.filter((chain) => !chain.some((link) => link.file === file && link.line === line))
  }
  if (!fits()) findings.decision = undefined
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
