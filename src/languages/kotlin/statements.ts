import { type Expr, elementOf, instance, NOTHING, Op, UNKNOWN } from "../../ir/expr"
import { assignment, written } from "../../lower/assignments"
import {
  attempt,
  cases,
  conditional,
  iterate,
  logical,
  negation,
  sameTest,
  scoped,
  sequence,
  slotOf,
} from "../../lower/branches"
import { negated, plainTest, type Test, testOf } from "../../lower/flow"
import type { Operand } from "../../lower/lowering"
import type { ConditionHandler, PatternHandler, Table } from "../../lower/meaning"
import { boundName } from "../../lower/patterns"
import type { SyntaxNode } from "../../syntax/node"
import { callTo } from "./calls"
import { typeIn } from "./types"
import type { KotlinHandler, KotlinWalk } from "./walk"

export const STATEMENTS: Table<KotlinHandler> = {
  block: scoped(sequence),
  if_expression: conditional({ condition: 0, yes: 1, no: 2 }),
  when_expression: scoped(whenExpression),
  try_expression: attempt({ handlers: ["catch_block"], atLast: "finally_block" }),
  catch_block: scoped((cx, node) => {
    cx.bind(node.child("identifier"), cx.type(typeIn(node)))
    return cx.visit(node.child("block"))
  }),
  for_statement: scoped((cx, { children }) => {
    const [variable, items, body] = children.slice(
      children.findIndex(({ type }) => type.endsWith("variable_declaration")),
    )
    iterate(cx, variable, elementOf(cx.visit(items)), body)
  }),
  assignment: assignment({ target: 0, value: 1 }),
  "return_expression throw_expression"(cx, node) {
    cx.values(node.fields(""), cx.frame.expected)
    cx.flow.exit = "returns"
    return NOTHING
  },
}

export const PATTERNS: Table<PatternHandler<KotlinWalk>> = {
  identifier: boundName,
  variable_declaration: (cx, node, value, bind) =>
    cx.destructure(node.child("identifier"), cx.annotation(typeIn(node)) ?? value, bind),
  multi_variable_declaration(cx, node, value, bind) {
    for (const [position, part] of node.children.entries())
      cx.destructure(part, cx.sendOf(Op.item(position), value), bind)
  },
}

export const CONDITIONS: Table<ConditionHandler<KotlinWalk>> = {
  parenthesized_expression: sameTest,
  is_expression(cx, node) {
    const [subject] = node.children
    const isType = subject ? smartCast(cx, cx.operand(subject), cx.type(typeIn(node))) : plainTest(UNKNOWN)
    return node.hasToken("is") ? isType : negated(isType)
  },
  unary_expression(cx, node) {
    const [operand] = node.children
    if (node.hasToken("!")) return negation(cx, node, undefined)
    const isStep = node.hasToken("++") || node.hasToken("--")
    return plainTest(operand && isStep ? written(cx, operand).value : cx.visitAll(node.children))
  },
  binary_expression(cx, node, expected) {
    const left = node.field("left")
    const right = node.field("right")
    // The grammar reads `make<T>(x)` as two comparisons.
    if (
      node.hasToken(">") &&
      left?.hasToken("<") &&
      right?.type === "parenthesized_expression" &&
      left.end === right.start - 1
    ) {
      return plainTest(
        callTo(cx, left.field("left"), right.children, undefined, [instance(cx.visit(left.field("right")))]),
      )
    }
    if (node.hasToken("?:")) return logical(cx, node, false, expected)
    if (node.hasToken("&&") || node.hasToken("||")) return { ...logical(cx, node, node.hasToken("&&")), value: UNKNOWN }
    cx.visitAll(node.children)
    return plainTest(UNKNOWN)
  },
}

/** A property that is tested by its bare name is a local from there on. */
function smartCast(cx: KotlinWalk, subject: Operand, type: Expr): Test {
  const { value, whole, occurrence } = subject
  const isBareProperty = whole.type === "identifier" && !subject.slot
  const slot = isBareProperty
    ? Object.assign(cx.locals.bind(whole.text, value), { symbol: occurrence?.target })
    : slotOf(subject)
  return testOf(slot, type, value)
}

function whenExpression(cx: KotlinWalk, node: SyntaxNode): Expr {
  const head = node.child("when_subject")
  const variable = head?.child("variable_declaration")
  const value = head?.children.at(-1)
  let subject = value && cx.operand(value)
  cx.destructure(variable, subject?.value ?? UNKNOWN)
  const name = variable?.child("identifier")
  if (name) subject = cx.operand(name)
  const testOfCase = (condition: SyntaxNode): Test => {
    if (condition.type !== "type_test" || !subject) return cx.test(condition)
    const isType = smartCast(cx, subject, cx.type(typeIn(condition)))
    return condition.hasToken("is") ? isType : negated(isType)
  }
  const walk = (entry: SyntaxNode): Expr => {
    // A guard reads as a further condition, but one that holds as well.
    const conditions = entry.fields("condition")
    const isGuarded = entry.tokens.some(({ type, text }) => type === "," && text !== ",")
    for (const condition of conditions) {
      const { yes } = testOfCase(condition)
      if (isGuarded || conditions.length === 1) cx.flow.narrow(yes)
    }
    return cx.visitAll(entry.fields(""))
  }
  return cases(cx, node.childrenOf("when_entry"), false, (entry) => cx.block(() => walk(entry)))
}
