import type { SyntaxNode } from "../syntax/node"

/** How a construct finds one of its node's parts: by its field, by its position among the children, or by a function. */
export type Part = string | number | ((node: SyntaxNode) => SyntaxNode | undefined)

/** A negative position counts from the end. */
export function partOf(node: SyntaxNode, part: Part | undefined): SyntaxNode | undefined {
  if (typeof part === "string") return node.field(part)
  return typeof part === "number" ? node.children.at(part) : part?.(node)
}

/** The first child of a type. */
export const childOf =
  (type: string): Part =>
  (node) =>
    node.child(type)
