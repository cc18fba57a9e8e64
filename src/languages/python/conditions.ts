import { type Expr, instance, NOTHING, UNKNOWN, union } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { type Exit, memberSlot, negated, plainTest, type Slot, type Test, testOf } from "../legacy-flow"
import { discriminated, excluded, narrowed, predicated } from "../narrowing"
import { type Context, dottedName, stringValue } from "./context"
import { literalType, typeOf } from "./types"

/** Walks a condition, and says what it reveals. */
export function test(cx: Context, node: SyntaxNode | undefined): Test {
  switch (node?.type) {
    case "parenthesized_expression":
      return test(cx, node.children[0])
    case "not_operator":
      return negated(test(cx, node.children[0]))
    case "boolean_operator": {
      const [left, right] = [test(cx, node.field("left")), () => test(cx, node.field("right"))]
      return node.hasToken("and") ? cx.flow.both(left, right) : cx.flow.either(left, right)
    }
    case "comparison_operator":
      return comparison(cx, node)
    case "call":
      return guard(cx, node)
    default:
      return plainTest(cx.visit(node))
  }
}

/** The variable, or the attribute of one, that an expression reads. */
export function slotOf(cx: Context, node: SyntaxNode | undefined, create = false): Slot | undefined {
  if (node?.type === "identifier") return cx.flow.find(node.text)
  if (node?.type === "named_expression") return slotOf(cx, node.field("name"))
  const holder = node?.type === "attribute" ? slotOf(cx, node.field("object"), create) : undefined
  if (!holder || !(create || holder.members)) return undefined
  const name = node!.field("attribute")?.text ?? ""
  return create ? memberSlot(holder, name) : holder.members?.get(name)
}

/** Walks an `if` or `elif` and the clauses after it. */
export function ifChain(
  cx: Context,
  clauses: SyntaxNode[],
  walk: (block: SyntaxNode | undefined) => Exit,
  at = 0,
): Exit {
  const clause = clauses[at]
  if (!clause || clause.type === "else_clause") return walk(clause?.field("body"))
  return cx.flow.fork(
    test(cx, clause.field("condition")),
    () => walk(clause.field("consequence")),
    () => ifChain(cx, clauses, walk, at + 1),
  )
}

export function typeTest(cx: Context, subject: SyntaxNode | undefined, value: Expr, type: Expr): Test {
  // `self` must stay recognisable, as the holder of the fields that are assigned to it.
  const slot = value.k === "self" || value.k === "decl" ? undefined : slotOf(cx, subject, true)
  return testOf(slot, narrowed(value, type), excluded(value, type))
}

function guard(cx: Context, node: SyntaxNode): Test {
  const [subject, classes] = node.field("arguments")?.children ?? []
  const name = cx.standardName(dottedName(node.field("function")))
  if (name === "isinstance" && classes) return typeTest(cx, subject, cx.visit(subject), instancesOf(cx, classes))
  const result = cx.visit(node)
  const argument = result.k === "call" && result.of.k !== "unknown" ? result.items[0] : undefined
  return argument ? { ...typeTest(cx, subject, argument, predicated(result, 0)), value: result } : plainTest(result)
}

function instancesOf(cx: Context, classes: SyntaxNode): Expr {
  if (classes.type === "tuple") return union(classes.children.map((each) => instancesOf(cx, each)))
  const isWritten = classes.type === "binary_operator" || (dottedName(classes) && !slotOf(cx, classes))
  return isWritten ? typeOf(cx, classes) : instance(cx.visit(classes))
}

function comparison(cx: Context, node: SyntaxNode): Test {
  const [left, right] = node.children
  const [, operand] = node.children.map((child) => cx.visit(child))
  const operator = node.children.length === 2 ? node.tokens[0]?.type : undefined
  if (!left || !right || !operator || !["==", "!=", "is", "is not"].includes(operator)) return plainTest(UNKNOWN)
  const equal = equality(cx, left, right, operand!)
  return operator === "==" || operator === "is" ? equal : negated(equal)
}

function equality(cx: Context, left: SyntaxNode, right: SyntaxNode, operand: Expr): Test {
  const isTypeCall = left.type === "call" && dottedName(left.field("function")) === "type"
  const tag = left.type === "attribute" ? stringValue(right) : undefined
  const slot = slotOf(cx, isTypeCall ? left.field("arguments")?.children[0] : tag ? left.field("object") : left)
  const value = slot?.value
  if (!value || value.k === "self") return plainTest(UNKNOWN)
  if (isTypeCall) return testOf(slot, narrowed(value, instance(operand)), value)
  if (right.type === "none") return testOf(slot, NOTHING, value)
  if (!tag || value === UNKNOWN) return plainTest(UNKNOWN)
  const where = (equal: boolean): Expr =>
    discriminated(value, left.field("attribute")?.text ?? "", literalType(tag), equal)
  return testOf(slot, where(true), where(false))
}
