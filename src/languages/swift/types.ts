import {
  builtin,
  classOf,
  type Expr,
  functionOf,
  instance,
  Op,
  record,
  tuple,
  typeParam,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { Lowering } from "../../lower/lowering"
import type { Table, TypeHandler, TypeParameter } from "../../lower/meaning"
import { sameType } from "../../lower/types"
import { onlyItem } from "../../platform/lists"
import type { SyntaxNode } from "../../syntax/node"
import { memberOf, type SwiftWalk } from "./walk"

export const isType = (node: SyntaxNode): boolean => node.type.endsWith("_type") || node.type === "metatype"
export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.find(isType)

export const TYPES: Table<TypeHandler<SwiftWalk>> = {
  user_type: userType,
  array_type: (cx, node) => builtin("Array", ...typesIn(cx, node)),
  dictionary_type: (cx, node) => builtin("Dictionary", ...typesIn(cx, node)),
  tuple_type: (cx, node) =>
    labelledTuple(
      cx,
      node.children.map((item) => item.child("simple_identifier")),
      itemTypes(cx, node),
    ),
  function_type: (cx, node) => functionOf(itemTypes(cx, node.field("params")), cx.type(node.children.findLast(isType))),
  protocol_composition_type: (cx, node) => union(typesIn(cx, node)),
  "optional_type *": sameType(typeIn),
}

export const typesIn = (cx: SwiftWalk, node: SyntaxNode): Expr[] => node.children.filter(isType).map(cx.type)

const itemTypes = (cx: SwiftWalk, list: SyntaxNode | undefined): Expr[] =>
  list?.children.map((item) => cx.type(typeIn(item) ?? item)) ?? []

function userType(cx: SwiftWalk, node: SyntaxNode): Expr {
  const [first, ...rest] = node.childrenOf("type_identifier")
  if (!first) return UNKNOWN
  const isMetatype = rest.at(-1)?.text === "Type"
  const path = isMetatype ? rest.slice(0, -1) : rest
  const local = first.text === "Self" ? typeParam("Self", cx.self) : cx.locals.findType(first.text)
  if (local?.k === "param") {
    cx.facts.markLocal(first)
    return path.length === 0 ? local : UNKNOWN
  }
  const start = cx.mention(first, local ?? cx.bare(first.text), "type")
  const named = path.reduce((of, part) => cx.mention(part, memberOf(of, part.text), "type", node), start)
  const items = node.children.findLast(({ type }) => type === "type_arguments")?.children.map(cx.type)
  if (first.text === "Optional" && items?.[0]) return items[0]
  return isMetatype ? classOf(instance(named, items)) : instance(named, items)
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  const constraints = node.child("type_constraints")?.children.flatMap(({ children }) => children) ?? []
  return (node.child("type_parameters")?.children ?? []).map((parameter) => {
    const [name] = parameter.children
    const further = constraints.filter((one) => one.children[0]?.text === name?.text)
    return { name, bounds: [parameter, ...further].map(typeIn) }
  })
}

/** A tuple's items go by position, and by label where they have one. */
export function labelledTuple(cx: Lowering, labels: (SyntaxNode | undefined)[], items: Expr[]): Expr {
  for (const label of labels) if (label) cx.facts.markLocal(label)
  const names = [...items.map((_, position) => Op.item(position)), ...labels.map((label) => label?.text ?? "")]
  return onlyItem(items) ?? (labels.some(Boolean) ? record(names, [...items, ...items]) : tuple(items))
}
