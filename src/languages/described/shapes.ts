// Finds which of a description's shapes a node has, with the siblings and the docstring that belong to it.
import type { SyntaxNode } from "../../syntax/node"
import { select } from "../../syntax/select"
import { summarize } from "../../syntax/summary"
import type { Description, Shape } from "./description"
import type { ScopeWalk } from "./walk"

const MAX_NAME = 200
const MAX_DOCSTRING = 1000
/** How many siblings, such as attributes, may stand between a docstring and its declaration. */
const DOCSTRING_REACH = 3

export interface Match {
  node: SyntaxNode
  shape: Shape
  name: SyntaxNode
  /** The siblings after it that belong to it. */
  taken: SyntaxNode[]
  doc: string | undefined
}

export function matchOf(
  cx: ScopeWalk,
  { docstring }: Description,
  node: SyntaxNode,
  shapes: Shape[],
): Match | undefined {
  for (const shape of shapes) {
    const { when, topLevel } = shape
    const name = select(node, shape.name)
    if (!name || name.end === name.start || (name.end - name.start > MAX_NAME && !shape.spell)) continue
    if (topLevel && cx.functionDepth > 0) continue
    if (when && !(typeof when === "string" ? select(node, when) : when(node))) continue
    return { node, shape, name, taken: takenBy(cx, shape, node), doc: docstring && docstringOf(cx, docstring, node) }
  }
  return undefined
}

function takenBy(cx: ScopeWalk, { takes }: Shape, node: SyntaxNode): SyntaxNode[] {
  if (!takes) return []
  const { siblings, position } = cx.placeOf(node)
  if (takes !== "rest") return siblings.slice(position + 1, position + 2).filter(({ type }) => type === takes.next)
  let end = position + 1
  while (end < siblings.length && siblings[end]?.type !== node.type) end++
  return siblings.slice(position + 1, end)
}

function docstringOf(cx: ScopeWalk, docstring: RegExp, node: SyntaxNode): string | undefined {
  const { siblings, position } = cx.placeOf(node)
  const floor = cx.facts.decls.at(-1)
  let next = node
  for (const before of siblings.slice(Math.max(0, position - DOCSTRING_REACH), position).reverse()) {
    const { start, end, endLine } = before
    if (endLine < next.line - 1 || (floor && start <= floor.start)) break
    const text = docstring.exec(cx.facts.source.slice(start, Math.min(end, start + MAX_DOCSTRING)))?.[1]
    if (text) return summarize(text)
    next = before
  }
  return undefined
}
