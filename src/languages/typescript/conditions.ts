import { builtin, type Expr, instance, literalType, member, NOTHING, Op, UNKNOWN } from "../../ir/expr"
import { written } from "../../lower/assignments"
import { cases, logical, negation, sameTest, tagTest, typeTest } from "../../lower/branches"
import { negated, plainTest, type Test, testOf } from "../../lower/flow"
import type { Operand } from "../../lower/lowering"
import type { ConditionHandler, Expectation, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { type WalkedCall, walkCall } from "./calls"
import { statements } from "./declarations"
import { keyOf } from "./nodes"
import { ASSERTS } from "./types"
import type { ScriptWalk } from "./walk"

export const CONDITIONS: Table<ConditionHandler<ScriptWalk>> = {
  parenthesized_expression: sameTest,
  binary_expression: binary,
  unary_expression(cx, node) {
    if (node.hasToken("!")) return negation(cx, node, undefined)
    const operand = node.field("argument")
    if (operand && node.hasToken("delete")) written(cx, operand)
    else cx.visit(operand)
    return plainTest(node.hasToken("void") ? NOTHING : UNKNOWN)
  },
  call_expression(cx, node) {
    const walked = walkCall(cx, node)
    return guard(walked, walked.value)
  },
}

/** A call as a statement may be an assertion, by an `asserts` signature. */
export function callStatement(cx: ScriptWalk, node: SyntaxNode): void {
  const walked = walkCall(cx, node)
  const mayAssert = walked.callee?.occurrence && /^(assert|ensure|invariant)/i.test(walked.callee.at.text)
  if (mayAssert) cx.flow.narrow(guard(walked, member(walked.value, ASSERTS)).yes)
}

export function switchStatement(cx: ScriptWalk, node: SyntaxNode): void {
  const subject = cx.operandIn(node, "value")
  const clauses = node.field("body")?.children ?? []
  const arms: { reached: Test; body: SyntaxNode[] }[] = []
  let labels: Test | undefined
  for (const clause of clauses) {
    const label = clause.field("value")
    const matches = (): Test => (label ? equality(cx, subject, label) : plainTest(UNKNOWN))
    const reached = labels ? cx.flow.either(labels, matches) : matches()
    const body = clause.fields("body")
    labels = body.length === 0 ? reached : undefined
    if (body.length > 0) arms.push({ reached, body })
  }
  const isExhaustive = labels === undefined && clauses.some(({ type }) => type === "switch_default")
  cx.block(() =>
    cases(cx, arms, isExhaustive, ({ reached, body }) => {
      cx.flow.narrow(reached.yes)
      statements(cx, body)
      return UNKNOWN
    }),
  )
}

function binary(cx: ScriptWalk, node: SyntaxNode, expected: Expectation | undefined): Test {
  const operator = node.field("operator")?.type ?? ""
  if (operator === "&&" || operator === "||" || operator === "??") return logical(cx, node, operator === "&&", expected)
  const left = node.field("left")
  const right = node.field("right")
  if (!left || !right) return plainTest(cx.visitAll(node.children))
  if (/^[=!]==?$/.test(operator)) {
    const equal = left.hasToken("typeof") ? typeofTest(cx, left, right) : equality(cx, cx.operand(left), right)
    return operator.startsWith("=") ? equal : negated(equal)
  }
  const subject = cx.operand(left)
  const operand = cx.visit(right)
  if (operator === "instanceof") return typeTest(subject, instance(operand))
  return plainTest(operator === "+" && subject.value.k === "builtin" ? subject.value : UNKNOWN)
}

function typeofTest(cx: ScriptWalk, left: SyntaxNode, right: SyntaxNode): Test {
  const { slot, value } = cx.operandIn(left, "argument")
  cx.visit(right)
  const primitive = stringValue(right)
  if (primitive !== "string") return plainTest(UNKNOWN)
  return testOf(slot?.value ? slot : undefined, builtin(primitive), value)
}

/** Walks `right`, and tells what its being equal to `subject` reveals. */
function equality(cx: ScriptWalk, subject: Operand, right: SyntaxNode): Test {
  const operand = cx.visit(right)
  if (right.type === "string") return tagTest(subject, literalType(keyOf(right)))
  return right.type === "member_expression" || right.type === "identifier"
    ? tagTest(subject, operand)
    : plainTest(UNKNOWN)
}

/** A call may be to a type predicate, on its first argument or, without one, on its receiver. */
function guard({ value, callee, args }: WalkedCall, verdict: Expr): Test {
  const subject = args?.[0] ? args[0].operand : callee?.holder
  return subject ? typeTest(subject, member(verdict, Op.vouched(args?.[0] ? 0 : -1)), value) : plainTest(value)
}
