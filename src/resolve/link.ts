import { type Expr, Op } from "../ir/expr"
import { type Body, isTypeKind, type Ref } from "../ir/facts"
import { type Callee, resolveCall } from "./calls"
import { Evaluator } from "./evaluator"
import { heritageOf } from "./heritage"
import { isPrelude } from "./prelude"
import type { ProjectView } from "./project-view"
import type { Sym, Value } from "./rules"

export interface Edge {
  kind: "call" | "reference" | "extends" | "implements" | "overrides" | "import"
  line: number
  /** The index of the declaration that it starts in, or -1. */
  source: number
  confidence: Callee["confidence"]
  /** A declaration, or else a name: the path of an imported file, or what has no target. */
  target: Sym | string
}

/** A file's edges, in the order of their lines. */
export function linkFile(view: ProjectView, path: string, body: Body): Edge[] {
  const file = view.file(path)!
  const evaluator = new Evaluator(view, file)
  const edges: Edge[] = []
  for (const symbol of file.symbols) {
    for (const relation of heritageOf(evaluator, symbol))
      edges.push({ ...relation, line: body.lines[symbol.index]!, source: symbol.index, confidence: "certain" })
  }
  for (const ref of body.refs) {
    if (ref.kind === "call") addCall(evaluator, ref, edges)
    else if (ref.kind === "import") addImport(evaluator, ref, edges)
    else addReference(evaluator, ref, edges)
  }
  return withoutRepeats(edges.sort((one, other) => one.line - other.line))
}

function addCall(evaluator: Evaluator, { target: call, line, source }: Ref, edges: Edge[]): void {
  if (call.k !== "call") return
  const { targets, confidence } = resolveCall(evaluator, evaluator.file, call)
  const converted = evaluator.file.rules.conversions && targets.find(({ decl }) => isTypeKind(decl.kind))
  if (converted) {
    edges.push({ kind: "reference", line, source, confidence: "certain", target: converted })
    return
  }
  const name = writtenName(call.of)
  for (const target of targets.length > 0 ? targets : name ? [name] : [])
    edges.push({ kind: "call", line, source, confidence, target })
}

function writtenName(callee: Expr): string | undefined {
  if (callee.k === "applied" || callee.k === "instance") return writtenName(callee.of)
  if (callee.k === "member" && callee.name === Op.class) return writtenName(callee.of)
  const isNamed = callee.k === "name" || callee.k === "member" || callee.k === "lookup"
  return isNamed && !callee.name.startsWith("#") ? callee.name : undefined
}

function addReference(evaluator: Evaluator, { target: expr, line, source }: Ref, edges: Edge[]): void {
  const found = evaluator.find(evaluator.file, expr, "value")
  const target = found.k === "symbols" ? found.symbols[0]! : undefined
  if (!target || isPrelude(target.file) || target.decl.kind === "field" || target.decl.kind === "module") return
  const defined = target.file.rules.definitionsOf?.(target, evaluator)[0] ?? target
  edges.push({ kind: "reference", line, source, confidence: "certain", target: defined })
}

function addImport(evaluator: Evaluator, { target: expr, line, source }: Ref, edges: Edge[]): void {
  const found = evaluator.find(evaluator.file, expr, "type")
  for (const target of filesOf(evaluator, found))
    edges.push({ kind: "import", line, source, confidence: "certain", target })
  if (found.k === "external" && expr.k === "module")
    edges.push({ kind: "import", line, source, confidence: "external", target: expr.name })
}

function filesOf(evaluator: Evaluator, imported: Value): string[] {
  const paths =
    imported.k === "module"
      ? [imported.file.path]
      : imported.k === "symbols"
        ? imported.symbols.flatMap(({ file }) => (isPrelude(file) ? [] : [file.path]))
        : imported.k === "space"
          ? (evaluator.file.rules.filesOfSpace?.(imported.name, evaluator) ?? [])
          : []
  return paths.filter((path) => path !== evaluator.file.path)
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
