import { instance, member, Op, UNKNOWN } from "../../ir/expr"
import type { PatternHandler, Table } from "../../lower/meaning"
import { comparedValue, opaque, positional } from "../../lower/patterns"
import type { ScalaWalk } from "./walk"

export const PATTERNS: Table<PatternHandler<ScalaWalk>> = {
  // A capital or a backtick makes it a constant to compare with.
  identifier(cx, node, value, bind) {
    const isConstant = /^[A-Z`]/.test(node.text) && !node.parent?.type.endsWith("_definition")
    if (isConstant && node.parent?.type !== "parameter") cx.visit(node)
    else bind(node, value)
  },
  stable_identifier: comparedValue,
  tuple_pattern: (cx, node, value, bind) =>
    node.children.length === 1 ? cx.destructure(node.children[0], value, bind) : positional(cx, node, value, bind),
  typed_pattern: (cx, node, _value, bind) => cx.destructure(node.field("pattern"), cx.type(node.field("type")), bind),
  capture_pattern(cx, node, value, bind) {
    const inner = node.field("pattern")
    const extractor = inner?.type === "case_class_pattern" ? inner.child("type_identifier") : undefined
    cx.destructure(node.field("name"), extractor ? instance(cx.lookup(extractor.text)) : value, bind)
    cx.destructure(inner, value, bind)
  },
  case_class_pattern(cx, node, value, bind) {
    const written = node.field("type")
    const type = cx.type(written)
    // These take their type arguments from what is matched.
    const held = /^(Some|Right|Success|List|Seq|Vector)$/.test(written?.text ?? "")
      ? member(value, Op.element)
      : undefined
    for (const [position, part] of node.fields("pattern").entries()) {
      cx.destructure(part, held ?? member(type, Op.item(position)), bind)
    }
  },
  infix_pattern(cx, node, value, bind) {
    const isList = node.field("operator")?.text === "::"
    cx.destructure(node.field("left"), isList ? member(value, Op.element) : UNKNOWN, bind)
    cx.destructure(node.field("right"), isList ? value : UNKNOWN, bind)
  },
  repeat_pattern: opaque,
}
