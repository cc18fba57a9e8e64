import { builtin, type Expr, instance, member, UNKNOWN } from "../../ir/expr"
import type { OccurrenceRole } from "../../ir/occurrence"
import type { Lowering } from "../../lower/lowering"
import type { Table, TypeParameter } from "../../lower/meaning"
import { childOf } from "../../lower/parts"
import { genericType, keywordType, namedType, sameType, type TypeConstruct, unionType } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"

export const arrayOf = (element: Expr): Expr => builtin("#array", element)

const OBJECT = builtin("Object")

export const TYPES: Table<TypeConstruct> = {
  "type_identifier identifier": namedType,
  "scoped_type_identifier scoped_identifier": scopedType,
  generic_type: genericType({ name: 0, arguments: childOf("type_arguments") }),
  array_type: (cx, node) => withDimensions(cx.type(node.field("element")), node),
  "integral_type floating_point_type boolean_type void_type": keywordType,
  wildcard: (cx, node) => (node.children.length > 0 ? cx.type(node.children.at(-1)) : OBJECT),
  "annotated_type superclass": sameType(-1),
  "catch_type type_bound": unionType,
}

/** Adds the `[]` that `node` carries, as in `int sizes[]`. */
export function withDimensions(type: Expr, node: SyntaxNode): Expr {
  const dimensions = node.field("dimensions")?.tokens ?? []
  return dimensions.reduce((element, token) => (token.type === "[" ? arrayOf(element) : element), type)
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  const parameters = node.field("type_parameters")?.children ?? []
  return parameters.map((parameter) => ({
    name: parameter.child("type_identifier"),
    bounds: [parameter.child("type_bound")],
  }))
}

function scopedType(cx: Lowering, node: SyntaxNode): Expr {
  const [outer] = node.children
  const name = node.children.at(-1)
  if (!outer || !name) return UNKNOWN
  if (/^[a-z_][\w.]*$/.test(outer.text) && !/\.[A-Z]/.test(outer.text)) return instance(fullName(cx, node, "type"))
  const holder = cx.type(outer)
  return instance(cx.mention(name, member(holder.k === "instance" ? holder.of : holder, name.text), "type", node))
}

/** A name that starts with its package, whose own parts are no symbols. */
export function fullName(cx: Lowering, node: SyntaxNode, role: OccurrenceRole): Expr {
  const [prefix] = node.children
  const name = node.children.at(-1) ?? node
  if (prefix && /\.[A-Z][^.]*$/.test(prefix.text)) fullName(cx, prefix, role)
  else if (prefix) packageName(cx, prefix)
  return cx.mention(name, cx.module(node.text), role, node)
}

export function packageName(cx: Lowering, node: SyntaxNode): void {
  if (node.children.length === 0) cx.facts.markLocal(node)
  for (const part of node.children) packageName(cx, part)
}
