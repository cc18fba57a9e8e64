import { type Expr, ifDeclared, instance, member, Op, orElse, UNKNOWN } from "../../ir/expr"
import type { Lowering } from "../../lower/lowering"
import type { Binder, Table } from "../../lower/meaning"
import { comparedValue, eachOf, matchField, type Pattern } from "../../lower/patterns"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import { pathOf } from "./types"

/** What these take out of an `Option` or a `Result`. */
const UNWRAPPED = expand({ "Some Ok": "#some", Err: "#error" })

export const PATTERNS: Table<Pattern> = {
  "identifier self shorthand_field_identifier"(cx, node, value, bind) {
    // A capital names a constant or a unit variant.
    if (/^\p{Lu}/u.test(node.text)) cx.use(node)
    else bind(node, value)
  },
  scoped_identifier: comparedValue,
  tuple_pattern: (cx, node, value, bind) => bindPlaces(cx, node, (at) => member(value, Op.item(at)), bind),
  slice_pattern: eachOf(Op.element),
  tuple_struct_pattern(cx, node, value, bind) {
    const written = node.field("type") ?? node
    const unwrapped = UNWRAPPED.get(written.text)
    const variant = pathOf(cx, written)
    const partAt = (at: number): Expr => orElse(member(variant, Op.param(at)), member(instance(variant), Op.item(at)))
    bindPlaces(cx, node, (at) => (unwrapped ? member(value, unwrapped) : partAt(at)), bind)
  },
  struct_pattern(cx, node, _value, bind) {
    const named = pathOf(cx, node.field("type") ?? node)
    for (const field of node.childrenOf("field_pattern")) {
      const name = field.field("name")
      if (name) matchField(cx, name, fieldOf(named, name.text), field.field("pattern") ?? name, bind)
    }
  },
}

/** A field of what a path names, which may be a struct or a variant. */
export function fieldOf(named: Expr, name: string): Expr {
  const ofStruct = member(instance(named), name)
  return ifDeclared(ofStruct, ofStruct, member(named, name))
}

function bindPlaces(cx: Lowering, pattern: SyntaxNode, partAt: (position: number) => Expr, bind: Binder): void {
  let isAfterRest = false // what follows `..` is counted from the end
  for (const [at, place] of placesOf(pattern).entries()) {
    isAfterRest ||= place.type === "remaining_field_pattern"
    cx.destructure(place, isAfterRest ? UNKNOWN : partAt(at), bind)
  }
}

/** A list's patterns in order, with `_`, which is a token but has its place. */
export function placesOf(list: SyntaxNode): SyntaxNode[] {
  const places = [
    ...list.children.filter(({ role }) => role !== "type"),
    ...list.tokens.filter(({ type }) => type === "_"),
  ]
  return places.sort((one, other) => one.start - other.start)
}
