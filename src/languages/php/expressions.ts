import { type Expr, instance, member, NOTHING, Op, UNKNOWN, union } from "../../ir/expr"
import { OccurrenceFlag } from "../../ir/occurrence"
import { assignment, written } from "../../lower/assignments"
import { fork, logical, sameTest, typeTest, unaryTest } from "../../lower/branches"
import { argumentsIn, construct, invoke, namedCallee, passArguments } from "../../lower/calls"
import { applying, literal, thisReceiver, typedAs } from "../../lower/expressions"
import { plainTest } from "../../lower/flow"
import { anonymousFunction } from "../../lower/functions"
import type { Operand } from "../../lower/lowering"
import type { ConditionHandler, Expectation, Header, Parameter, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { callableArray, callbackArgument } from "./callables"
import { header } from "./declarations"
import { assignTo } from "./statements"
import { arrayOf } from "./types"
import { offerViewData } from "./views"
import { lastPartOf, type PhpHandler, type PhpWalk } from "./walk"

const NAMES = new Set(["name", "qualified_name", "relative_name", "relative_scope"])

export const EXPRESSIONS: Table<PhpHandler> = {
  variable_name(cx, node, expected) {
    if (node.text === "$this") return thisReceiver(cx, node, expected)
    const slot = cx.locals.find(node.text)
    cx.facts.markLocal(node)
    return cx.offer({ value: slot?.value ?? UNKNOWN, whole: node, at: node, slot })
  },
  "name qualified_name": (cx, node) => cx.named(node, "const"),
  "anonymous_function arrow_function": functionValue,
  function_call_expression(cx, node) {
    const target = node.field("function")
    if (!target) return UNKNOWN
    const callee = NAMES.has(target.type)
      ? namedCallee(cx, lastPartOf(cx, target), cx.fullName(target.text, "function"))
      : cx.operand(target)
    if (NAMES.has(target.type)) callbackArgument(cx, target, node.field("arguments"))
    return callWith(cx, callee, node)
  },
  "member_call_expression nullsafe_member_call_expression scoped_call_expression"(cx, node) {
    const scope = node.field("scope")
    const holder = classOrValue(cx, scope ?? node.field("object"))
    const name = node.field("name")
    if (!name) return UNKNOWN
    const callee = name.type === "name" ? namedCallee(cx, name, member(holder, name.text), true) : cx.operand(name)
    if (scope?.text === "parent" && callee.occurrence) callee.occurrence.flags |= OccurrenceFlag.super
    return callWith(cx, callee, node)
  },
  object_creation_expression: creation,
  "member_access_expression nullsafe_member_access_expression"(cx, node) {
    const holder = cx.operandIn(node, "object")
    const name = node.field("name")
    if (name?.type === "name") return cx.access(holder, name, node, member(holder.value, `$${name.text}`))
    cx.visit(name)
    return UNKNOWN
  },
  "scoped_property_access_expression class_constant_access_expression"(cx, node) {
    const [scope, name] = node.children
    const holder = classOrValue(cx, scope)
    return name && name.text !== "class" ? cx.mention(name, member(holder, name.text), "read", node) : UNKNOWN
  },
  subscript_expression: applying(Op.index),
  array_creation_expression(cx, node) {
    const items = node.children.map((item) => cx.visitAll(item.children))
    callableArray(cx, node, items[0] ?? UNKNOWN)
    return arrayOf(union(items))
  },
  "assignment_expression reference_assignment_expression": (cx, node) =>
    assignTo(cx, node.field("left"), cx.visit(node.field("right"))),
  augmented_assignment_expression(cx, node) {
    const left = node.field("left")
    if (!left) return UNKNOWN
    const either = union([written(cx, left).value, cx.visit(node.field("right"))])
    return node.hasToken("??=") ? assignTo(cx, left, either) : UNKNOWN
  },
  update_expression: assignment({ target: "argument" }),
  conditional_expression(cx, node) {
    const test = cx.test(node.field("condition"))
    const body = node.field("body")
    const value = fork(cx, test, body, node.field("alternative"))
    return body ? value : union([test.value, value])
  },
  "match_expression clone_expression": typedAs(-1),
  "null boolean": literal(NOTHING),
}

export const CONDITIONS: Table<ConditionHandler<PhpWalk>> = {
  parenthesized_expression: sameTest,
  unary_op_expression: unaryTest,
  binary_expression(cx, node) {
    const operator = node.field("operator")?.type ?? ""
    if (/^(&&|\|\||and|or)$/.test(operator))
      return { ...logical(cx, node, operator === "&&" || operator === "and"), value: UNKNOWN }
    if (operator === "??") return logical(cx, node, false)
    const subject = cx.operandIn(node, "left")
    const right = node.field("right")
    if (operator === "instanceof") return typeTest(subject, instance(classOrValue(cx, right)))
    cx.visit(right)
    return plainTest(UNKNOWN)
  },
}

/** What stands before `::`, or after `new` or `instanceof`. */
function classOrValue(cx: PhpWalk, node: SyntaxNode | undefined): Expr {
  return node && NAMES.has(node.type) ? cx.named(node, "class") : cx.visit(node)
}

/** `callee(...)` only names the function. */
function callWith(cx: PhpWalk, callee: Operand, node: SyntaxNode): Expr {
  const list = node.field("arguments")
  offerViewData(cx, node)
  if (!list?.child("variadic_placeholder")) return invoke(cx, callee, argumentsIn(cx, list))
  if (callee.occurrence) callee.occurrence.role = "read"
  return callee.value
}

function creation(cx: PhpWalk, node: SyntaxNode): Expr {
  const [written] = node.children
  if (written?.type === "anonymous_class") {
    passArguments(cx, UNKNOWN, argumentsIn(cx, written.child("arguments")))
    return cx.visit(written)
  }
  const named = classOrValue(cx, written)
  const type = written && NAMES.has(written.type) ? instance(named) : UNKNOWN
  construct(cx, written ?? node, type, argumentsIn(cx, node.child("arguments")))
  return type
}

/** An arrow function sees the variables around it, and any other only those that it lists after `use`. */
function functionValue(cx: PhpWalk, node: SyntaxNode, expected: Expectation | undefined): Expr {
  const captured = (node.child("anonymous_function_use_clause")?.children ?? []).map((variable): Parameter => {
    const name = variable.type === "by_ref" ? variable.children[0] : variable
    return { pattern: name, type: cx.locals.find(name?.text ?? "")?.value ?? UNKNOWN, isHidden: true }
  })
  const withCaptured = (own: Header): Header => ({ ...own, parameters: [...own.parameters, ...captured] })
  const scope = node.type === "arrow_function" ? "function" : "isolated"
  return anonymousFunction(cx, node, { expected, scope, header: () => withCaptured(header(cx, node)) })
}
