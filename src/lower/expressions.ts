// The constructs that most expressions are, whatever a grammar calls them.
import { builtin, type Expr, elementOf, member, Op, superOf, tuple, UNKNOWN, union } from "../ir/expr"
import type { Lowering } from "./lowering"
import type { Handler } from "./meaning"
import { type Part, partOf } from "./parts"

export type Construct = Handler<Lowering>

/** Holds nothing that matters, or only names that are no symbols'. */
export const ignored: Construct = () => UNKNOWN

/** A name that is no symbol's, such as a label. */
export const localName: Construct = (cx, node) => cx.facts.markLocal(node)

export const identifier: Construct = (cx, node) => cx.use(node)

export const thisReceiver: Construct = (cx, node) =>
  cx.offer({ value: cx.self, whole: node, at: node, slot: cx.receiver })

export const superReceiver: Construct = (cx) => superOf(cx.self)

/** Always a `value`, whatever is interpolated or computed in it. */
export const literal =
  (value: Expr): Construct =>
  (cx, node) => {
    cx.visitAll(node.children)
    return value
  }

/** The same as one of its parts, as an expression in brackets is. Its other parts are only walked. */
export const sameAs =
  (part: Part): Construct =>
  (cx, node, expected) => {
    const inner = partOf(node, part)
    let value = UNKNOWN
    for (const child of node.children) {
      if (child === inner) value = cx.visit(child, expected)
      else cx.visit(child)
    }
    return value
  }

/** Of the type of one of its parts, without being the same place, as `*pointer` is. */
export const typedAs = (part: Part): Construct => {
  const inner = sameAs(part)
  return (cx, node, expected) => cx.offer({ value: inner(cx, node, expected) ?? UNKNOWN, whole: node, at: node })
}

/** An operator that takes something out of a part, such as `Op.await` or `Op.index`. */
export const applying = (op: string, part: Part = 0): Construct => {
  const inner = sameAs(part)
  return (cx, node, expected) => member(inner(cx, node, op === Op.await ? expected : undefined) ?? UNKNOWN, op)
}

/** `object.name` */
export const memberAccess =
  (parts: { object: Part; name: Part }): Construct =>
  (cx, node) => {
    const object = partOf(node, parts.object)
    const at = partOf(node, parts.name)
    return object && at ? cx.access(cx.operand(object), at, node) : cx.visit(object)
  }

/** A cast, or a literal that names its type. */
export const cast =
  (parts: { type: Part; value?: Part }): Construct =>
  (cx, node) => {
    const type = cx.type(partOf(node, parts.type))
    cx.visit(partOf(node, parts.value), () => type)
    return type
  }

/** A literal of the prelude's `container`. A child of the type `spread` brings in another's elements. */
export const listOf =
  (container: string, spread?: string): Construct =>
  (cx, node, expected) => {
    const expectedItem = expected && (() => elementOf(expected()))
    const items = node.children.map((item) =>
      item.type === spread ? elementOf(cx.visit(item.children[0], expected)) : cx.visit(item, expectedItem),
    )
    return builtin(container, union(items))
  }

export const tupleOf: Construct = (cx, node, expected) =>
  tuple(node.children.map((item, at) => cx.visit(item, expected && (() => member(expected(), Op.item(at))))))
