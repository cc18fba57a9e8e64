import { written } from "../../lower/assignments"
import { attempt, ifChain, inTurn, leaving } from "../../lower/branches"
import { ignored } from "../../lower/expressions"
import { returning } from "../../lower/functions"
import type { Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { defineAlias } from "./aliases"
import { assign } from "./assignments"
import { block } from "./definitions"
import { importStatement } from "./imports"
import { matchStatement } from "./patterns"
import { entered, iterated } from "./protocols"
import { typeOf } from "./types"
import type { PythonHandler, PythonWalk } from "./walk"

export const STATEMENTS: Table<PythonHandler> = {
  "block ERROR": block,
  "expression_statement else_clause finally_clause": inTurn,
  if_statement: (cx, node) =>
    ifChain(cx, [node, ...node.fields("alternative")], (clause) => clause.field("consequence") ?? clause.field("body")),
  try_statement: attempt({ handlers: ["except_clause", "except_group_clause"], atLast: "finally_clause" }),
  "except_clause except_group_clause": exceptClause,
  with_statement(cx, node) {
    for (const item of node.child("with_clause")?.children ?? [])
      withItem(cx, item.field("value"), node.hasToken("async"))
    cx.visit(node.field("body"))
  },
  "for_statement while_statement": loop,
  match_statement: matchStatement,
  return_statement: returning(),
  raise_statement: leaving("returns"),
  "break_statement continue_statement": leaving("jumps"),
  assert_statement(cx, { children: [condition, message] }) {
    cx.flow.narrow(cx.test(condition).yes)
    cx.visit(message)
  },
  delete_statement(cx, { children: [target] }) {
    if (target) written(cx, target)
  },
  "import_statement import_from_statement": importStatement,
  future_import_statement: ignored,
  "global_statement nonlocal_statement"(cx, node) {
    for (const name of node.children) cx.outerNames.add(name.text)
    cx.visitAll(node.children)
  },
  type_alias_statement(cx, node) {
    const [left, value] = node.children
    const name = left?.child("identifier") ?? left?.children[0]?.child("identifier")
    if (name) defineAlias(cx, node, name, value)
  },
}

function loop(cx: PythonWalk, node: SyntaxNode): void {
  const { yes } = cx.test(node.field("condition"))
  assign(cx, node.field("left"), iterated(cx.visit(node.field("right")), node.hasToken("async")))
  cx.flow.assuming(yes, () => cx.visit(node.field("body")))
  cx.flow.maybe(() => cx.visit(node.field("alternative")))
}

function withItem(cx: PythonWalk, item: SyntaxNode | undefined, isAsync: boolean): void {
  if (item?.type === "parenthesized_expression") withItem(cx, item.children[0], isAsync)
  else if (item?.type === "as_pattern") assign(cx, item.field("alias"), entered(cx.visit(item.children[0]), isAsync))
  else cx.visit(item)
}

function exceptClause(cx: PythonWalk, clause: SyntaxNode): void {
  const pattern = clause.child("as_pattern")
  if (pattern) assign(cx, pattern.field("alias"), typeOf(cx, pattern.children[0]))
  cx.visitAll(clause.children.filter((child) => child !== pattern))
}
