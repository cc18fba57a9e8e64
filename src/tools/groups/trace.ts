// `trace_path` in a group: the trace in each member that declares the symbol, and under each symbol that it reaches, the
// places where other members use that. A deeper trace goes on from those.
import { CairnError } from "../../platform/errors"
import type { PublicSymbol } from "../../query/symbols"
import type { UnresolvedSite } from "../../query/trace/remainder"
import { isOutward, type Question, type Trace, type TracedEdge } from "../../query/trace/trace"
import type { Project } from "../../store/registry"
import type { Tool } from "../define"
import { MAX_ROWS } from "../limits"
import type { TraceAnswer } from "../trace-text"
import { usersInOthers } from "./crossing"
import type { Members } from "./members"

/** How often one question goes on in another member, and how many symbols of one trace are looked for there. */
const MAX_CONTINUED = 50
const MAX_CROSSED = 200

export async function traceInGroup(members: Members, tool: Tool, question: Question): Promise<TraceAnswer> {
  if (question.to) throw new CairnError("invalid_argument", "`to` takes one project; in a group, use `depth`")
  const tracer = new GroupTracer(members, tool, question)
  const found: { project: Project; trace: TraceAnswer }[] = []
  for (const project of members.projects) {
    const trace = await tracer.traceIn(project, question.symbol, question.depth)
    if (trace) found.push({ project, trace })
  }
  // To a member that imports it, a symbol is a library's. Crossing finds those uses, and knows whose they are.
  const declaring = found.filter(({ trace }) => trace.symbols.some(({ kind }) => kind !== "external"))
  const homes = declaring.length > 0 ? declaring : found
  if (homes.length === 0)
    throw new CairnError("not_found", `no member that answered has ${question.symbol}; search_graph finds near names`)
  const edges: TracedEdge[] = []
  for (const { project, trace } of homes) edges.push(...(await tracer.withCrossings(project, trace, question.depth)))
  const direct = Map.groupBy(edges, ({ root, depth }) => depth === 1 && root)
  const symbols = homes.flatMap(({ project, trace }) =>
    trace.symbols.map((symbol) => ({ ...symbol, project: project.name, edges: direct.get(symbol.id)?.length ?? 0 })),
  )
  const notes = homes.flatMap(({ project, trace }) => (trace.note ? `${project.name}: ${trace.note}` : []))
  return {
    relation: question.relation,
    symbols,
    definitions: homes.reduce((sum, { trace }) => sum + trace.definitions, 0),
    total: edges.length,
    unresolvedTotal: tracer.unresolved.length,
    ...pageOf(question, edges, tracer.unresolved),
    incomplete: tracer.isIncomplete || undefined,
    note: notes.join("\n") || undefined,
  }
}

class GroupTracer {
  readonly unresolved: UnresolvedSite[] = []
  isIncomplete = false
  private readonly continued = new Set<string>()

  constructor(
    private readonly members: Members,
    private readonly tool: Tool,
    private readonly question: Question,
  ) {}

  traceIn(project: Project, symbol: string, depth: number): Promise<TraceAnswer | undefined> {
    const whole = { ...this.question, symbol, depth, output: "lines", offset: 0, limit: MAX_ROWS }
    return this.members.read<TraceAnswer>(project, this.tool, whole)
  }

  /** A trace's edges in the order of its tree, with those from other members under what they use. */
  async withCrossings(project: Project, trace: Trace, depth: number): Promise<TracedEdge[]> {
    const { symbols, edges = [], unresolved = [], total, incomplete } = trace
    const isTop = depth === this.question.depth
    this.isIncomplete ||= incomplete === true || edges.length < total
    if (isTop) this.unresolved.push(...unresolved.map((site) => ({ ...site, project: project.name })))
    const leadsOn = (edge: TracedEdge): boolean => edge.depth < depth && edge.confidence === "certain"
    const reached = [...symbols, ...edges.filter(leadsOn).map(({ from }) => from)]
    const crossings = await this.crossingsOf(project, reached, isTop ? symbols : [])
    const tree: TracedEdge[] = []
    const addUnder = async (id: string, root: string, level: number): Promise<void> => {
      for (const { edge, other } of crossings.get(id) ?? []) {
        const below = await this.beyond(other, edge, depth - level - 1)
        tree.push(...[edge, ...below].map((each) => ({ ...each, root, depth: each.depth + level })))
      }
      crossings.delete(id)
    }
    const byRoot = Map.groupBy(edges, ({ root }) => root)
    for (const { id } of symbols) {
      for (const edge of byRoot.get(id) ?? []) {
        tree.push({ ...edge, project: project.name })
        if (leadsOn(edge)) await addUnder(edge.from.id, id, edge.depth)
      }
      await addUnder(id, id, 0)
    }
    return tree
  }

  private async crossingsOf(
    project: Project,
    reached: PublicSymbol[],
    asked: PublicSymbol[],
  ): Promise<Map<string, { edge: TracedEdge; other: Project }[]>> {
    const own = new Map(reached.filter(({ kind }) => kind !== "external").map((symbol) => [symbol.id, symbol]))
    const { relation } = this.question
    // The top level of a file calls, but is not called.
    const crossed = [...own.values()].filter(
      ({ kind }) => !isOutward(relation) && (kind === "file") === (relation === "importers"),
    )
    this.isIncomplete ||= crossed.length > MAX_CROSSED
    const users = await usersInOthers(this.members, project, crossed.slice(0, MAX_CROSSED), this.question)
    for (const { project: other, unresolved } of users) {
      const sites = unresolved.filter(({ name }) => asked.some((symbol) => symbol.name === name))
      this.unresolved.push(...sites.map((site) => ({ ...site, project: other.name })))
    }
    const all = users.flatMap(({ project: other, edges }) =>
      edges.map((edge) => ({ edge: { ...edge, project: other.name }, other })),
    )
    return Map.groupBy(all, ({ edge }) => edge.root)
  }

  private async beyond(project: Project, { from, confidence }: TracedEdge, depth: number): Promise<TracedEdge[]> {
    const key = `${project.name} ${from.id}`
    const isOpen = confidence === "certain" && (from.kind !== "file" || this.question.relation === "importers")
    if (depth < 1 || !isOpen || this.continued.has(key)) return []
    this.continued.add(key)
    this.isIncomplete ||= this.continued.size > MAX_CONTINUED
    const trace = this.continued.size > MAX_CONTINUED ? undefined : await this.traceIn(project, from.id, depth)
    const edges = trace ? await this.withCrossings(project, trace, depth) : []
    return edges.map((edge) => ({ ...edge, depth: edge.depth + 1 }))
  }
}

function pageOf(
  { output, offset, limit }: Question,
  edges: TracedEdge[],
  unresolved: UnresolvedSite[],
): Partial<Trace> {
  const page = <Row>(rows: Row[]): Row[] => rows.slice(offset, offset + limit)
  if (output === "lines") return { edges: page(edges), unresolved: page(unresolved) }
  if (output === "count") return {}
  const files = new Map<string, NonNullable<Trace["files"]>[number]>()
  const rowOf = ({ project, file }: { project?: string; file: string }) =>
    files.getOrInsert(`${project} ${file}`, { project, file, count: 0, unresolved: 0 })
  for (const edge of edges) rowOf(edge).count++
  for (const site of unresolved) rowOf(site).unresolved++
  return { files: page([...files.values()]), filesTotal: files.size }
}
