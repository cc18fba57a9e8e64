import { builtin, type Expr, elementOf, functionOf, member, NOTHING, Op, superOf, UNKNOWN, union } from "../../ir/expr"
import { OccurrenceFlag } from "../../ir/occurrence"
import { assignment } from "../../lower/assignments"
import { conditional, scoped, sequence } from "../../lower/branches"
import { namedCallee } from "../../lower/calls"
import { literal, sameAs, tupleOf } from "../../lower/expressions"
import { anonymousFunction, returning } from "../../lower/functions"
import type { Expectation, Header, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { callExpression, callWith } from "./calls"
import { pathOf } from "./imports"
import type { ScalaHandler, ScalaWalk } from "./walk"

export const EXPRESSIONS: Table<ScalaHandler> = {
  identifier(cx, node) {
    if (node.text === "this") return cx.self
    if (node.text === "super") return superOf(cx.self)
    const slot = cx.locals.find(node.text)
    return slot && !slot.symbol ? cx.use(node) : named(cx, node, cx.sendOf(node.text), node)
  },
  wildcard: (cx) => cx.placeholder,
  "field_expression stable_identifier"(cx, node) {
    const [holder, name] = node.children
    const receiver = pathOf(cx, holder)
    return name && named(cx, name, cx.sendOf(name.text, receiver), node)
  },
  call_expression: callExpression,
  generic_function(cx, node) {
    const [type] = node.field("type_arguments")?.children.map(cx.type) ?? []
    const target = node.field("function")
    const value = cx.visit(target)
    const givesType = /^(asInstanceOf|summon|implicitly)$/.test((target?.field("field") ?? target)?.text ?? "")
    return givesType ? type : value
  },
  infix_expression(cx, node) {
    const operator = node.field("operator")
    const right = node.field("right")
    const left = cx.visit(node.field("left"))
    if (!operator || !right) return UNKNOWN
    // An operator that ends in a colon is a method of its right operand.
    if (operator.text.endsWith(":")) return cx.visit(right)
    const args = right.type === "tuple_expression" ? right.children : [right]
    const callee = namedCallee(cx, operator, cx.sendOf(operator.text, left, args.length), true)
    if (callee.occurrence && operator.type !== "identifier") callee.occurrence.flags |= OccurrenceFlag.tentative
    return callWith(cx, callee, args)
  },
  assignment_expression: assignment({ target: "left", value: "right" }),
  "block indented_block": (cx, node, expected) => cx.inFunction(() => sequence(cx, node, expected), "block"),
  parenthesized_expression: sameAs(0),
  ascription_expression: sequence,
  tuple_expression: tupleOf,
  if_expression: conditional({ condition: "condition", yes: "consequence", no: "alternative" }),
  "lambda_expression colon_argument": lambda,
  match_expression: (cx, node, expected) => arms(cx, node.field("body"), cx.visit(node.field("value")), expected),
  "case_block indented_cases": (cx, node, expected) =>
    functionOf([UNKNOWN], arms(cx, node, member(expected?.() ?? UNKNOWN, Op.param(0)))),
  case_clause: (cx, node) => arm(cx, node, UNKNOWN),
  try_expression: sameAs("body"),
  for_expression: scoped(comprehension),
  return_expression: returning(),
  throw_expression: literal(NOTHING),
  null_literal: literal(NOTHING),
  "string interpolated_string_expression": literal(builtin("String")),
  integer_literal: (_cx, node) => builtin(/l$/i.test(node.text) ? "Long" : "Int"),
  boolean_literal: literal(builtin("Boolean")),
}

/** A name without arguments, which runs a method that takes none. */
function named(cx: ScalaWalk, name: SyntaxNode, meaning: Expr, whole: SyntaxNode): Expr {
  const { occurrence } = cx.offered(whole, cx.mention(name, meaning, "read", whole))
  if (occurrence) occurrence.flags |= OccurrenceFlag.runs
  return meaning
}

function lambda(cx: ScalaWalk, node: SyntaxNode, expected: Expectation | undefined): Expr {
  const list = node.field("parameters") ?? node.field("lambda_start")
  const body = node.children.at(-1)
  if (!list) return cx.visit(body, expected)
  const header = (): Header => ({
    parameters: (list.type === "bindings" ? list.children : [list]).map((binding) => ({
      pattern: binding.field("name") ?? binding,
      type: cx.annotation(binding.field("type")),
    })),
    prologue: () => void cx.visitAll(node.children.slice(0, -1).filter(({ start }) => start >= list.end)),
    body,
  })
  return anonymousFunction(cx, node, { expected, header })
}

function arms(cx: ScalaWalk, block: SyntaxNode | undefined, subject: Expr, expected?: Expectation): Expr {
  return union(block?.children.map((clause) => arm(cx, clause, subject, expected)) ?? [])
}

function arm(cx: ScalaWalk, clause: SyntaxNode, subject: Expr, expected?: Expectation): Expr {
  const pattern = clause.field("pattern")
  const walk = (): Expr => {
    cx.destructure(pattern, subject)
    return (
      cx
        .values(
          clause.children.filter((part) => part !== pattern),
          expected,
        )
        .at(-1) ?? UNKNOWN
    )
  }
  return cx.flow.maybe(() => cx.inFunction(walk, "block"))
}

function comprehension(cx: ScalaWalk, node: SyntaxNode): Expr {
  for (const enumerator of node.child("enumerators")?.children ?? []) {
    const [pattern, source, ...guards] = enumerator.children
    const value = cx.visit(source ?? pattern)
    if (source) cx.destructure(pattern, enumerator.hasToken("<-") ? elementOf(value) : value)
    cx.visitAll(guards)
  }
  const yielded = cx.flow.maybe(() => cx.visit(node.field("body")))
  return node.hasToken("yield") ? builtin("Iterable", yielded) : UNKNOWN
}
