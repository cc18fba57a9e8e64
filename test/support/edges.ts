import { has } from "../../src/ir/facts"
import { OccurrenceFlag } from "../../src/ir/occurrence"

/** A file's edges, in the order of their lines. */
export function edgesOf({ uses, heritage, imports }) {
  const edges = heritage.map((relation) => ({ ...relation, confidence: "certain" }))
  for (const { line, source, of, path } of imports) {
    edges.push({ kind: "import", line, source, confidence: of === "external" ? "external" : "certain", target: path })
  }
  for (const use of uses) {
    const edge = edgeOf(use)
    if (edge) edges.push(edge)
  }
  return withoutRepeats(edges.sort((one, other) => one.line - other.line))
}

function edgeOf({ occurrence, role, outcome }) {
  const { line, source, name } = occurrence
  const kind = role === "call" ? "call" : "reference"
  if (role === "declare") return undefined
  if ("target" in outcome) return { kind, line, source, confidence: outcome.status, target: outcome.target }
  const isNamed = !has(occurrence, OccurrenceFlag.implicit) || has(occurrence, OccurrenceFlag.local)
  if (role !== "call" || !isNamed || !name) return undefined
  return { kind, line, source, confidence: outcome.status === "external" ? "external" : "unresolved", target: name }
}

/** Two calls on a line are two calls, but a second mention on it adds nothing. */
function withoutRepeats(edges) {
  let line = 0
  const onLine = new Set()
  return edges.filter((edge) => {
    if (edge.line !== line) onLine.clear()
    line = edge.line
    const repeated = (edge.kind === "reference" || edge.kind === "import") && onLine.has(edge.target)
    onLine.add(edge.target)
    return !repeated
  })
}
