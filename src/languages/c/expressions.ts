import { type Expr, member, NOTHING, Op, UNKNOWN, union } from "../../ir/expr"
import { written } from "../../lower/assignments"
import { scoped } from "../../lower/branches"
import { argumentsIn, recordCall } from "../../lower/calls"
import { cast, identifier, localName, memberAccess, sameAs, typedAs } from "../../lower/expressions"
import { returning } from "../../lower/functions"
import type { Operand } from "../../lower/lowering"
import type { Expectation, Handler, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import type { CWalk } from "./walk"

export const EXPRESSIONS: Table<Handler<CWalk>> = {
  identifier,
  statement_identifier: localName,
  null: () => NOTHING,
  field_expression: memberAccess({ object: "argument", name: "field" }),
  "compound_statement for_statement if_statement while_statement switch_statement": scoped(),
  return_statement: returning(),
  parenthesized_expression: sameAs(0),
  "pointer_expression subscript_expression": typedAs("argument"),
  "cast_expression compound_literal_expression": cast({ type: "type", value: "value" }),
  conditional_expression(cx, node) {
    cx.visit(node.field("condition"))
    return union([cx.visit(node.field("consequence")), cx.visit(node.field("alternative"))])
  },
  "assignment_expression update_expression": (cx, node) => assignment(cx, node),
  initializer_list: (cx, node, expected) => void initializeFields(cx, node.children, expected?.() ?? UNKNOWN),
  initializer_pair: designated,
  offsetof_expression(cx, node) {
    const type = cx.type(node.field("type"))
    const field = node.field("member")
    if (field) cx.mention(field, member(type, field.text), "read", node)
  },
  call_expression(cx, node) {
    const target = node.field("function")
    if (!target || isCast(node)) return void cx.visitAll(node.children)
    const callee = calleeAt(cx, target)
    const args = argumentsIn(cx, node.field("arguments"))
    // No function of C is chosen by its arguments, so they need not be kept.
    for (const { value } of args) cx.visit(value)
    return recordCall(cx, callee, { k: "call", of: callee.value, items: [] }, args)
  },
}

/** Without the typedefs, `(size_t)(n)` reads as a call. */
export function isCast(call: SyntaxNode): boolean {
  const target = call.field("function")
  const isBracketedName = target?.type === "parenthesized_expression" && target.children[0]?.type === "identifier"
  return isBracketedName && call.field("arguments")?.children.length === 1
}

/** `(*hook)(…)` calls `hook`. */
export function calleeAt(cx: CWalk, node: SyntaxNode): Operand {
  const isWrapper = node.type === "parenthesized_expression" || node.type === "pointer_expression"
  const inner = isWrapper ? node.children[0] : undefined
  return inner ? calleeAt(cx, inner) : cx.operand(node)
}

/** `overloaded` is handed both sides, where the operator may be a function. */
export function assignment(cx: CWalk, node: SyntaxNode, overloaded?: (target: Expr, value: Expr) => void): Expr {
  const target = node.field("left") ?? node.field("argument")
  if (!target) return UNKNOWN
  const { value: held, slot } = written(cx, target)
  const value = cx.visit(node.field("right"), () => held)
  overloaded?.(held, value)
  if (target.type === "field_expression") noteStored(cx, held, node.field("right"))
  // Only a pointer to a function is bound without an annotation.
  if (slot && !slot.annotation) slot.value = held.k === "function" ? value : union([held, value])
  return held
}

/** `.shelf.width = 3` writes fields of what its list initializes. */
function designated(cx: CWalk, node: SyntaxNode, expected: Expectation | undefined): void {
  const value = node.field("value")
  let target = expected?.() ?? UNKNOWN
  for (const designator of node.children) {
    const field = designator.type === "field_identifier" ? designator : designator.child("field_identifier")
    if (field) target = cx.mention(field, member(target, field.text), "write", node)
    else if (designator !== value) cx.visit(designator)
  }
  cx.visit(value, () => target)
  noteStored(cx, target, value)
}

/** Walks the items of `{ … }`, which fill the fields of `type` in turn until one of them names its field. */
export function initializeFields(cx: CWalk, items: SyntaxNode[], type: Expr): Expr[] {
  let inTurn = true
  return items.map((item, position) => {
    inTurn &&= item.type !== "initializer_pair"
    if (!inTurn) return cx.visit(item, item.type === "initializer_pair" ? () => type : undefined)
    const field = member(type, Op.item(position))
    noteStored(cx, field, item)
    return cx.visit(item, () => field)
  })
}

/** A name that is stored in very many fields is a constant, and no function. */
const MAX_HOLDING_FIELDS = 32

export function noteStored(cx: CWalk, field: Expr, value: SyntaxNode | undefined): void {
  const isWrapped = value?.type === "cast_expression" || (value?.type === "pointer_expression" && value.hasToken("&"))
  const name = isWrapped ? value.children.at(-1) : value
  if (field.k !== "member" || name?.type !== "identifier" || cx.locals.find(name.text)) return
  const fields = cx.stored.getOrInsertComputed(name.text, () => [])
  if (fields.length < MAX_HOLDING_FIELDS) fields.push(field)
}
