import { call, type Expr, elementOf, functionOf, ifDeclared, member, Op, UNKNOWN } from "../../ir/expr"
import { assignment, written } from "../../lower/assignments"
import { scoped } from "../../lower/branches"
import { argumentsIn, inTestCase, invoke, namedCallee } from "../../lower/calls"
import { cast, identifier, ignored, memberAccess, sameAs, typedAs } from "../../lower/expressions"
import { closure } from "../../lower/functions"
import type { Operand } from "../../lower/lowering"
import type { Expectation, Handler, Table } from "../../lower/meaning"
import { onlyItem } from "../../platform/lists"
import type { SyntaxNode } from "../../syntax/node"
import { BASIC_TYPE } from "./rules"
import type { GoWalk } from "./walk"

export const EXPRESSIONS: Table<Handler<GoWalk>> = {
  identifier,
  selector_expression: memberAccess({ object: "operand", name: "field" }),
  call_expression: callExpression,
  func_literal: closure,
  "block if_statement for_statement expression_switch_statement": scoped(),
  "expression_case default_case communication_case": scoped(),
  range_clause: rangeClause,
  type_switch_statement: scoped<GoWalk>(typeSwitch),
  assignment_statement: assignAll,
  "inc_statement dec_statement": assignment({ target: 0 }),
  composite_literal: cast({ type: "type", value: "body" }),
  literal_value: literalValue,
  "literal_element parenthesized_expression": sameAs(0),
  type_assertion_expression: cast({ type: "type", value: "operand" }),
  type_conversion_expression: conversion,
  "slice_expression binary_expression": typedAs(0),
  "interpreted_string_literal raw_string_literal": ignored,
  unary_expression(cx, node) {
    const operand = cx.visit(node.field("operand"))
    return cx.offer({ value: node.hasToken("<-") ? elementOf(operand) : operand, whole: node, at: node })
  },
  // `Map[int]` and `handlers[key]` read alike, until it is known what stands before the bracket.
  index_expression: (cx, node) => ({
    k: "subscript",
    of: cx.visit(node.field("operand")),
    index: cx.visit(node.field("index")),
  }),
}

function callExpression(cx: GoWalk, node: SyntaxNode): Expr {
  const target = node.field("function")
  const list = node.field("arguments")
  if (!target) return UNKNOWN
  const name = target.type === "identifier" && !cx.locals.find(target.text) ? target.text : ""
  if (name === "new" || name === "make" || BASIC_TYPE.test(name)) {
    const [type, ...rest] = BASIC_TYPE.test(name) ? [target, ...(list?.children ?? [])] : (list?.children ?? [])
    if (type !== target) cx.use(target)
    cx.visitAll(rest)
    return cx.type(type)
  }
  const callee = calleeAt(cx, target)
  const args = argumentsIn(cx, list)
  const walk = (): Expr => invoke(cx, callee, args, node.field("type_arguments")?.children.map(cx.type))
  const isSubtest =
    cx.isTestFile && callee.holder && callee.at.text === "Run" && args[1]?.value?.type === "func_literal"
  return isSubtest ? inTestCase(cx, node, args[0]?.value, walk) : walk()
}

function calleeAt(cx: GoWalk, target: SyntaxNode): Operand {
  const generic = target.type === "index_expression" ? target.field("operand") : undefined
  const callee = cx.operand(generic ?? target)
  if (generic && callee.occurrence) {
    return { ...callee, value: { k: "subscript", of: callee.value, index: cx.visit(target.field("index")) } }
  }
  if (generic) cx.visit(target.field("index"))
  // A variable may be given another function at any time, so what it started as proves only the result's type.
  const value = generic ? member(callee.value, Op.index) : callee.value
  return callee.occurrence ? callee : { ...callee, value: functionOf([], call(value, [])) }
}

/** To the grammar, `Map[int](items)` is a conversion even where `Map` is a function. */
function conversion(cx: GoWalk, node: SyntaxNode): Expr {
  const written = node.field("type")
  const operand = node.field("operand")
  const name = written?.type === "generic_type" ? written.field("type") : undefined
  if (name)
    return invoke(
      cx,
      typeAsCallee(cx, name),
      [{ value: operand }],
      written?.field("type_arguments")?.children.map(cx.type),
    )
  cx.visit(operand)
  return cx.type(written)
}

function typeAsCallee(cx: GoWalk, name: SyntaxNode): Operand {
  const [from, at = name] = name.children
  return namedCallee(cx, at, from ? member(cx.use(from), at.text) : cx.name(at.text), from !== undefined)
}

/** The braces of a composite literal. An inner one may leave its type out. */
function literalValue(cx: GoWalk, node: SyntaxNode, expected: Expectation | undefined): Expr {
  const type = expected?.() ?? UNKNOWN
  const element = elementOf(type)
  for (const entry of node.children) {
    if (entry.type !== "keyed_element") cx.visit(entry, () => element)
    else keyedElement(cx, entry, type, element)
  }
  return type
}

/** A bare key names a field, except in a map or an array. */
function keyedElement(cx: GoWalk, entry: SyntaxNode, type: Expr, element: Expr): void {
  const [key, value] = entry.children
  const name = key?.children[0]
  if (name?.type !== "identifier" || type.k === "builtin") {
    cx.visit(key, () => member(type, Op.key))
    cx.visit(value, () => element)
    return
  }
  const field = member(type, name.text)
  const asIndex = cx.locals.find(name.text) ? UNKNOWN : cx.lookup(name.text)
  cx.mention(name, type.k === "instance" ? ifDeclared(element, asIndex, field) : field, "write", entry)
  cx.visit(value, () => ifDeclared(element, element, field))
}

function assignAll(cx: GoWalk, node: SyntaxNode): void {
  for (const target of node.field("left")?.children ?? []) written(cx, target)
  cx.visit(node.field("right"))
}

function rangeClause(cx: GoWalk, node: SyntaxNode): void {
  const items = cx.visit(node.field("right"))
  for (const [position, name] of node.field("left")?.children.entries() ?? []) {
    if (node.hasToken(":=")) cx.bind(name, member(items, position === 0 ? Op.key : Op.element))
    else written(cx, name)
  }
}

/** In a case that names one type, the variable has that type. */
function typeSwitch(cx: GoWalk, node: SyntaxNode): void {
  cx.visit(node.field("initializer"))
  const value = cx.visit(node.field("value"))
  for (const clause of node.childrenOf("type_case", "default_case")) {
    cx.block(() => {
      const types = clause.fields("type").map(cx.type)
      cx.bind(node.field("alias"), onlyItem(types) ?? value)
      cx.visitAll(clause.children.filter(({ role }) => role !== "type"))
    })
  }
}
