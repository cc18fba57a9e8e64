import type { PublicSymbol } from "../query/symbols"
import type { Account } from "../query/trace/account"
import type { Relation } from "../query/trace/relations"
import { isOutward, type Question, type Trace, type TracedEdge } from "../query/trace/trace"
import { type Coverage, MAX_LINES } from "../query/uses/coverage"
import { byFile, type Row } from "./by-file"
import { fileRows } from "./filters"
import { lines, place, plural, some } from "./wording"

export interface TraceAnswer extends Trace {
  /** The files that the answer could not take in. */
  note?: string
}

const NOUNS: Record<Relation, [one: string, none: string]> = {
  callers: ["call", "no callers"],
  callees: ["call", "no calls within the project"],
  implementations: ["implementation", "no implementations"],
  references: ["reference", "no references"],
  importers: ["import", "no importers"],
  imports: ["import", "no imports"],
}

export function renderTrace(answer: TraceAnswer, question: Question, doubt?: string): string {
  const { mentions = 0, account, coverage } = answer
  const hedge = doubt ?? hedgeOf(answer)
  return lines(
    question.to ? pathLines(answer, question, doubt) : siteLines(answer, question, hedge),
    answer.incomplete && "The search stopped at its size limit; start nearer, or lower `depth`.",
    mentions > 0 &&
      `Also named ${plural(mentions, "time")} without a call, as a value or type: see relation=references`,
    account && answer.relation === "callers" && accountLine(account),
    coverage && coverageLine(coverage),
    answer.external !== undefined &&
      `Not shown: ${plural(answer.external, "call")} to libraries and built-ins, ${answer.unresolvedTotal} unresolved`,
    unresolvedLines(answer),
    answer.note,
  )
}

/** Why finding nothing does not show that there is nothing. */
function hedgeOf({ coverage, unresolvedTotal, incomplete, note }: TraceAnswer): string | undefined {
  if (incomplete || coverage?.exact === false) return "the search stopped early"
  if (unresolvedTotal > 0) return `${plural(unresolvedTotal, "unresolved line")} may hide some`
  return note && "some files were left out"
}

function siteLines(answer: Trace, question: Question, hedge: string | undefined): string[] {
  if (question.output === "lines" || answer.total + answer.unresolvedTotal === 0)
    return treeLines(answer, question, hedge)
  const { total, files = [], filesTotal, relation } = answer
  const where = filesTotal === undefined ? "" : ` in ${plural(filesTotal, "file")}`
  return [`${plural(total, NOUNS[relation][0])} found${where}`, ...fileRows(files)]
}

function pathLines(
  { edges = [], total, relation, incomplete }: Trace,
  { symbol, to }: Question,
  doubt?: string,
): string[] {
  const [first] = edges
  const hedge = incomplete ? "the search stopped early" : doubt
  if (total === 0 && hedge) return [`A path between ${symbol} and ${to} was not found, but ${hedge}.`]
  if (total === 0) return [`No path between ${symbol} and ${to}, in either direction; unresolved calls may hide one.`]
  const start = first && (isOutward(relation) ? first.from : first.to)
  return [
    `Shortest path${start ? ` from ${start.qualifiedName}` : ""}, ${plural(total, "step")}:`,
    ...byFile(edges.map((edge) => siteRow(edge, `${edge.from.qualifiedName} → ${edge.to.qualifiedName}`, true))),
  ]
}

function treeLines(
  { symbols, definitions, total, edges = [], relation }: Trace,
  question: Question,
  hedge?: string,
): string[] {
  const [noun, nothing] = NOUNS[relation]
  const isNarrowed = question.path !== undefined || question.tests !== "include"
  const none = hedge ? `0 ${noun}s found, but ${hedge}` : `${nothing}${isNarrowed ? " within the filters" : ""}`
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
  if (symbol.kind === "external") return `${symbol.qualifiedName} (outside the project)`
  return symbol.kind === "file" ? symbol.file : `${symbol.qualifiedName} (${symbol.kind}, ${place(symbol)})`
}

function branchLines(edges: TracedEdge[], relation: Relation): string[] {
  const placed = new Map<string, string>()
  const rows = edges.map((edge) => ({
    ...siteRow(edge, farEnd(edge, relation, placed), relation === "references"),
    indent: "  ".repeat(edge.depth - 1),
  }))
  const firstGuess = edges.findIndex(({ depth, confidence }) => depth === 1 && confidence === "guess")
  if (firstGuess < 0) return byFile(rows)
  return [...byFile(rows.slice(0, firstGuess)), "Guesses, to be checked:", ...byFile(rows.slice(firstGuess))]
}

/** `placed` has the id of the callee that each name last stood for, whose place is not given again. */
function farEnd({ from, to, kind, role, file }: TracedEdge, relation: Relation, placed: Map<string, string>): string {
  if (!isOutward(relation)) {
    if (from.kind !== "file") return from.qualifiedName
    return kind === "import" || role === "import" ? "" : "(top level)"
  }
  if (kind !== "call" || placed.get(to.qualifiedName) === to.id) return `→ ${to.qualifiedName}`
  placed.set(to.qualifiedName, to.id)
  return `→ ${to.qualifiedName} (${to.file === file ? `line ${to.line}` : place(to)})`
}

function siteRow(edge: TracedEdge, label: string, withKind: boolean): Row {
  const { kind, role, confidence, via, samples, rule, test, text } = edge
  const marks = [
    !["call", "import", "reference"].includes(kind) && (withKind || label.startsWith("→")) && kind,
    kind === "reference" && role,
    via && `through ${via.qualifiedName}`,
    rule && `by ${rule}`,
    confidence !== "certain" && confidence,
    samples !== undefined && plural(samples, "sample"),
    test && "test",
  ].filter(Boolean)
  return {
    project: edge.project,
    file: edge.file,
    line: edge.line,
    label,
    text: `${marks.length > 0 ? ` [${marks.join(", ")}]` : ""}: ${text}`,
  }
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

function coverageLine({ name, total, exact, here, unexplained, elsewhere, external, prose }: Coverage): string {
  const parts = [
    `${here} here`,
    elsewhere > 0 && `${elsewhere} of other symbols or locals`,
    external > 0 && `${external} of libraries`,
    prose > 0 && `${prose} in comments, strings or documents`,
    `${unexplained} unexplained`,
  ]
  const counted = exact ? plural(total, "line has", "lines have") : `The first ${MAX_LINES} lines that have`
  return `${counted} the word ${name}: ${parts.filter(Boolean).join(", ")}`
}

function unresolvedLines({ unresolved = [] }: Trace): string[] {
  const rows = unresolved.map(({ project, file, line, name, candidate, text }) => {
    const guess = candidate ? ` [guess: ${candidate.qualifiedName}, ${place(candidate)}]` : ""
    return { project, file, line, label: name, text: ` [unresolved]${guess}: ${text}` }
  })
  return byFile(rows)
}
