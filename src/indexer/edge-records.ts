// Turns what the resolver found in a file into the rows that the store keeps.
import { has } from "../ir/facts"
import { OccurrenceFlag } from "../ir/occurrence"
import { hash53 } from "../platform/hash"
import type { Links } from "../resolve/link"
import type { Use } from "../resolve/occurrences"
import { scopesOf } from "../resolve/scopes"
import type { Sym } from "../resolve/values"
import { Confidence, EDGE_NUMBERS, EdgeKind, fileKey, type LinkRecord, nameKey, symbolKey } from "../store/model"

export interface Edge {
  kind: keyof typeof EdgeKind
  line: number
  /** The index of the declaration that it starts in, or -1. */
  source: number
  confidence: keyof typeof Confidence
  /** A declaration, or else a name: the path of an imported file, or what has no target. */
  target: Sym | string
}

/** A file's edges, in the order of their lines. */
export function edgesOf({ uses, heritage, imports }: Links): Edge[] {
  const edges: Edge[] = heritage.map((relation) => ({ ...relation, confidence: "certain" }))
  for (const { line, source, path, isExternal } of imports) {
    edges.push({ kind: "import", line, source, confidence: isExternal ? "external" : "certain", target: path })
  }
  for (const use of uses) {
    const edge = edgeOf(use)
    if (edge) edges.push(edge)
  }
  return withoutRepeats(edges.sort((one, other) => one.line - other.line))
}

function edgeOf({ occurrence, role, outcome }: Use): Edge | undefined {
  const { line, source, name } = occurrence
  const kind = role === "call" ? "call" : "reference"
  if (role === "declare") return undefined
  if ("target" in outcome) return { kind, line, source, confidence: outcome.status, target: outcome.target }
  const isNamed = !has(occurrence, OccurrenceFlag.implicit) || has(occurrence, OccurrenceFlag.local)
  if (role !== "call" || !isNamed || !name) return undefined
  return { kind, line, source, confidence: outcome.status === "external" ? "external" : "unresolved", target: name }
}

/** Two calls on a line are two calls, but a second mention on it adds nothing. */
function withoutRepeats(edges: Edge[]): Edge[] {
  let line = 0
  const onLine = new Set<Sym | string>()
  return edges.filter((edge) => {
    if (edge.line !== line) onLine.clear()
    line = edge.line
    const repeated = (edge.kind === "reference" || edge.kind === "import") && onLine.has(edge.target)
    onLine.add(edge.target)
    return !repeated
  })
}

export function recordOf(found: Edge[]): Omit<LinkRecord, "lookups"> {
  const edges = new Float64Array(found.length * EDGE_NUMBERS)
  const keys = new Map<Edge["target"], number>()
  const names = found.map((edge, at) => {
    const { kind, line, source, confidence, target } = edge
    const key = kind === "import" ? keyOf(edge) : keys.getOrInsertComputed(target, () => keyOf(edge))
    edges.set([line, source, EdgeKind[kind], Confidence[confidence], key], at * EDGE_NUMBERS)
    return typeof target === "string" ? target : null
  })
  // A name follows from its key, so the numbers say it all.
  return { edges, names, edgesHash: hash53(new Uint8Array(edges.buffer)) }
}

function keyOf({ kind, confidence, target }: Edge): number {
  if (typeof target === "string")
    return kind === "import" && confidence === "certain" ? fileKey(target) : nameKey(target)
  const { qualifiedName, duplicate } = scopesOf(target.file).identity(target.index)
  return symbolKey(target.file.path, qualifiedName, duplicate)
}
