import { type Expr, elementOf, member, NOTHING, Op, UNKNOWN, union } from "../../ir/expr"
import { type Condition, fork, inTurn, leaving, scoped, typeTest } from "../../lower/branches"
import type { Construct } from "../../lower/expressions"
import { negated, plainTest, type Test } from "../../lower/flow"
import type { Lowering } from "../../lower/lowering"
import type { Expectation, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { operandsIn, valueIn } from "./chains"
import { afterEquals } from "./functions"
import { isTypePart, typeIn } from "./types"

const isPattern = ({ type }: SyntaxNode): boolean => type.endsWith("_pattern")

export const STATEMENTS: Table<Construct> = {
  block: scoped(inTurn),
  expression_statement: (cx, node) => void operandsIn(cx, node.children),
  initialized_variable_definition(cx, node) {
    const written = typeIn(
      cx,
      node.children.filter(({ start }) => start < (node.field("name")?.start ?? 0)),
    )
    for (const variable of [node, ...node.childrenOf("initialized_identifier")]) {
      const type = initialize(cx, variable, written)
      cx.bind(variable.child("identifier"), type, type)
    }
  },
  pattern_variable_declaration: (cx, node) =>
    match(cx, node.children.find(isPattern), valueIn(cx, afterEquals(node)), true),
  if_statement: scoped((cx, node) => {
    const head = node.children.filter(({ role }) => role !== "consequence" && role !== "alternative")
    fork(cx, testIn(cx, head), node.field("consequence"), node.field("alternative"))
  }),
  "for_statement for_element": scoped(loop),
  "switch_statement switch_expression"(cx, node) {
    const subject = cx.visit(node.field("condition"))
    const arms = node.child("switch_block")?.children ?? node.childrenOf("switch_expression_case")
    const values = arms.map((arm) => cx.flow.maybe(() => cx.block(() => matchAndWalk(cx, arm.children, subject))))
    return union(values)
  },
  try_statement(cx, node) {
    // `on Error catch (error) { … }` lies flat too.
    let caught: SyntaxNode[] = []
    for (const part of node.children) {
      caught.push(part)
      if (part.type !== "block" && part.type !== "finally_clause") continue
      cx.flow.maybe(() => cx.block(() => handler(cx, caught)))
      caught = []
    }
  },
  return_statement(cx, node) {
    cx.frame.returns.push(node.children.length > 0 ? valueIn(cx, node.children, cx.frame.expected) : NOTHING)
    cx.flow.exit = "returns"
  },
  throw_expression(cx, node) {
    valueIn(cx, node.children)
    if (node.parent?.type === "expression_statement") cx.flow.exit = "returns"
    return NOTHING
  },
  "break_statement continue_statement": leaving("jumps"),
}

export const CONDITIONS: Table<Condition> = {
  parenthesized_expression: (cx, node, expected) => testIn(cx, node.children, expected),
  type_test_expression(cx, node) {
    const test = node.children.at(-1)
    const subject = operandsIn(cx, node.children.slice(0, -1)).at(-1)
    const type = typeIn(cx, test?.children) ?? UNKNOWN
    const isType = subject ? typeTest(subject, type) : plainTest(UNKNOWN)
    return test?.child("is_operator")?.text.endsWith("!") ? negated(isType) : isType
  },
  "logical_and_expression logical_or_expression"(cx, node) {
    const operands: SyntaxNode[][] = [[]]
    for (const part of node.children) {
      if (part.type.endsWith("_operator")) operands.push([])
      else operands.at(-1)?.push(part)
    }
    const [first = [], ...rest] = operands
    const join = (left: Test, parts: SyntaxNode[]): Test =>
      cx.flow[node.type === "logical_and_expression" ? "both" : "either"](left, () => testIn(cx, parts))
    return { ...rest.reduce(join, testIn(cx, first)), value: UNKNOWN }
  },
  unary_expression(cx, node, expected) {
    const [first, ...rest] = node.children
    return first?.child("negation_operator")
      ? negated(testIn(cx, rest))
      : plainTest(valueIn(cx, node.children, expected))
  },
}

function testIn(cx: Lowering, nodes: SyntaxNode[], expected?: Expectation): Test {
  if (nodes.length === 1) return cx.test(nodes[0], expected)
  const pattern = nodes.findIndex(isPattern)
  if (pattern < 0) return plainTest(valueIn(cx, nodes, expected))
  const subject = valueIn(
    cx,
    nodes.slice(0, pattern).filter(({ type }) => type !== "case_builtin"),
  )
  matchAndWalk(cx, nodes.slice(pattern), subject)
  return plainTest(UNKNOWN)
}

/** Walks what `variable` is given, and returns its type. */
export function initialize(cx: Lowering, variable: SyntaxNode, written: Expr | undefined): Expr {
  const initial = valueIn(cx, afterEquals(variable), written && (() => written))
  return written ?? initial
}

function loop(cx: Lowering, node: SyntaxNode): void {
  const head = node.child("for_loop_parts")
  const keyword = head?.token("in")
  if (head && keyword) {
    const variable = head.children.filter(({ start }) => start < keyword.start)
    const element = elementOf(valueIn(cx, head.children.slice(variable.length)))
    cx.bind(head.field("name"), typeIn(cx, variable) ?? element)
    match(cx, variable.find(isPattern), element, true)
  } else cx.visit(head)
  cx.flow.maybe(() =>
    operandsIn(
      cx,
      node.children.filter((part) => part !== head),
    ),
  )
}

function handler(cx: Lowering, parts: SyntaxNode[]): void {
  const type = typeIn(cx, parts) ?? UNKNOWN
  const [error, trace] = parts.find((part) => part.type === "catch_clause")?.child("catch_parameters")?.children ?? []
  cx.bind(error, type)
  cx.bind(trace, UNKNOWN)
  cx.visit(parts.at(-1))
}

function matchAndWalk(cx: Lowering, nodes: SyntaxNode[], subject: Expr): Expr {
  for (const pattern of nodes.filter(isPattern)) match(cx, pattern, subject, false)
  return valueIn(
    cx,
    nodes.filter((node) => !isPattern(node)),
  )
}

/** Binds a pattern's variables. Where it `declares`, a bare name is one, and elsewhere it is a constant. */
function match(cx: Lowering, pattern: SyntaxNode | undefined, value: Expr, declares: boolean): void {
  if (!pattern) return
  const name = pattern.child("identifier")
  if (pattern.type === "constant_pattern" && !(declares && name)) {
    valueIn(cx, pattern.children)
    return
  }
  const type = typeIn(cx, pattern.children) ?? value
  if (pattern.type === "variable_pattern" || pattern.type === "constant_pattern") {
    cx.bind(name, type)
    return
  }
  let key: SyntaxNode | undefined
  let position = 0
  for (const part of pattern.children.filter((child) => !isTypePart(child))) {
    if (part.type === "identifier") key = part
    else if (!isPattern(part)) cx.visit(part)
    else {
      match(cx, part, partOf(cx, pattern, type, key ?? part.child("identifier"), position++), declares)
      key = undefined
    }
  }
}

function partOf(cx: Lowering, pattern: SyntaxNode, whole: Expr, key: SyntaxNode | undefined, position: number): Expr {
  switch (pattern.type) {
    case "object_pattern":
      return key ? cx.mention(key, member(whole, key.text), "read", pattern) : UNKNOWN
    case "record_pattern":
      return pattern.hasToken(":") ? UNKNOWN : member(whole, Op.item(position))
    case "list_pattern":
      return elementOf(whole)
    case "map_pattern":
      return member(whole, Op.index)
    default:
      return whole
  }
}
