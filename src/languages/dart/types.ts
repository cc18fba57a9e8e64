// The grammar lays a type out flat: `shop.Cart<Item>?` is two names, a list of arguments and a mark, side by side.
import { builtin, type Expr, functionOf, tuple, UNKNOWN } from "../../ir/expr"
import type { Lowering } from "../../lower/lowering"
import type { TypeParameter } from "../../lower/meaning"
import { bindTypeParameters, typePath, valueOfType } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"

const TYPE_PARTS = new Set([
  "type_identifier",
  "type_arguments",
  "nullable_type",
  "void_type",
  "function_type",
  "record_type",
])

export const isTypePart = ({ type }: SyntaxNode): boolean => TYPE_PARTS.has(type)

/** Reads each type that is written among `nodes`. */
export function typesIn(cx: Lowering, nodes: SyntaxNode[] = []): Expr[] {
  const types: SyntaxNode[][] = []
  for (const part of nodes.filter(isTypePart)) {
    const continues =
      part.type === "type_arguments" || part.type === "nullable_type" || cx.facts.source[part.start - 1] === "."
    if (continues) types.at(-1)?.push(part)
    else types.push([part])
  }
  return types.map((parts) => typeOf(cx, parts))
}

export const typeIn = (cx: Lowering, nodes: SyntaxNode[] | undefined): Expr | undefined => typesIn(cx, nodes)[0]

function typeOf(cx: Lowering, parts: SyntaxNode[]): Expr {
  const [first] = parts
  if (first?.type === "function_type") return cx.block(() => functionType(cx, first))
  if (first?.type === "record_type") return tuple(partTypes(cx, first))
  if (first?.type !== "type_identifier") return builtin("void")
  if (first.text === "dynamic") return UNKNOWN
  const names = parts.filter(({ type }) => type === "type_identifier")
  const args = parts.find(({ type }) => type === "type_arguments")
  return valueOfType(typePath(cx, names, first.parent ?? first), typesIn(cx, args?.children))
}

function functionType(cx: Lowering, node: SyntaxNode): Expr {
  bindTypeParameters(cx, node)
  const list = node.child("parameter_type_list")
  return functionOf(list ? partTypes(cx, list) : [], typeIn(cx, node.children) ?? UNKNOWN)
}

/** The types of a list's parameters or fields, whose names are no symbols. */
function partTypes(cx: Lowering, list: SyntaxNode): Expr[] {
  return list.children.flatMap((part) => {
    if (part.type === "identifier") cx.facts.markLocal(part)
    if (!part.children.some(isTypePart)) return partTypes(cx, part)
    for (const name of part.childrenOf("identifier")) cx.facts.markLocal(name)
    return typesIn(cx, part.children)
  })
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  return (node.child("type_parameters")?.children ?? []).map((parameter) => ({
    name: parameter.child("type_identifier"),
    bounds: [parameter.child("type_bound")],
  }))
}

export const TYPES = { type_bound: (cx: Lowering, node: SyntaxNode): Expr => typeIn(cx, node.children) ?? UNKNOWN }
