import { type Expr, elementOf, member, Op, UNKNOWN } from "../../ir/expr"
import { assignment } from "../../lower/assignments"
import { scoped } from "../../lower/branches"
import type { Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { isType, typeIn } from "./types"
import { contextual, type SwiftHandler, type SwiftWalk } from "./walk"

export const STATEMENTS: Table<SwiftHandler> = {
  // A lone expression is an implicit `return`.
  statements: (cx, { children }, expected) =>
    cx.block(() => cx.values(children, children.length === 1 ? expected : undefined).at(-1)),
  "function_body computed_property computed_getter": (cx, node, expected) => cx.values(node.children, expected).at(-1),
  control_transfer_statement: (cx, node) => cx.values(node.children, node.field("result") && cx.frame.expected).at(-1),
  assignment: assignment({ target: (node) => node.children[0]?.children[0], value: "result" }),
  "if_statement while_statement": scoped(conditions),
  guard_statement: conditions,
  for_statement: scoped((cx, node) => {
    cx.destructure(node.field("item"), elementOf(cx.visit(node.field("collection"))))
    cx.visitAll(node.fields(""))
  }),
  switch_statement(cx, { children: [value, ...entries] }) {
    const subject = cx.visit(value)
    for (const entry of entries) cx.block(() => clause(cx, entry, subject))
  },
  catch_block: scoped((cx: SwiftWalk, node) => {
    cx.locals.bind("error", UNKNOWN)
    clause(cx, node, UNKNOWN)
  }),
}

/** Binds the names in a pattern. `binds` tells whether a bare name is a new one. */
export function bindPattern(cx: SwiftWalk, pattern: SyntaxNode, value: Expr, binds: boolean): void {
  const typed = cx.annotation(typeIn(pattern))
  const declares = binds || pattern.child("value_binding_pattern") !== undefined
  const parts = pattern.childrenOf("pattern")
  const word = pattern.child("simple_identifier")
  const variant = pattern.hasToken(".") ? word : undefined
  const name = pattern.field("bound_identifier") ?? (declares && parts.length === 0 && !variant ? word : undefined)
  const payload = variant && cx.mention(variant, contextual(typed ?? value, variant.text), "read", pattern)
  if (name) cx.bind(name, value)
  else if (!variant && parts.length === 0)
    cx.values(
      pattern.children.filter((child) => !isType(child)),
      () => value,
    )
  for (const [position, part] of parts.entries()) {
    const whole = parts.length === 1 ? (typed ?? value) : member(value, Op.item(position))
    bindPattern(cx, part, payload ? member(payload, Op.param(position)) : whole, declares)
  }
}

function clause(cx: SwiftWalk, node: SyntaxNode, subject: Expr): void {
  for (const child of node.children) {
    const pattern = child.type === "pattern" ? child : child.children[0]
    if (pattern && child.type.endsWith("pattern")) bindPattern(cx, pattern, subject, false)
    else cx.visit(child)
  }
}

/** The conditions of an `if`, `guard` or `while` lie side by side in the tree, with only commas between them. */
function conditions(cx: SwiftWalk, node: SyntaxNode): void {
  const ends = node.tokens.filter(({ type, role }) => type === "," && role !== "condition").map(({ start }) => start)
  const isCondition = ({ role }: SyntaxNode): boolean =>
    role === "condition" || role === "bound_identifier" || role === "name"
  const groups = Map.groupBy(node.children.filter(isCondition), ({ start }) => ends.findLastIndex((end) => end < start))
  for (const parts of groups.values()) {
    const annotation = cx.annotation(typeIn(parts.find(({ type }) => type === "type_annotation")))
    const value = cx.visit(parts.at(-1))
    cx.bind(
      parts.find(({ role }) => role === "bound_identifier"),
      annotation ?? value,
    )
    for (const pattern of parts.filter(({ type }) => type === "pattern")) {
      bindPattern(cx, pattern, UNKNOWN, parts[0]?.type === "value_binding_pattern")
    }
  }
  cx.visitAll(node.children.filter((child) => !isCondition(child)))
}
