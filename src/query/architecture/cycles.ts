// Finds cycles in a directed graph. In `a → b → c → a, c → d` the strongly connected component is {a, b, c}, and its
// shortest loop from `a` is a, b, c, a.

type Successors<Node> = (node: Node) => Iterable<Node>

interface Visit<Node> {
  node: Node
  /** How many nodes were visited before it. */
  order: number
  /** The least `order` on the stack that it is known to reach. */
  low: number
  onStack: boolean
  /** The successors that are yet to be looked at. */
  pending: Node[]
}

/** The groups of two or more nodes that all reach each other, largest first (Tarjan, without recursion). */
export function stronglyConnectedComponents<Node>(nodes: Node[], successors: Successors<Node>): Node[][] {
  const within = new Set(nodes)
  const visits = new Map<Node, Visit<Node>>()
  const stack: Visit<Node>[] = []
  const path: Visit<Node>[] = []
  const components: Node[][] = []
  const enter = (node: Node): void => {
    const pending = [...successors(node)].filter((next) => within.has(next))
    const visit = { node, order: visits.size, low: visits.size, onStack: true, pending }
    visits.set(node, visit)
    stack.push(visit)
    path.push(visit)
  }
  const leave = (visit: Visit<Node>): void => {
    path.pop()
    if (visit.low < visit.order) return
    const members = stack.splice(stack.lastIndexOf(visit))
    for (const member of members) member.onStack = false
    if (members.length > 1) components.push(members.map(({ node }) => node))
  }
  const advance = (visit: Visit<Node>, next: Node): void => {
    const seen = visits.get(next)
    if (seen?.onStack) visit.low = Math.min(visit.low, seen.low)
    // A new successor stays pending, so that it is looked at again once its own visit is over.
    if (seen) visit.pending.pop()
    else enter(next)
  }
  for (const root of nodes) {
    if (!visits.has(root)) enter(root)
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = visit.pending.at(-1)
      if (next === undefined) leave(visit)
      else advance(visit, next)
    }
  }
  return components.sort((one, other) => other.length - one.length)
}

/** The shortest way from a component's first node back to itself. */
export function shortestLoop<Node>(component: Node[], successors: Successors<Node>): Node[] {
  const [start] = component
  if (start === undefined) return []
  const within = new Set(component)
  const ways = new Map<Node, Node[]>([[start, [start]]])
  for (const [node, way] of ways) {
    for (const next of successors(node)) {
      if (next === start && node !== start) return [...way, start]
      if (within.has(next) && !ways.has(next)) ways.set(next, [...way, next])
    }
  }
  return []
}
