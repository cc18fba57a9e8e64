import { type Expr, instance, literalType, member, NOTHING, Op, refined, UNKNOWN, union } from "../../ir/expr"
import { logical, negation, sameTest, tagTest, typeTest } from "../../lower/branches"
import { negated, plainTest, type Test, testOf } from "../../lower/flow"
import type { ConditionHandler, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { walkCall } from "./calls"
import { typeOf } from "./types"
import { dottedName, type PythonWalk } from "./walk"

const EQUALITIES = new Map([
  ["==", true],
  ["is", true],
  ["!=", false],
  ["is not", false],
])

export const CONDITIONS: Table<ConditionHandler<PythonWalk>> = {
  parenthesized_expression: sameTest,
  not_operator: negation,
  boolean_operator: (cx, node, expected) => logical(cx, node, node.hasToken("and"), expected),
  comparison_operator: comparison,
  call: guard,
}

function guard(cx: PythonWalk, node: SyntaxNode): Test {
  const target = node.field("function")
  const [subject, classes] = node.field("arguments")?.children ?? []
  if (target && subject && classes && cx.standardName(dottedName(target)) === "isinstance") {
    cx.visit(target)
    return typeTest(cx.operand(subject), instancesOf(cx, classes))
  }
  const { value, args } = walkCall(cx, node)
  const operand = value.k === "call" && value.of !== UNKNOWN ? args[0]?.operand : undefined
  return operand ? typeTest(operand, member(value, Op.vouched(0)), value) : plainTest(value)
}

function instancesOf(cx: PythonWalk, classes: SyntaxNode): Expr {
  if (classes.type === "tuple") return union(classes.children.map((each) => instancesOf(cx, each)))
  const [head = ""] = dottedName(classes).split(".", 1)
  const isWritten = classes.type === "binary_operator" || (head !== "" && !cx.locals.find(head))
  return isWritten ? typeOf(cx, classes) : instance(cx.visit(classes))
}

function comparison(cx: PythonWalk, node: SyntaxNode): Test {
  const [left, right, more] = node.children
  const isEqual = EQUALITIES.get(node.tokens[0]?.type ?? "")
  if (!left || !right || more || isEqual === undefined) {
    cx.visitAll(node.children)
    return plainTest(UNKNOWN)
  }
  const equal = equality(cx, left, right)
  return isEqual ? equal : negated(equal)
}

function equality(cx: PythonWalk, left: SyntaxNode, right: SyntaxNode): Test {
  const isTypeCall = left.type === "call" && dottedName(left.field("function")) === "type"
  const subject = isTypeCall ? walkCall(cx, left).args[0]?.operand : cx.operand(left)
  const operand = cx.visit(right)
  const tag = stringValue(right)
  if (subject && tag) return tagTest(subject, literalType(tag))
  if (!subject?.slot?.value || subject.value.k === "self") return plainTest(UNKNOWN)
  const { slot, value } = subject
  if (isTypeCall) return testOf(slot, refined("is", value, instance(operand)), value)
  return right.type === "none" ? testOf(slot, NOTHING, value) : plainTest(UNKNOWN)
}
