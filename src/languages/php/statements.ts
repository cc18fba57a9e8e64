import { type Expr, elementOf, member, Op, UNKNOWN, union } from "../../ir/expr"
import { written } from "../../lower/assignments"
import { attempt, cases, ifChain, inTurn, leaving, whileLoop } from "../../lower/branches"
import { returning } from "../../lower/functions"
import type { PatternHandler, Table } from "../../lower/meaning"
import { boundName, opaque } from "../../lower/patterns"
import type { SyntaxNode } from "../../syntax/node"
import { arrayOf, docblock } from "./types"
import type { PhpHandler, PhpWalk } from "./walk"

const INCLUDED_PATH = /^\(?\s*(?:(__DIR__|dirname\(__FILE__\)|dirname\(__DIR__\))\s*\.\s*)?['"]([^'"$]+)['"]\s*\)?$/

export const STATEMENTS: Table<PhpHandler> = {
  "compound_statement colon_block finally_clause": inTurn,
  expression_statement: expressionStatement,
  "require_expression require_once_expression include_expression include_once_expression": include,
  if_statement: (cx, node) => ifChain(cx, [node, ...node.fields("alternative")], (clause) => clause.field("body")),
  switch_block: (cx, node) =>
    cases(cx, node.children, node.child("default_statement") !== undefined, (arm) => cx.visitAll(arm.children)),
  match_block: (cx, node) => cases(cx, node.children, true, (arm) => cx.visitAll(arm.children)),
  "while_statement for_statement": whileLoop({
    start: "initialize",
    condition: "condition",
    body: "body",
    step: "update",
  }),
  foreach_statement: forEachStatement,
  try_statement: attempt({ handlers: ["catch_clause"], atLast: "finally_clause" }),
  catch_clause(cx, node) {
    assignTo(cx, node.field("name"), cx.type(node.field("type")))
    cx.visit(node.field("body"))
  },
  return_statement: returning(),
  "throw_expression exit_statement": leaving("returns"),
  "break_statement continue_statement": leaving("jumps"),
}

/** What can be assigned to. */
export const TARGETS: Table<PatternHandler<PhpWalk>> = {
  variable_name: boundName,
  by_ref: (cx, node, value, bind) => cx.destructure(node.children[0], value, bind),
  list_literal: opaque,
  subscript_expression: assignElement,
  "*"(cx, node, value) {
    const { at, value: field } = written(cx, node)
    const isOwn = field.k === "member" && (field.of.k === "self" || field.of.k === "decl")
    if (isOwn && cx.holder) cx.widen(cx.childOf(cx.holder.decl.index, at.text.replace(/^\$?/, "$")), value)
  },
}

export function assignTo(cx: PhpWalk, target: SyntaxNode | undefined, value: Expr): Expr {
  cx.destructure(target, value, (name, part) => {
    cx.facts.markLocal(name)
    setVariable(cx, name.text, part)
  })
  return value
}

function setVariable(cx: PhpWalk, name: string, value: Expr): void {
  cx.flow.assign(cx.locals.hoisted(name), value)
}

/** Only a list holds things of one kind; under a key there may be anything. */
function assignElement(cx: PhpWalk, { children: [array, index] }: SyntaxNode, value: Expr): void {
  cx.visit(index)
  const held = array?.type === "variable_name" ? cx.locals.find(array.text)?.value : undefined
  if (index?.type === "string" || (held && held.k !== "builtin")) cx.visit(array)
  else assignTo(cx, array, arrayOf(held ? union([held.items[1] ?? UNKNOWN, value]) : value))
}

/** A `@var` comment gives a variable its type, whether or not the statement assigns it. */
function expressionStatement(cx: PhpWalk, node: SyntaxNode): void {
  const [expression] = node.children
  const documented = docblock(cx, node)
  const assigned = expression?.type === "assignment_expression" ? (expression.field("left")?.text ?? "") : ""
  for (const [name, type] of documented) if (name !== assigned) setVariable(cx, name, type)
  cx.visit(expression)
  const type = documented.get(assigned) ?? documented.get("var")
  if (type) setVariable(cx, assigned, type)
}

function include(cx: PhpWalk, node: SyntaxNode): void {
  const [, folder, path] = node.children[0]?.text.match(INCLUDED_PATH) ?? []
  const start = folder === "dirname(__DIR__)" ? ".." : "."
  if (!path || (!folder && path.startsWith("/"))) cx.visit(node.children[0])
  else cx.facts.import(node, cx.module(`${start}/${path.replace(/^\//, "")}`))
}

function forEachStatement(cx: PhpWalk, node: SyntaxNode): void {
  const [collection, target] = node.children
  const items = cx.visit(collection)
  const [key, item] = target?.type === "pair" ? target.children : [undefined, target]
  assignTo(cx, key, member(items, Op.key))
  assignTo(cx, item, elementOf(items))
  for (const [name, type] of docblock(cx, node)) setVariable(cx, name, type)
  cx.flow.maybe(() => cx.visit(node.field("body")))
}
