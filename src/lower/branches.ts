// Blocks, conditions, loops and the ways out of them.
import { type Expr, elementOf, NOTHING, refined, UNKNOWN, union } from "../ir/expr"
import type { SyntaxNode } from "../syntax/node"
import type { Construct } from "./expressions"
import { negated, plainTest, type Test, testOf } from "./flow"
import { memberSlot, type Slot } from "./locals"
import type { Lowering, Operand } from "./lowering"
import type { Binder, ConditionHandler, Expectation, Handler } from "./meaning"
import { type Part, partOf } from "./parts"

export type Condition = ConditionHandler<Lowering>

/** Its children run in turn, and it has no value. */
export const inTurn: Construct = (cx, node) => void cx.visitAll(node.children)

/** Its children run in turn, and its value is that of the last. */
export const sequence: Construct = (cx, node, expected) => {
  cx.visitAll(node.children.slice(0, -1))
  return cx.visit(node.children.at(-1), expected)
}

/** The locals that it binds end with it. */
export const scoped =
  <C extends Lowering = Lowering>(inner: Handler<C> = inTurn): Handler<C> =>
  (cx, node, expected) =>
    cx.block(() => inner(cx, node, expected))

/** `throw`, or with "jumps", `break` and `continue`. A label after those is no symbol. */
export const leaving =
  (exit: "returns" | "jumps"): Construct =>
  (cx, node) => {
    for (const child of node.children) {
      if (exit === "jumps" && child.children.length === 0) cx.facts.markLocal(child)
      else cx.visit(child)
    }
    cx.flow.exit = exit
    return NOTHING
  }

/** An `if`, as a statement or an expression. */
export const conditional =
  (parts: { condition: Part; yes: Part; no: Part }): Construct =>
  (cx, node, expected) =>
    fork(cx, cx.test(partOf(node, parts.condition)), partOf(node, parts.yes), partOf(node, parts.no), expected)

/** Walks the two arms of a test, either of which may be missing, and returns what they come to. */
export function fork(
  cx: Lowering,
  test: Test,
  yes: SyntaxNode | undefined,
  no: SyntaxNode | undefined,
  expected?: Expectation,
): Expr {
  const values: Expr[] = []
  const arm = (node: SyntaxNode | undefined) => () => values.push(node ? cx.visit(node, expected) : NOTHING)
  cx.flow.fork(test, arm(yes), arm(no))
  return union(values)
}

/** Walks clauses such as `if … elif … else`, which stand side by side. One without a condition is the `else`. */
export function ifChain(
  cx: Lowering,
  clauses: SyntaxNode[],
  bodyOf: (clause: SyntaxNode) => SyntaxNode | undefined,
  at = 0,
): void {
  const clause = clauses[at]
  const condition = clause?.field("condition")
  const walkBody = (): Expr => cx.visit(clause && bodyOf(clause))
  if (condition) cx.flow.fork(cx.test(condition), walkBody, () => ifChain(cx, clauses, bodyOf, at + 1))
  else walkBody()
}

/** Walks the arms of a `switch` or `match`, and returns what they come to. Unless it `isExhaustive`, none may run. */
export function cases<T>(cx: Lowering, arms: T[], isExhaustive: boolean, walk: (arm: T) => Expr): Expr {
  const values: Expr[] = []
  const walks = arms.map((arm) => (): void => {
    values.push(walk(arm))
    // `break` only ends the arm.
    if (cx.flow.exit === "jumps") cx.flow.exit = "falls"
  })
  cx.flow.alternatives(isExhaustive ? walks : [...walks, () => UNKNOWN])
  return union(values)
}

/** `while`, or a `for` in three parts. */
export const whileLoop =
  (parts: { start?: Part; condition: Part; body: Part; step?: Part }): Construct =>
  (cx, node) => {
    cx.visit(partOf(node, parts.start))
    const { yes } = cx.test(partOf(node, parts.condition))
    cx.flow.assuming(yes, () => cx.visitAll([partOf(node, parts.body), partOf(node, parts.step)]))
  }

/** `for pattern in items` */
export const forEach =
  (parts: { pattern: Part; items: Part; body: Part }): Construct =>
  (cx, node) => {
    const element = elementOf(cx.visit(partOf(node, parts.items)))
    cx.block(() => iterate(cx, partOf(node, parts.pattern), element, partOf(node, parts.body)))
  }

export function iterate(
  cx: Lowering,
  pattern: SyntaxNode | undefined,
  element: Expr,
  body: SyntaxNode | undefined,
  bind?: Binder,
): void {
  cx.destructure(pattern, element, bind)
  cx.flow.maybe(() => cx.visit(body))
}

/** `try`, with the types of the children that handle errors, and of the one that always runs. */
export const attempt =
  (types: { handlers: string[]; atLast: string }): Construct =>
  (cx, node, expected) => {
    const handlers = node.childrenOf(...types.handlers)
    const atLast = node.child(types.atLast)
    const body = node.children.filter((child) => child !== atLast && !handlers.includes(child))
    const values: Expr[] = []
    cx.flow.attempt(
      () => values.push(cx.values(body, expected).at(-1) ?? UNKNOWN),
      handlers.map((handler) => () => values.push(cx.visit(handler, expected))),
      atLast && (() => cx.visit(atLast)),
    )
    return union(values)
  }

/** A condition in brackets. */
export const sameTest: Condition = (cx, node, expected) => {
  cx.visitAll(node.children.slice(0, -1))
  return cx.test(node.children.at(-1), expected)
}

export const negation: Condition = (cx, node) => negated(cx.test(node.children.at(-1)))

/** A prefix operator, of which only `!` tells anything. */
export const unaryTest: Condition = (cx, node) => {
  if (node.hasToken("!")) return negation(cx, node, undefined)
  cx.visitAll(node.children)
  return plainTest(UNKNOWN)
}

/** `left && right` or, without `both`, `left || right`. */
export function logical(cx: Lowering, node: SyntaxNode, both: boolean, expected?: Expectation): Test {
  const left = cx.test(node.field("left"), both ? undefined : expected)
  const walkRight = (): Test => cx.test(node.field("right"), expected)
  return both ? cx.flow.both(left, walkRight) : cx.flow.either(left, walkRight)
}

/** The local, or the member of one, that an operand reads, so that a test can narrow it. */
export function slotOf(operand: Operand | undefined): Slot | undefined {
  if (!operand?.holder || operand.slot) return operand?.slot
  const holder = slotOf(operand.holder)
  return holder && memberSlot(holder, operand.at.text)
}

/** What it reveals that `subject` is, or is not, a `type`. */
export function typeTest(subject: Operand, type: Expr, value: Expr = UNKNOWN): Test {
  const held = subject.value
  // The receiver must stay recognisable, as the holder of the fields that are assigned to it.
  const slot = held.k === "self" || held.k === "decl" ? undefined : slotOf(subject)
  return testOf(slot, refined("is", held, type), refined("isNot", held, type), value)
}

/** What it reveals that the member which `subject` reads equals `tag`. */
export function tagTest({ holder, at }: Operand, tag: Expr): Test {
  const of = holder?.value ?? UNKNOWN
  const slot = of === UNKNOWN || of.k === "self" ? undefined : holder?.slot
  const where = (equal: boolean): Expr => ({ k: "tagged", of, key: at.text, tag, equal })
  return testOf(slot, where(true), where(false))
}
