import type { Snapshot } from "../../store/snapshot"
import type { SiteFilter, TestChoice } from "../site-filter"
import { siteTextAt } from "../source-text"
import { type PublicSymbol, toPublic } from "../symbols"
import { type GraphNode, isSymbol } from "./nodes"
import { Graph, type Link, type Relation } from "./relations"
import { NO_REMAINDER, type Remainder, remainderOf, type Summary, type UnresolvedSite } from "./remainder"
import { nodesNamed } from "./roots"
import { type Step, shortestPath, type Walk, walkTrees } from "./walk"

export interface Question {
  symbol: string
  relation: Relation
  depth: number
  to?: string
  path?: string
  tests: TestChoice
  output: "lines" | "files" | "count"
  offset: number
  limit: number
}

export interface TracedEdge extends Pick<Link, "kind" | "role" | "confidence" | "samples" | "rule"> {
  from: PublicSymbol
  to: PublicSymbol
  file: string
  line: number
  text: string
  depth: number
  /** The id of the definition that it descends from. */
  root: string
  via?: PublicSymbol
  test?: boolean
  /** In a group: the member that `file` is in. */
  project?: string
}

export interface Trace extends Summary {
  /** For a path, the relation that it follows. */
  relation: Relation
  /** The definitions that the name stands for, with how many direct edges each has. */
  symbols: (PublicSymbol & { edges: number })[]
  definitions: number
  total: number
  /** These two are a page of the `lines` output, and `files` is a page of its own. */
  edges?: TracedEdge[]
  unresolved?: UnresolvedSite[]
  unresolvedTotal: number
  files?: { project?: string; file: string; count: number; unresolved: number }[]
  filesTotal?: number
  incomplete?: boolean
}

/** What the `lines` output is sure to have. */
export type TraceOfLines = Trace & Required<Pick<Trace, "edges" | "unresolved">>

const LISTED_DEFINITIONS = 20
const OUTWARD: Partial<Record<Relation, Relation>> = { callers: "callees", importers: "imports" }

export const isOutward = (relation: Relation): boolean => relation === "callees" || relation === "imports"

export function trace(snapshot: Snapshot, question: Question, filter: SiteFilter): Trace {
  const { symbol, to, depth, output, offset, limit } = question
  const graph = new Graph(snapshot)
  const relation = (to && OUTWARD[question.relation]) || question.relation
  const named = nodesNamed(snapshot, symbol, relation)
  const { roots, incomplete, ...walk } = to
    ? pathBetween(graph, relation, named, nodesNamed(snapshot, to, relation))
    : { roots: named, ...walkTrees(graph, relation, named, depth) }
  // A path with steps left out would be no path.
  const steps = to ? walk.steps : walk.steps.filter(({ link }) => filter.accepts(link.site))
  const remainder = to ? NO_REMAINDER : remainderOf(graph, relation, roots, filter)
  const page = output === "lines" ? steps.slice(offset, offset + limit) : []
  const direct = Map.groupBy(steps, (step) => step.depth === 1 && step.root)
  const paged = new Set(page.map(({ root }) => root))
  const symbols = roots
    .filter((root, at) => at < LISTED_DEFINITIONS || paged.has(root))
    .map((root) => ({ ...graph.nodes.toPublic(root), edges: direct.get(root)?.length ?? 0 }))
  const found: Trace = {
    relation,
    symbols,
    definitions: roots.length,
    total: steps.length,
    unresolvedTotal: remainder.unresolved.length,
    ...remainder.summary,
    incomplete: incomplete || undefined,
  }
  if (output === "count") return found
  if (output === "files") {
    const files = filesOf(steps, remainder)
    return { ...found, files: files.slice(offset, offset + limit), filesTotal: files.length }
  }
  graph.nodes.preload(page.flatMap(({ link }) => link.site.source ?? []))
  const edges = page.map((step) => ({
    ...edgeOf(graph, relation, step),
    test: filter.isTest(step.link.site) || undefined,
  }))
  return { ...found, edges, unresolved: remainder.describe(offset, offset + limit) }
}

/** A file that has only unresolved lines is listed too: it may be one that a rename must change. */
function filesOf(steps: Step[], { unresolved }: Remainder): NonNullable<Trace["files"]> {
  const files = new Map<string, { file: string; count: number; unresolved: number }>()
  const rowOf = (file: string) => files.getOrInsert(file, { file, count: 0, unresolved: 0 })
  for (const { link } of steps) rowOf(link.site.file).count++
  for (const { file } of unresolved) rowOf(file).unresolved++
  return [...files.values()]
}

/** People name the two ends in either order, so both are tried. */
function pathBetween(
  graph: Graph,
  relation: Relation,
  one: GraphNode[],
  other: GraphNode[],
): Walk & { roots: GraphNode[] } {
  const goals = (nodes: GraphNode[]): GraphNode[] =>
    nodes.flatMap((node): GraphNode[] => (isSymbol(node) ? graph.aliasesOf(node) : [node]))
  const forward = shortestPath(graph, relation, one, goals(other))
  if (forward.steps.length > 0) return { ...forward, roots: one }
  const backward = shortestPath(graph, relation, other, goals(one))
  if (backward.steps.length > 0) return { ...backward, roots: other }
  return { steps: [], incomplete: forward.incomplete || backward.incomplete, roots: one }
}

function edgeOf(graph: Graph, relation: Relation, { link, depth, root }: Step): TracedEdge {
  const { site, kind, role, confidence, via, samples, rule } = link
  const [near, far] = [graph.nodes.toPublic(link.near), graph.nodes.toPublic(link.far())]
  const [from, to] = isOutward(relation) ? [near, far] : [far, near]
  return {
    from,
    to,
    file: site.file,
    line: site.line,
    text: siteTextAt(graph.snapshot, site, to.name),
    confidence,
    kind,
    role,
    depth,
    root: graph.nodes.toPublic(root).id,
    via: via && toPublic(via),
    samples,
    rule,
  }
}
