import { type Expr, functionOf, member, UNKNOWN } from "../../ir/expr"
import type { Table, TypeHandler, TypeParameter } from "../../lower/meaning"
import { containerType, genericType, namedType, sameType, tupleType, unionType, valueOfType } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import { pathOf } from "./imports"
import type { ScalaWalk } from "./walk"

export const TYPES: Table<TypeHandler<ScalaWalk>> = {
  type_identifier: namedType,
  stable_type_identifier(cx, node) {
    const [prefix, name] = node.children
    return prefix && name ? valueOfType(cx.mention(name, member(pathOf(cx, prefix), name.text), "type", node)) : UNKNOWN
  },
  generic_type: genericType({ name: "type", arguments: "type_arguments" }),
  "lazy_parameter_type annotated_type": sameType(0),
  repeated_parameter_type: containerType("Seq", "type"),
  tuple_type: (cx, node) => (node.children.length === 1 ? cx.type(node.children[0]) : tupleType(cx, node)),
  compound_type: unionType,
  function_type: (cx, node): Expr =>
    functionOf(node.field("parameter_types")?.children.map(cx.type) ?? [], cx.type(node.field("return_type"))),
}

/** A parameter's bounds follow it in the list. */
export function typeParameters(node: SyntaxNode): TypeParameter[] {
  const parameters: TypeParameter[] = []
  for (const part of node.child("type_parameters")?.children ?? []) {
    const name = part.role === "name" ? part : part.field("name")
    const bound = part.type === "upper_bound" ? part : part.child("upper_bound")
    if (name) parameters.push({ name, bounds: [] })
    const last = parameters.at(-1)
    if (last && bound) last.bounds.push(bound.field("type"))
    if (last && part.type === "context_bound") last.fallback = part.field("type")
  }
  return parameters
}
