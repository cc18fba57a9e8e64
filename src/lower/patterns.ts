// The constructs that patterns are. Each takes a value apart: `[first, { id }]` gives `id` the value `value.1.id`.
import { type Expr, member, Op, UNKNOWN } from "../ir/expr"
import type { SyntaxNode } from "../syntax/node"
import type { Lowering } from "./lowering"
import type { Binder, PatternHandler } from "./meaning"

export type Pattern = PatternHandler<Lowering>

export const boundName: Pattern = (_cx, node, value, bind) => bind(node, value)

/** An expression that the value is compared with, such as a constant. */
export const comparedValue: Pattern = (cx, node, value) => void cx.visit(node, () => value)

/** Its children stand for the value's items in turn. */
export const positional: Pattern = (cx, node, value, bind) => {
  for (const [position, item] of node.children.entries()) cx.destructure(item, member(value, Op.item(position)), bind)
}

/** Each of its children stands for the same part of the value, such as `Op.element`. */
export const eachOf =
  (op: string): Pattern =>
  (cx, node, value, bind) => {
    for (const item of node.children) cx.destructure(item, member(value, op), bind)
  }

/** Binds names of whose values nothing is known. */
export const opaque: Pattern = (cx, node, _value, bind) => {
  for (const item of node.children) cx.destructure(item, UNKNOWN, bind)
}

/** `key: inner` in a pattern, which reads `field`. In a shorthand, the key is the inner pattern too. */
export function matchField(
  cx: Lowering,
  key: SyntaxNode,
  field: Expr,
  inner: SyntaxNode | undefined,
  bind: Binder,
): void {
  cx.mention(key, field, "read", key.parent)
  cx.destructure(inner, field, bind)
}
