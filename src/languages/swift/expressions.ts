import {
  builtin,
  classOf,
  type Expr,
  elementOf,
  expected,
  member,
  NOTHING,
  Op,
  TRAILING,
  UNKNOWN,
  union,
} from "../../ir/expr"
import { conditional, sequence } from "../../lower/branches"
import { impliedCallee, namedCallee, passArguments, recordCall } from "../../lower/calls"
import { literal, localName, sameAs, superReceiver, thisReceiver } from "../../lower/expressions"
import { anonymousFunction } from "../../lower/functions"
import type { Operand } from "../../lower/lowering"
import type { Expectation, Header, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { labelledTuple, typeIn } from "./types"
import { CLOSURE_LABEL, contextual, memberOf, type SwiftHandler, type SwiftWalk, withoutBackticks } from "./walk"

/** The grammar reads `a + b.c()` as `(a + b).c()`, so after one of these, a suffix belongs to the last operand. */
const OPERATION =
  /^(additive|multiplicative|comparison|equality|conjunction|disjunction|infix|range|nil_coalescing|ternary|try|await|open_start_range)_expression$|^bitwise_operation$/

const isContextual = (node: SyntaxNode): boolean => node.type === "prefix_expression" && node.hasToken(".")

export const EXPRESSIONS: Table<SwiftHandler> = {
  simple_identifier: (cx, node) => (node.text === "Self" ? classOf(cx.self) : cx.use(node, (name) => cx.bare(name))),
  self_expression: thisReceiver,
  super_expression: superReceiver,
  navigation_expression(cx, node) {
    const holder = cx.visit(lastOperand(cx, node.field("target")))
    const name = node.field("suffix")?.children[0]
    return !name || name.text === "self" ? holder : cx.mention(name, memberOf(holder, name.text), "read", node)
  },
  prefix_expression(cx, node, expected) {
    const [name] = node.children
    if (!isContextual(node) || name?.type !== "simple_identifier") return void cx.visitAll(node.children)
    return cx.mention(name, contextual(expected?.() ?? UNKNOWN, name.text), "read", node)
  },
  equality_expression(cx, { children: [left, right] }) {
    const type = cx.visit(left)
    cx.visit(right, () => type)
    return builtin("Bool")
  },
  "call_expression constructor_expression": callExpression,
  lambda_literal: closureExpression,
  "try_expression await_expression as_expression": sequence,
  postfix_expression: sameAs(0),
  nil_coalescing_expression: (cx, node, expected) => union(cx.values(node.children, expected)),
  ternary_expression: conditional({ condition: 0, yes: 1, no: 2 }),
  tuple_expression: (cx, node) => labelledTuple(cx, [], cx.values(node.fields("value"))),
  array_literal: (cx, node, expected) =>
    builtin("Array", cx.values(node.children, expected && (() => elementOf(expected())))[0] ?? UNKNOWN),
  value_argument_label: localName,
  integer_literal: literal(builtin("Int")),
  real_literal: literal(builtin("Double")),
  boolean_literal: literal(builtin("Bool")),
  "line_string_literal multi_line_string_literal": literal(builtin("String")),
  nil: literal(NOTHING),
}

function closureExpression(cx: SwiftWalk, node: SyntaxNode, expected: Expectation | undefined): Expr {
  const signature = node.field("type")
  const list = signature?.child("lambda_function_type_parameters")?.children
  const header = (): Header => {
    for (const capture of node.field("captures")?.children ?? []) {
      if (capture.field("value")) cx.bind(capture.field("name"), cx.visit(capture.field("value")))
    }
    for (const position of list ? [] : [0, 1])
      cx.locals.bind(`$${position}`, member(expected?.() ?? UNKNOWN, Op.param(position)))
    return {
      parameters: (list ?? []).map((parameter) => ({
        pattern: parameter.field("name"),
        type: cx.annotation(typeIn(parameter)),
      })),
      result: cx.annotation(signature?.children.findLast(({ role }) => role === "name")),
      body: node.child("statements"),
    }
  }
  return anonymousFunction(cx, node, { expected, header })
}

/** Walks all but the last operand of a misread operation, and returns that one. */
function lastOperand(cx: SwiftWalk, written: SyntaxNode | undefined): SyntaxNode | undefined {
  let node = written
  while (node && (OPERATION.test(node.type) || (node.type === "prefix_expression" && !isContextual(node)))) {
    cx.visitAll(node.children.slice(0, -1))
    node = node.children.at(-1)
  }
  return node
}

function callExpression(cx: SwiftWalk, node: SyntaxNode, wanted: Expectation | undefined): Expr {
  const [written, suffix] = node.children
  // After another call's parentheses, a trailing closure may stand in a call of its own.
  const continues =
    written?.type === "call_expression" &&
    !suffix?.child("value_arguments") &&
    !written.children[1]?.child("lambda_literal")
  const head = continues ? written : node
  const target = lastOperand(cx, head.children[0])
  const list = head.children[1]?.child("value_arguments")
  const closures = suffix?.childrenOf("lambda_literal") ?? []
  if (!target || list?.hasToken("[") || (target.type === "simple_identifier" && target.text === "defer")) {
    cx.visitAll([list, ...closures])
    return list ? member(cx.visit(target), Op.index) : UNKNOWN
  }
  const args = (list?.children ?? []).map((argument) => ({
    label: argument.field("name"),
    value: argument.field("value"),
  }))
  const labels = [
    ...args.map(({ label }) => (label ? withoutBackticks(label) : "_")),
    ...closures.map(() => CLOSURE_LABEL),
  ]
  const created = target.type === "user_type" ? cx.type(target) : undefined
  const callee = created
    ? impliedCallee(cx, target, memberOf(created, "init", labels))
    : calleeOf(cx, target, labels, wanted)
  // A label does not move its argument, so each keeps its position.
  for (const { label } of args)
    if (label) cx.mention(label, { k: "label", of: callee.value, name: withoutBackticks(label) }, "write")
  const items = passArguments(
    cx,
    callee.value,
    args.map(({ value }) => ({ value })),
    labels.length,
  )
  const trailing = expected(callee.value, items.slice(), TRAILING)
  items.push(...cx.values(closures, closures.length === 1 ? () => trailing : undefined))
  const result = recordCall(cx, callee, { k: "call", of: callee.value, items }, args)
  return created ?? result
}

function calleeOf(cx: SwiftWalk, target: SyntaxNode, labels: string[], wanted: Expectation | undefined): Operand {
  const [first] = target.children
  if (isContextual(target) && first)
    return namedCallee(cx, first, contextual(wanted?.() ?? UNKNOWN, first.text, labels), true)
  const name = target.type === "navigation_expression" ? target.field("suffix")?.children[0] : undefined
  if (name)
    return namedCallee(
      cx,
      name,
      memberOf(cx.visit(lastOperand(cx, target.field("target"))), withoutBackticks(name), labels),
      true,
    )
  if (target.type !== "simple_identifier") return cx.operand(target)
  if (target.text === "Self") return impliedCallee(cx, target, memberOf(cx.self, "init", labels))
  const slot = cx.locals.find(target.text)
  const isLabelled = labels.some((label) => label !== "_" && label !== CLOSURE_LABEL)
  const isLocal = slot ? slot.symbol !== undefined || !isLabelled : cx.locals.findType(target.text) !== undefined
  if (isLocal) return cx.operand(target)
  // Calling a type runs an initializer, and names the type as well.
  if (/^[A-Z]/.test(target.text)) cx.mention(target, cx.bare(target.text), "type")
  return namedCallee(cx, target, cx.bare(target.text, labels))
}
