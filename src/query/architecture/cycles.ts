type Successors<Node> = (node: Node) => Iterable<Node>

/** The groups of two or more nodes that all reach each other, largest first (Tarjan, without recursion). */
export function tangles<Node>(nodes: Node[], successors: Successors<Node>): Node[][] {
  const within = new Set(nodes)
  const marks = new Map<Node, { order: number; low: number; open: boolean }>()
  const open: Node[] = []
  const groups: Node[][] = []
  const enter = (node: Node) => {
    const mark = { order: marks.size, low: marks.size, open: true }
    marks.set(node, mark)
    return { mark, height: open.push(node) - 1, rest: [...successors(node)].filter((next) => within.has(next)) }
  }
  for (const root of nodes) {
    const path = marks.has(root) ? [] : [enter(root)]
    while (path.length > 0) {
      const { mark, height, rest } = path.at(-1)!
      const next = rest.at(-1)
      if (next === undefined) {
        path.pop()
        if (mark.low < mark.order) continue
        const group = open.splice(height)
        for (const node of group) marks.get(node)!.open = false
        if (group.length > 1) groups.push(group)
      } else if (!marks.has(next)) path.push(enter(next))
      else {
        const seen = marks.get(rest.pop()!)!
        if (seen.open) mark.low = Math.min(mark.low, seen.low)
      }
    }
  }
  return groups.sort((one, other) => other.length - one.length)
}

/** The shortest way from a tangle's first node back to itself. */
export function shortestLoop<Node>(tangle: Node[], successors: Successors<Node>): Node[] {
  const start = tangle[0]!
  const within = new Set(tangle)
  const ways = new Map<Node, Node[]>([[start, [start]]])
  for (const [node, way] of ways) {
    for (const next of successors(node)) {
      if (next === start && node !== start) return [...way, start]
      if (within.has(next) && !ways.has(next)) ways.set(next, [...way, next])
    }
  }
  return []
}
