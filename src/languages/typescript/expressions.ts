import { builtin, type Expr, elementOf, instance, member, NOTHING, Op, self, superOf, UNKNOWN } from "../../ir/expr"
import { assignment } from "../../lower/assignments"
import { attempt, conditional, inTurn, iterate, leaving, scoped, sequence, whileLoop } from "../../lower/branches"
import { decorate } from "../../lower/calls"
import { applying, cast, listOf, literal, localName, sameAs, thisReceiver, tupleOf } from "../../lower/expressions"
import { returning } from "../../lower/functions"
import type { Expectation, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { assignmentExpression, assignName, compoundAssignment } from "./assignments"
import { isComponent, jsxTag, walkCall } from "./calls"
import { classExpression } from "./classes"
import { callStatement, switchStatement } from "./conditions"
import { functionValue } from "./functions"
import { isExports, keyOf } from "./nodes"
import { objectLiteral } from "./objects"
import { bindVariable } from "./variables"
import type { ScriptHandler, ScriptWalk } from "./walk"

const STRING = builtin("string")

export const STATEMENTS: Table<ScriptHandler> = {
  expression_statement(cx, { children: [inner] }) {
    if (inner?.type === "call_expression") callStatement(cx, inner)
    else cx.visit(inner)
  },
  "if_statement ternary_expression": conditional({ condition: "condition", yes: "consequence", no: "alternative" }),
  "else_clause finally_clause": inTurn,
  switch_statement: switchStatement,
  "for_statement while_statement": scoped(
    whileLoop({ start: "initializer", condition: "condition", body: "body", step: "increment" }),
  ),
  for_in_statement: scoped(iteration),
  try_statement: attempt({ handlers: ["catch_clause"], atLast: "finally_clause" }),
  catch_clause: scoped((cx, node) => {
    cx.destructure(node.field("parameter"), cx.type(node.field("type")))
    cx.visit(node.field("body"))
  }),
  return_statement: returning(),
  throw_statement: leaving("returns"),
  "break_statement continue_statement": leaving("jumps"),
  statement_identifier: localName,
}

export const EXPRESSIONS: Table<ScriptHandler> = {
  identifier: (cx, node) => (node.text === "exports" ? cx.module("") : cx.use(node)),
  this: thisReceiver,
  super: ({ self: receiver }) => superOf(receiver.k === "decl" ? self(receiver.index) : receiver),
  member_expression: memberExpression,
  subscript_expression: subscript,
  "call_expression new_expression": (cx, node) => walkCall(cx, node).value,
  decorator: (cx, node) => decorate(cx, node.children[0]),
  "jsx_opening_element jsx_self_closing_element": jsxTag,
  jsx_closing_element(cx, node) {
    const name = node.field("name")
    if (name && isComponent(name)) cx.visit(name)
    else if (name) cx.mention(name, builtin("HTMLAttributes"))
  },
  "jsx_expression instantiation_expression": sameAs(0),
  string: () => STRING,
  template_string: literal(STRING),
  number: literal(builtin("number")),
  regex: literal(builtin("RegExp")),
  "null undefined": literal(NOTHING),
  "arrow_function function_expression generator_function": (cx, node, expected) =>
    functionValue(cx, node, { expected }),
  class: classExpression,
  object: (cx, node, expected) => objectLiteral(cx, node, { expected }),
  array: arrayLiteral,
  await_expression: applying(Op.await),
  yield_expression(cx, node) {
    const { expected } = cx.frame
    const value = cx.visit(node.children[0], expected && (() => elementOf(expected())))
    cx.frame.yields.push(node.hasToken("*") ? elementOf(value) : value)
  },
  non_null_expression: (cx, node, expected) => lastOperand(cx, node.children[0], expected),
  sequence_expression: sequence,
  as_expression: (cx, node, expected) =>
    node.children[1] ? assertedType(cx, node, expected) : cx.visit(node.children[0], expected),
  type_assertion: cast({ type: (node) => node.children[0]?.children[0], value: 1 }),
  satisfies_expression(cx, { children: [value, written] }) {
    const type = cx.type(written)
    return cx.visit(value, () => type)
  },
  assignment_expression: assignmentExpression,
  augmented_assignment_expression: compoundAssignment,
  update_expression: assignment({ target: "argument" }),
}

const assertedType = cast({ type: 1, value: 0 })
const arrayOfItems = listOf("Array", "spread_element")

function iteration(cx: ScriptWalk, node: SyntaxNode): void {
  const element = elementOf(cx.visit(node.field("right")))
  const item = node.hasToken("await") ? member(element, Op.await) : element
  iterate(cx, node.field("left"), node.hasToken("in") ? STRING : item, node.field("body"), (name, value) => {
    if (!node.field("kind")) return assignName(cx, name, value)
    cx.facts.markLocal(name)
    bindVariable(cx, node, name.text, value)
  })
}

function memberExpression(cx: ScriptWalk, node: SyntaxNode): Expr {
  const object = node.field("object")
  const name = node.field("property")
  if (isExports(node)) return cx.module("")
  if (!object || !name) return cx.visit(object)
  return name.text === "prototype" ? instance(cx.visit(object)) : cx.access(cx.operand(object), name, node)
}

/** The grammar reads `a - b!.c` as `(a - b)!.c`, though the `!` belongs to `b`. */
function lastOperand(cx: ScriptWalk, node: SyntaxNode | undefined, expected: Expectation | undefined): Expr {
  if (node?.type !== "binary_expression" && node?.type !== "unary_expression") return cx.visit(node, expected)
  cx.visit(node.field("left"))
  return lastOperand(cx, node.children.at(-1), expected)
}

function subscript(cx: ScriptWalk, node: SyntaxNode): Expr {
  const holder = cx.operandIn(node, "object")
  const index = node.field("index")
  if (index?.type === "string") return cx.access(holder, index, node, member(holder.value, keyOf(index)))
  cx.visit(index)
  if (index?.type === "number") return member(holder.value, index.text)
  // A constant may be a symbol, which names a member as `[constant]` does in a class.
  const isNamed = index?.type === "identifier" ? !cx.locals.find(index.text) : index?.field("object")?.text === "Symbol"
  return member(holder.value, isNamed ? `[${index?.text}]` : Op.index)
}

function arrayLiteral(cx: ScriptWalk, node: SyntaxNode, expected: Expectation | undefined): Expr {
  const isFixed =
    node.parent?.type === "as_expression" && node.parent.hasToken("const") && !node.child("spread_element")
  return (isFixed ? tupleOf : arrayOfItems)(cx, node, expected) ?? UNKNOWN
}
