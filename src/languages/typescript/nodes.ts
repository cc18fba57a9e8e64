// Small questions about this grammar's nodes.
import type { SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"

const WRAPPERS = new Set(["export_statement", "ambient_declaration", "expression_statement"])
const TRANSPARENT = new Set(["parenthesized_expression", "non_null_expression", "satisfies_expression"])
const FUNCTION_VALUES = new Set(["arrow_function", "function_expression", "generator_function"])

/** The whole statement that makes a declaration, which carries its comment. */
export function statementOf(node: SyntaxNode): SyntaxNode {
  let statement = node.type === "variable_declarator" ? (node.parent ?? node) : node
  while (statement.parent && WRAPPERS.has(statement.parent.type)) statement = statement.parent
  return statement
}

/** A member's name. A private `#name` keeps its mark, and a computed one its brackets. */
export const keyOf = (node: SyntaxNode): string => (node.type === "string" ? node.text.slice(1, -1) : node.text)

/** An expression without the wrappers that leave its type as it is. */
export function unwrapped(node: SyntaxNode): SyntaxNode {
  const isConst = node.type === "as_expression" && node.hasToken("const")
  const inner = isConst || TRANSPARENT.has(node.type) ? node.children[0] : undefined
  return inner ? unwrapped(inner) : node
}

/** The function that an expression is, if it is written out there. */
export function functionIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const inner = node?.type === "parenthesized_expression" ? node.children[0] : node
  return inner && FUNCTION_VALUES.has(inner.type) ? inner : undefined
}

export const functionOrClassIn = (node: SyntaxNode): SyntaxNode | undefined =>
  node.type === "class" ? node : functionIn(node)

/** `exports` or `module.exports`. */
export function isExports(node: SyntaxNode): boolean {
  return node.end - node.start <= "module.exports".length && /^(module\.)?exports$/.test(node.text)
}

export function methodKind(node: SyntaxNode): SymbolKind {
  return node.hasToken("get") || node.hasToken("set") ? "property" : "method"
}

/** The parts of a union or intersection, which the grammar nests to the left. */
export function operandsOf(node: SyntaxNode): SyntaxNode[] {
  const operands: SyntaxNode[] = []
  let rest: SyntaxNode | undefined = node
  for (; rest?.type === node.type; rest = rest.children[0]) if (rest.children[1]) operands.push(rest.children[1])
  if (rest) operands.push(rest)
  return operands.reverse()
}
