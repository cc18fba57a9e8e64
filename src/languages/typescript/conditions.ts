import { builtin, type Expr, instance, member, UNKNOWN } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { type Exit, memberSlot, negated, plainTest, type Slot, type Test, testOf } from "../legacy-flow"
import { discriminated, excluded, narrowed, predicated } from "../narrowing"
import type { Expectation } from "../walk"
import { type Context, unquoted, unwrapped } from "./context"
import { literalType } from "./types"

const EXITS = new Map<string, Exit>([
  ["return_statement", "returns"],
  ["throw_statement", "returns"],
  ["break_statement", "jumps"],
  ["continue_statement", "jumps"],
])

/** Walks a condition, and says what it reveals. */
export function test(cx: Context, written: SyntaxNode | undefined, expectation?: Expectation): Test {
  if (!written) return plainTest(UNKNOWN)
  const node = written.type === "parenthesized_expression" ? (written.children[0] ?? written) : written
  if (node.type === "binary_expression") return binary(cx, node, expectation)
  if (node.type === "unary_expression" && node.hasToken("!")) return negated(test(cx, node.field("argument")))
  const value = cx.visit(node, expectation)
  return node.type === "call_expression" ? guard(cx, node, value, value) : plainTest(value)
}

/** The variable, or the member of one, that an expression reads. */
export function slotOf(cx: Context, written: SyntaxNode | undefined, create = false): Slot | undefined {
  const node = written && unwrapped(written)
  if (node?.type === "identifier" || node?.type === "this") return cx.flow.find(node.text)
  const holder = node?.type === "member_expression" ? slotOf(cx, node.field("object"), create) : undefined
  if (!holder || !(create || holder.members)) return undefined
  const name = node!.field("property")?.text ?? ""
  return create ? memberSlot(holder, name) : holder.members?.get(name)
}

/** A call as a statement may be an assertion: of a condition, or by an `asserts` signature. */
export function assertion(cx: Context, node: SyntaxNode): void {
  const callee = node.field("function")
  const name = (callee?.field("property") ?? callee)?.text ?? ""
  const result = cx.visit(node)
  if (/^(assert|ensure|invariant)/i.test(name)) cx.flow.narrow(guard(cx, node, member(result, "#asserts"), result).yes)
}

export function ifStatement(cx: Context, node: SyntaxNode): Exit {
  const otherwise = node.field("alternative")?.children[0]
  return cx.flow.fork(
    test(cx, node.field("condition")),
    () => branch(cx, node.field("consequence")),
    () => branch(cx, otherwise),
  )
}

export function switchStatement(cx: Context, node: SyntaxNode, walk: (statements: SyntaxNode[]) => void): void {
  const subject = node.field("value")?.children[0]
  cx.visit(subject)
  const arms: (() => Exit)[] = []
  let labels: Test | undefined
  for (const clause of node.field("body")?.children ?? []) {
    const label = clause.field("value")
    const matches = (): Test => (label && subject ? comparison(cx, subject, label) : plainTest(UNKNOWN))
    const reached = labels ? cx.flow.either(labels, matches) : matches()
    const body = clause.fields("body")
    labels = body.length === 0 ? reached : undefined
    if (body.length === 0) continue
    arms.push(() => {
      cx.flow.narrow(reached.yes)
      walk(body)
      return "falls"
    })
  }
  cx.block(() => cx.flow.alternatives([...arms, () => "falls"]))
}

function branch(cx: Context, node: SyntaxNode | undefined): Exit {
  if (node?.type === "if_statement") return ifStatement(cx, node)
  cx.block(() => cx.visit(node))
  const last = node?.type === "statement_block" ? node.children.at(-1) : node
  return EXITS.get(last?.type ?? "") ?? "falls"
}

function binary(cx: Context, node: SyntaxNode, expectation: Expectation | undefined): Test {
  const [left, right] = [node.field("left"), node.field("right")]
  const operator = node.field("operator")?.type ?? ""
  if (operator === "&&") return cx.flow.both(test(cx, left), () => test(cx, right, expectation))
  if (operator === "||" || operator === "??") return cx.flow.either(test(cx, left), () => test(cx, right, expectation))
  const value = cx.visit(left)
  if (left && right && /^[=!]==?$/.test(operator)) {
    const equal = comparison(cx, left, right)
    return operator[0] === "=" ? equal : negated(equal)
  }
  const operand = cx.visit(right)
  if (operator === "instanceof") return typeTest(cx, left, value, instance(operand))
  return plainTest(operator === "+" && value.k === "builtin" ? value : UNKNOWN)
}

/** Walks `right`, and tells what its being equal to `left` reveals. */
function comparison(cx: Context, left: SyntaxNode, right: SyntaxNode): Test {
  const operand = cx.visit(right)
  if (right.type === "string" && left.hasToken("typeof")) {
    const slot = unquoted(right) === "string" ? slotOf(cx, left.field("argument")) : undefined
    return slot?.value ? testOf(slot, builtin("string"), slot.value) : plainTest(UNKNOWN)
  }
  const isTag = left.type === "member_expression" && (right.type === "string" || right.type === "member_expression")
  const slot = isTag ? slotOf(cx, left.field("object")) : undefined
  if (!slot?.value || slot.value === UNKNOWN || slot.value.k === "self") return plainTest(UNKNOWN)
  const tag = right.type === "string" ? literalType(unquoted(right)) : operand
  const key = left.field("property")?.text ?? ""
  return testOf(slot, discriminated(slot.value, key, tag, true), discriminated(slot.value, key, tag, false))
}

/** A call may be to a type predicate, on its first argument or, without one, on its receiver. */
function guard(cx: Context, node: SyntaxNode, verdict: Expr, result: Expr): Test {
  const argument = node.field("arguments")?.children[0]
  const callee = result.k === "call" ? result.of : undefined
  const subject = result.k === "call" && argument ? result.items[0] : callee?.k === "member" ? callee.of : undefined
  if (!subject) return plainTest(result)
  const written = argument ?? node.field("function")?.field("object")
  return { ...typeTest(cx, written, subject, predicated(verdict, argument ? 0 : -1)), value: result }
}

function typeTest(cx: Context, subject: SyntaxNode | undefined, value: Expr, type: Expr): Test {
  // `this` must stay recognisable, as the holder of the fields that are assigned to it.
  const slot = value.k === "self" || value.k === "decl" ? undefined : slotOf(cx, subject, true)
  return testOf(slot, narrowed(value, type), excluded(value, type))
}
