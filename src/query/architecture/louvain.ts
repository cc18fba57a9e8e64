// The Louvain method, in a fixed order: move each node to the neighbouring community that raises modularity most, merge
// each community into one node, and repeat. Two triangles that share one link end as two communities.

import { addTo, largest, sum } from "../tally"

export interface Community {
  /** The degrees of its nodes, added. */
  degree: number
}

export class WeightedNode {
  /** The weight of its link to each neighbour. */
  readonly links = new Map<WeightedNode, number>()
  community: Community = { degree: 0 }

  get degree(): number {
    return sum(this.links.values(), (weight) => weight)
  }
}

const MAX_SWEEPS = 10

/** Sets the `community` of each node. Links must be given in both directions. */
export function assignCommunities(nodes: WeightedNode[]): void {
  moveNodes(nodes)
  const merged = new Map<Community, WeightedNode>()
  const mergedFor = ({ community }: WeightedNode) => merged.getOrInsertComputed(community, () => new WeightedNode())
  const pairs = nodes.map((node) => ({ node, parent: mergedFor(node) }))
  if (merged.size === nodes.length) return
  for (const { node, parent } of pairs) {
    for (const [neighbour, weight] of node.links) addTo(parent.links, mergedFor(neighbour), weight)
  }
  assignCommunities([...merged.values()])
  for (const { node, parent } of pairs) node.community = parent.community
}

function moveNodes(nodes: WeightedNode[]): void {
  for (const node of nodes) node.community = { degree: node.degree }
  const totalDegree = sum(nodes, ({ degree }) => degree)
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    let moved = false
    for (const node of nodes) moved = moveToBest(node, totalDegree) || moved
    if (!moved) return
  }
}

/** Returns whether the node left its community. */
function moveToBest(node: WeightedNode, totalDegree: number): boolean {
  const { community: own, degree } = node
  const weights = new Map([[own, 0]])
  for (const [neighbour, weight] of node.links) if (neighbour !== node) addTo(weights, neighbour.community, weight)
  own.degree -= degree
  const [best] = largest([...weights], ([community, weight]) => weight - (community.degree * degree) / totalDegree)
  best.degree += degree
  node.community = best
  return best !== own
}
