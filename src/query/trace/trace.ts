import { countMentions } from "../../store/counts"
import type { NamedEdge } from "../../store/edges"
import { inOrder, isNamed, untargetedCalls } from "../../store/edges"
import { fileAt, filesUnder } from "../../store/files"
import { Confidence, FileRole } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { filesNamed, missingPath, projectPath } from "../files"
import { type PublicSymbol, toPublic } from "../symbols"
import { findSymbols, missingSymbol } from "../targets"
import { type Account, accountFor, soleCallable } from "./account"
import { fileOf, type GraphNode, isSymbol } from "./nodes"
import { Graph, type Link, type Relation } from "./relations"
import { readSites, type SiteText } from "./site-text"
import { type Step, shortestPath, type Walk, walkTrees } from "./walk"

export interface Question {
  symbol: string
  relation: Relation
  depth: number
  to?: string
  offset: number
  limit: number
}

export interface TracedEdge extends Pick<Link, "kind" | "confidence" | "samples"> {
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
}

export interface UnresolvedCall {
  name: string
  from: PublicSymbol
  file: string
  line: number
  text: string
  /** Among callees: the only function of that name in the language. */
  candidate?: PublicSymbol
}

export interface Trace {
  /** For a path, the relation that it follows. */
  relation: Relation
  /** The definitions that the name stands for, with how many direct edges each has. */
  symbols: (PublicSymbol & { edges: number })[]
  definitions: number
  total: number
  edges: TracedEdge[]
  unresolved: UnresolvedCall[]
  unresolvedTotal: number
  account?: Account
  /** Among callees: how many calls leave the project. */
  external?: number
  /** Among callers: how often it is named without being called. */
  mentions?: number
  incomplete?: boolean
}

const LISTED_DEFINITIONS = 20
const OUTWARD: Partial<Record<Relation, Relation>> = { callers: "callees", importers: "imports" }

export const isOutward = (relation: Relation): boolean => relation === "callees" || relation === "imports"

export function trace(snapshot: Snapshot, question: Question): Trace {
  const { symbol, to, depth, offset, limit } = question
  const graph = new Graph(snapshot)
  const relation = (to && OUTWARD[question.relation]) || question.relation
  const named = nodesNamed(graph, symbol, relation)
  const { roots, steps, incomplete } = to
    ? pathBetween(graph, relation, named, nodesNamed(graph, to, relation))
    : { roots: named, ...walkTrees(graph, relation, named, depth) }
  const page = steps.slice(offset, offset + limit)
  const direct = Map.groupBy(steps, (step) => step.depth === 1 && step.root)
  const paged = new Set(page.map(({ root }) => root))
  const symbols = roots
    .filter((root, at) => at < LISTED_DEFINITIONS || paged.has(root))
    .map((root) => ({ ...graph.nodes.toPublic(root), edges: direct.get(root)?.length ?? 0 }))
  const { calls, ...remainder } = to ? { calls: [] } : remainderOf(graph, relation, roots)
  const listed = calls.slice(0, limit)
  const sites = [...page.map(({ link }) => link.site), ...listed]
  const textAt = readSites(snapshot, sites)
  graph.nodes.preload(sites.flatMap(({ source }) => source ?? []))
  return {
    relation,
    symbols,
    definitions: roots.length,
    total: steps.length,
    edges: page.map((step) => edgeOf(graph, relation, step, textAt)),
    unresolved: listed.map((call) => unresolvedOf(graph, relation, call, textAt)),
    unresolvedTotal: calls.length,
    ...remainder,
    incomplete: incomplete || undefined,
  }
}

/** Imports join files, so there a symbol stands for its file, and a folder for the files in it. */
function nodesNamed({ snapshot }: Graph, target: string, relation: Relation): GraphNode[] {
  const ofFiles = relation === "imports" || relation === "importers"
  const files = (): string[] => filesNamed(snapshot, target).map(({ path }) => path)
  if (!ofFiles) {
    const symbols = findSymbols(snapshot, target)
    const found = symbols.length > 0 || relation !== "callees" ? symbols : files().map((module) => ({ module }))
    if (found.length === 0) throw missingSymbol(snapshot, target)
    return found
  }
  const inFolder = (): string[] =>
    filesUnder(snapshot, projectPath(snapshot, target)).flatMap(({ path, language }) => (language ? path : []))
  for (const find of [files, inFolder, () => findSymbols(snapshot, target).map(fileOf)]) {
    const paths = new Set(find())
    if (paths.size > 0) return [...paths].map((module) => ({ module }))
  }
  throw missingPath(snapshot, target)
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

/** The calls that the edges leave out. */
function remainderOf(
  graph: Graph,
  relation: Relation,
  roots: GraphNode[],
): { calls: NamedEdge[] } & Pick<Trace, "account" | "external" | "mentions"> {
  if (relation === "callees") {
    const calls = Map.groupBy(
      roots.flatMap((root) => graph.callsFrom(root)),
      ({ confidence }) => confidence,
    )
    const unresolved = calls.get(Confidence.unresolved) ?? []
    return { calls: unresolved.filter(isNamed), external: calls.get(Confidence.external)?.length ?? 0 }
  }
  if (relation !== "callers" && relation !== "references") return { calls: [] }
  const aliases = roots.filter(isSymbol).flatMap((root) => graph.aliasesOf(root))
  // A constructor is called by the name of its class.
  const called = aliases.find(({ kind }) => kind !== "constructor") ?? aliases[0]
  if (!called) return { calls: [] }
  const { name } = called
  const keys = [...new Set(aliases.map(({ key }) => key))]
  const account = accountFor(graph, name, keys)
  const mentions = relation === "callers" ? countMentions(graph.snapshot, keys) : undefined
  return {
    account,
    mentions,
    calls:
      account.unresolved > 0
        ? untargetedCalls(graph.snapshot, name)
            .filter(isNamed)
            .filter(({ confidence }) => confidence === Confidence.unresolved)
            .sort(inOrder)
        : [],
  }
}

function edgeOf(graph: Graph, relation: Relation, { link, depth, root }: Step, textAt: SiteText): TracedEdge {
  const { site, kind, confidence, via, samples } = link
  const [near, far] = [graph.nodes.toPublic(link.near), graph.nodes.toPublic(link.far())]
  const [from, to] = isOutward(relation) ? [near, far] : [far, near]
  return {
    from,
    to,
    file: site.file,
    line: site.line,
    text: textAt(site, to.name),
    confidence,
    kind,
    depth,
    root: graph.nodes.toPublic(root).id,
    via: via && toPublic(via),
    samples,
    test: site.role === FileRole.test || undefined,
  }
}

function unresolvedOf(graph: Graph, relation: Relation, call: NamedEdge, textAt: SiteText): UnresolvedCall {
  const { snapshot, nodes } = graph
  const { file, line, name } = call
  const language = fileAt(snapshot, file)?.language ?? null
  const candidate = relation === "callees" ? soleCallable(snapshot, name, language) : undefined
  const from = nodes.toPublic(nodes.sourceOf(call))
  return { name, from, file, line, text: textAt(call, name), candidate: candidate && toPublic(candidate) }
}
