import { folderOf } from "../../platform/paths"
import { addTo, heaviest, sum } from "../tally"
import type { CodeFile } from "./file-graph"

/** Files that use each other more than they use the rest, wherever they lie. */
export interface Cluster {
  /** The folders that hold most of it. */
  name: string
  size: number
  /** The share of its files' links that stay inside it. */
  cohesion: number
  /** The most connected first. */
  files: string[]
}

/** For each node, the weight of its link to each neighbour. */
type Links = Map<number, number>[]

const MAX_FILES_LISTED = 50
const MAX_SWEEPS = 10

export function findClusters(files: CodeFile[]): Cluster[] {
  const links = linksOf(files)
  const community = communities(links)
  const degrees = links.map(degreeOf)
  const groups = [...Map.groupBy(files.keys(), (node) => community[node]).values()].filter(({ length }) => length > 1)
  return groups
    .sort((one, other) => other.length - one.length)
    .map((nodes) => {
      const paths = nodes.sort((one, other) => degrees[other]! - degrees[one]!).map((node) => files[node]!.path)
      const folders = heaviest(paths, folderOf, () => 1)
      const inside = sum(nodes, (node) =>
        sum(links[node]!, ([next, weight]) => (community[next] === community[node] ? weight : 0)),
      )
      return {
        name: folders
          .slice(0, 2)
          .map((folder) => folder || ".")
          .join(" + "),
        size: nodes.length,
        cohesion: Number((inside / sum(nodes, (node) => degrees[node]!)).toFixed(2)),
        files: paths.slice(0, MAX_FILES_LISTED),
      }
    })
}

function linksOf(files: CodeFile[]): Links {
  const nodeOf = new Map(files.map((file, node) => [file, node]))
  const links: Links = files.map(() => new Map())
  files.forEach((file, from) => {
    for (const [target, count] of file.uses) {
      const to = nodeOf.get(target)
      if (to === undefined) continue
      // Damped, or one much-called helper would pull its callers together.
      addTo(links[from]!, to, Math.log1p(count))
      addTo(links[to]!, from, Math.log1p(count))
    }
  })
  return links
}

function degreeOf(neighbours: Map<number, number>): number {
  return sum(neighbours.values(), (weight) => weight)
}

/** The Louvain method, in a fixed order: move nodes to raise modularity, merge each community into a node, repeat. */
function communities(links: Links): number[] {
  const moved = moveNodes(links)
  const numbers = new Map([...new Set(moved)].map((community, at) => [community, at]))
  if (numbers.size === links.length) return moved
  const merged: Links = Array.from(numbers, () => new Map())
  const numberOf = (node: number): number => numbers.get(moved[node]!)!
  links.forEach((neighbours, node) => {
    for (const [next, weight] of neighbours) addTo(merged[numberOf(node)]!, numberOf(next), weight)
  })
  const above = communities(merged)
  return links.map((_, node) => above[numberOf(node)]!)
}

function moveNodes(links: Links): number[] {
  const community = [...links.keys()]
  const degrees = links.map(degreeOf)
  const totals = [...degrees]
  const whole = sum(degrees, (degree) => degree)
  for (let sweep = 0, changed = true; changed && sweep < MAX_SWEEPS; sweep++) {
    changed = false
    for (const [node, neighbours] of links.entries()) {
      const own = community[node]!
      const ties = new Map([[own, 0]])
      for (const [next, weight] of neighbours) if (next !== node) addTo(ties, community[next]!, weight)
      totals[own]! -= degrees[node]!
      const gain = (joined: number): number => ties.get(joined)! - (totals[joined]! * degrees[node]!) / whole
      const best = [...ties.keys()].reduce((one, other) => (gain(other) > gain(one) ? other : one))
      totals[best]! += degrees[node]!
      community[node] = best
      changed ||= best !== own
    }
  }
  return community
}
