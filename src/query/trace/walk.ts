// The two walks of `trace_path`: a tree of callers or callees down to a depth, and the shortest path between two
// symbols. In `main → run → save`, the callers of `save` at depth 2 are `run`, and under it `main`.

import { type GraphNode, identityOf } from "./nodes"
import type { Graph, Link, Relation } from "./relations"

export interface Step {
  link: Link
  /** The root that it descends from. */
  root: GraphNode
  depth: number
}

export interface Walk {
  steps: Step[]
  /** It stopped at its limit, with more to see. */
  incomplete: boolean
}

const MAX_TREE_LINKS = 5000
const MAX_SEARCHED_NODES = 20_000

/** A tree for each root, in reading order. A node is opened once, where it is nearest, and never behind a guess. */
export function walkTrees(graph: Graph, relation: Relation, roots: GraphNode[], maxDepth: number): Walk {
  const opened = new Set(roots.map(identityOf))
  const children = new Map<Link, Link[]>()
  const tops = roots.map((root) => ({ root, links: graph.links(relation, root, false) }))
  let level = tops.flatMap(({ links }) => links)
  let size = level.length
  let incomplete = false
  for (let depth = 1; depth < maxDepth; depth++) {
    level = level.flatMap((link) => {
      incomplete ||= size > MAX_TREE_LINKS
      if (incomplete || !leadsOn(link) || opened.has(identityOf(link.far()))) return []
      const next = graph.links(relation, link.far(), true)
      opened.add(identityOf(link.far()))
      children.set(link, next)
      size += next.length
      return next
    })
  }
  const flatten = (links: Link[], root: GraphNode, depth: number): Step[] =>
    links.flatMap((link) => [{ link, root, depth }, ...flatten(children.get(link) ?? [], root, depth + 1)])
  return { steps: tops.flatMap(({ root, links }) => flatten(links, root, 1)), incomplete }
}

/** The fewest links from any start to any goal. One through a guess counts only if there is no other. */
export function shortestPath(graph: Graph, relation: Relation, starts: GraphNode[], goals: GraphNode[]): Walk {
  const sure = search(graph, relation, starts, goals, leadsOn)
  if (sure.steps.length > 0) return sure
  return search(graph, relation, starts, goals, (link) => leadsOn(link) || link.confidence === "guess")
}

function leadsOn({ confidence }: Link): boolean {
  return confidence === "certain" || confidence === "observed"
}

interface Trail {
  node: GraphNode
  root: GraphNode
  last?: { link: Link; before: Trail }
}

function search(
  graph: Graph,
  relation: Relation,
  starts: GraphNode[],
  goals: GraphNode[],
  follows: (link: Link) => boolean,
): Walk {
  const wanted = new Set(goals.map(identityOf))
  const trails = new Map(starts.map((node): [number | string, Trail] => [identityOf(node), { node, root: node }]))
  for (const trail of trails.values()) {
    if (trails.size > MAX_SEARCHED_NODES) return { steps: [], incomplete: true }
    for (const link of graph.links(relation, trail.node, trail.last !== undefined).filter(follows)) {
      const next = { node: link.far(), root: trail.root, last: { link, before: trail } }
      if (wanted.has(identityOf(next.node))) return { steps: stepsOf(next), incomplete: false }
      if (!trails.has(identityOf(next.node))) trails.set(identityOf(next.node), next)
    }
  }
  return { steps: [], incomplete: false }
}

function stepsOf(end: Trail): Step[] {
  const links: Link[] = []
  for (let { last } = end; last; last = last.before.last) links.unshift(last.link)
  return links.map((link, at) => ({ link, root: end.root, depth: at + 1 }))
}
