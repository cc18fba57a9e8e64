import { builtin, type Expr, elementOf, member, UNKNOWN, union } from "../../ir/expr"
import { iterate, scoped } from "../../lower/branches"
import type { Expectation, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { statements } from "./declarations"
import { declaredType, simpleName } from "./types"
import type { CSharpHandler, CSharpWalk } from "./walk"

export const STATEMENTS: Table<CSharpHandler> = {
  block: scoped((cx: CSharpWalk, node) => statements(cx, node.children)),
  "for_statement using_statement catch_clause fixed_statement": scoped(),
  foreach_statement: scoped((cx: CSharpWalk, node) => {
    const element = elementOf(cx.valueOrKeyword(node, node.field("right")))
    iterate(cx, node.field("left"), declaredType(cx, node) ?? element, node.field("body"))
  }),
  return_statement(cx, node) {
    const value = cx.valueOrKeyword(node, node.children[0], cx.frame.expected)
    // The first says what a lambda returns.
    if (cx.frame.returns.length === 0) cx.frame.returns.push(value)
  },
  switch_statement(cx, node) {
    const subject = cx.visit(node.field("value"))
    const parts = node.field("body")?.children.flatMap(({ children }) => children) ?? []
    cx.block(() => {
      for (const part of parts) cx.visit(part, part.type.endsWith("_pattern") ? () => subject : undefined)
    })
  },
  switch_expression(cx, { children: [value, ...arms] }, expected) {
    const subject = cx.visit(value)
    const walk = ({ children: [pattern, ...rest] }: SyntaxNode): Expr => {
      cx.visit(pattern, () => subject)
      return cx.values(rest, expected).at(-1) ?? UNKNOWN
    }
    return union(arms.map((arm) => cx.block(() => walk(arm))))
  },
  is_pattern_expression(cx, node) {
    const subject = cx.valueOrKeyword(node, node.field("expression"))
    const pattern = node.field("pattern")
    // The grammar reads `moon is Moon.Waxing` as `(moon is Moon).Waxing`.
    const isCutShort = pattern?.type === "constant_pattern" && node.parent?.type === "member_access_expression"
    if (isCutShort) return cx.visit(pattern.children[0])
    cx.visit(pattern, () => subject)
    return builtin("bool")
  },
  "declaration_expression declaration_pattern recursive_pattern catch_declaration var_pattern": designation,
  "negated_pattern parenthesized_pattern and_pattern or_pattern": (cx, node, expected) =>
    void cx.values(node.children, expected),
  query_expression: scoped(query),
}

/** `out var name`, `is Type { Size: 0 } name`, `catch (Type name)`. */
function designation(cx: CSharpWalk, node: SyntaxNode, expected: Expectation | undefined): Expr {
  const written = declaredType(cx, node)
  const type = written ?? expected?.() ?? UNKNOWN
  cx.visit(node.child("positional_pattern_clause"))
  for (const { children } of node.child("property_pattern_clause")?.children ?? []) {
    const field = children.length > 1 ? propertyPath(cx, children[0], type) : UNKNOWN
    cx.visit(children.at(-1), () => field)
  }
  cx.destructure(node.field("name"), type)
  return written ?? UNKNOWN
}

function propertyPath(cx: CSharpWalk, path: SyntaxNode | undefined, type: Expr): Expr {
  if (!path) return UNKNOWN
  const holder = path.children.length > 1 ? propertyPath(cx, path.children[0], type) : type
  const name = simpleName(path)
  return cx.mention(name, member(holder, name.text), "read", path.parent)
}

function query(cx: CSharpWalk, node: SyntaxNode): Expr {
  let selected = UNKNOWN
  for (const clause of node.children) {
    const [first, second] = clause.children
    if (clause.type === "from_clause" || clause.type === "join_clause") {
      const name = clause.field("name") ?? (clause.field("type") ? second : first)
      const [source, ...rest] = clause.children.filter(({ start }) => start > (name?.start ?? 0))
      const element = elementOf(cx.visit(source))
      cx.bind(name, declaredType(cx, clause) ?? element)
      cx.visitAll(rest)
    } else if (clause.type === "let_clause") cx.bind(first, cx.visit(second))
    else if (clause.type === "identifier") cx.bind(clause, UNKNOWN)
    else selected = cx.visit(clause.type === "select_clause" ? first : clause)
  }
  return builtin("IEnumerable", selected)
}
