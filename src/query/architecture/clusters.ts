import { folderOf } from "../../platform/paths"
import { addTo, heaviest, sum } from "../tally"
import type { CodeFile } from "./file-graph"
import { assignCommunities, WeightedNode } from "./louvain"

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

class FileNode extends WeightedNode {
  constructor(readonly path: string) {
    super()
  }
}

const MAX_FILES_LISTED = 50

export function findClusters(files: CodeFile[]): Cluster[] {
  const nodes = linkedNodes(files)
  assignCommunities(nodes)
  const groups = [...Map.groupBy(nodes, ({ community }) => community).values()]
  return groups
    .filter(({ length }) => length > 1)
    .sort((one, other) => other.length - one.length)
    .map(clusterOf)
}

function linkedNodes(files: CodeFile[]): FileNode[] {
  const nodes = new Map(files.map((file) => [file, new FileNode(file.path)]))
  for (const [file, from] of nodes) {
    for (const [target, count] of file.uses) {
      const to = nodes.get(target)
      if (!to) continue
      // Damped, or one much-called helper would pull its callers together.
      const weight = Math.log1p(count)
      addTo(from.links, to, weight)
      addTo(to.links, from, weight)
    }
  }
  return [...nodes.values()]
}

function clusterOf(nodes: FileNode[]): Cluster {
  const members = nodes.map(({ path, degree }) => ({ path, degree })).sort((one, other) => other.degree - one.degree)
  const paths = members.map(({ path }) => path)
  const mainFolders = heaviest(paths, folderOf, () => 1).slice(0, 2)
  const cohesion = sum(nodes, weightInside) / sum(members, ({ degree }) => degree)
  return {
    name: mainFolders.map((folder) => folder || ".").join(" + "),
    size: nodes.length,
    cohesion: Number(cohesion.toFixed(2)),
    files: paths.slice(0, MAX_FILES_LISTED),
  }
}

function weightInside({ links, community }: FileNode): number {
  return sum(links, ([neighbour, weight]) => (neighbour.community === community ? weight : 0))
}
