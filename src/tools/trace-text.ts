import type { PublicSymbol } from "../query/symbols"
import type { Account } from "../query/trace/account"
import type { Relation } from "../query/trace/relations"
import { isOutward, type Question, type Trace, type TracedEdge } from "../query/trace/trace"
import { lines, place, plural, some } from "./wording"

export interface TraceAnswer extends Trace {
  /** What could explain an empty answer. */
  note?: string
}

const UNRESOLVED_SHOWN = 10

const NOUNS: Record<Relation, [one: string, none: string]> = {
  callers: ["call", "no callers"],
  callees: ["call", "no calls within the project"],
  implementations: ["implementation", "no implementations"],
  references: ["reference", "no references"],
  importers: ["import", "no importers"],
  imports: ["import", "no imports"],
}

export function renderTrace(answer: TraceAnswer, question: Question): string {
  const { mentions = 0 } = answer
  return lines(
    question.to ? pathLines(answer, question) : treeLines(answer, question),
    answer.incomplete && "The search stopped at its size limit; start nearer, or lower `depth`.",
    mentions > 0 &&
      `Also named ${plural(mentions, "time")} without a call, as a value or type: see relation=references`,
    answer.account && accountLine(answer.account),
    answer.external !== undefined &&
      `Not shown: ${plural(answer.external, "call")} to libraries and built-ins, ${answer.unresolvedTotal} unresolved`,
    unresolvedLines(answer),
    answer.note,
  )
}

function pathLines({ edges, total, relation }: Trace, { symbol, to }: Question): string[] {
  const [first] = edges
  if (total === 0) return [`No path between ${symbol} and ${to}, in either direction; unresolved calls may hide one.`]
  const start = first && (isOutward(relation) ? first.from : first.to)
  return [
    `Shortest path${start ? ` from ${start.qualifiedName}` : ""}, ${plural(total, "step")}:`,
    ...edges.map((edge) => siteLine(edge, `${edge.from.qualifiedName} → ${edge.to.qualifiedName}`, true)),
  ]
}

function treeLines({ symbols, definitions, total, edges, relation }: Trace, question: Question): string[] {
  const [noun, none] = NOUNS[relation]
  const trees = Map.groupBy(edges, ({ root }) => root)
  const shown = symbols.filter(({ id, edges: count }) => trees.has(id) || (count === 0 && question.offset === 0))
  const body = shown.flatMap((symbol) => [
    `${heading(symbol)}: ${symbol.edges > 0 ? plural(symbol.edges, noun) : none}`,
    ...branchLines(trees.get(symbol.id) ?? [], relation),
  ])
  const [first] = symbols
  if (definitions === 1 && shown.length === 1 && total === first?.edges) return body
  const rootNoun = first?.kind === "file" ? "file" : "definition"
  const levels = question.depth > 1 ? ` within ${question.depth} levels` : ""
  const scope = definitions > 1 ? ` for ${plural(definitions, rootNoun)}` : ""
  const hidden = definitions > shown.length && shown.length > 0 ? ` (${shown.length} on this page)` : ""
  return [`${plural(total, noun)}${levels}${scope}${hidden}`, ...body]
}

function heading(symbol: PublicSymbol): string {
  return symbol.kind === "file" ? symbol.file : `${symbol.qualifiedName} (${symbol.kind}, ${place(symbol)})`
}

function branchLines(edges: TracedEdge[], relation: Relation): string[] {
  const firstGuess = edges.find(({ depth, confidence }) => depth === 1 && confidence === "guess")
  return edges.flatMap((edge) => {
    const line = "  ".repeat(edge.depth) + siteLine(edge, farEnd(edge, relation), relation === "references")
    return edge === firstGuess ? [" Guesses, to be checked:", line] : line
  })
}

function farEnd({ from, to, kind }: TracedEdge, relation: Relation): string {
  if (isOutward(relation)) return `→ ${to.qualifiedName}${kind === "call" ? ` (${place(to)})` : ""}`
  if (from.kind !== "file") return from.qualifiedName
  return kind === "import" ? "" : "(top level)"
}

function siteLine(edge: TracedEdge, label: string, withKind: boolean): string {
  const { kind, confidence, via, samples, test, text } = edge
  const marks = [
    !["call", "import", "reference"].includes(kind) && (withKind || label.startsWith("→")) && kind,
    via && `through ${via.qualifiedName}`,
    confidence !== "certain" && confidence,
    samples !== undefined && plural(samples, "sample"),
    test && "test",
  ].filter(Boolean)
  return `${[place(edge), label, marks.length > 0 && `[${marks.join(", ")}]`].filter(Boolean).join(" ")}: ${text}`
}

function accountLine({ name, total, here, elsewhere, external, unresolved }: Account): string {
  const groups = [...Map.groupBy(elsewhere, ({ symbol }) => symbol)]
  const repeated = new Set(groups.flatMap(([symbol, { length }]) => (length > 1 ? symbol : [])))
  const others = elsewhere.map(({ symbol, file, calls }) => {
    const needsFile = symbol === name || repeated.has(symbol)
    return `${calls} to ${needsFile ? `${file}:` : ""}${symbol}`
  })
  const parts = [
    `${here} here`,
    some(others, 5),
    external > 0 && `${external} to libraries`,
    `${unresolved} unresolved`,
  ]
  return `${plural(total, "call")} named ${name}: ${parts.filter(Boolean).join(", ")}`
}

function unresolvedLines({ unresolved, unresolvedTotal }: Trace): string[] {
  const shown = unresolved.slice(0, UNRESOLVED_SHOWN).map((call) => {
    const { name, candidate, text } = call
    const guess = candidate ? ` [guess: ${candidate.qualifiedName}, ${place(candidate)}]` : ""
    return `  ${place(call)} ${name} [unresolved]${guess}: ${text}`
  })
  const more = unresolvedTotal - shown.length
  return more > 0 ? [...shown, `  … and ${more} more; format=json lists up to \`limit\` of them`] : shown
}
