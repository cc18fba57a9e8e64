// Paths and types. References and pointers are seen through, as method calls see through them.
import {
  applied,
  type Expr,
  functionOf,
  inRole,
  instance,
  member,
  NOTHING,
  typeParam,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { Lowering } from "../../lower/lowering"
import type { Table, TypeParameter } from "../../lower/meaning"
import {
  containerType,
  keywordType,
  sameType,
  type TypeConstruct,
  tupleType,
  unionType,
  valueOfType,
} from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"

/** What `path` names among types and modules, which Rust keeps apart from values. */
export const asType = (named: Expr): Expr =>
  named.k === "name" || named.k === "member" || named.k === "module" ? inRole("type", named) : named

export const TYPES: Table<TypeConstruct> = {
  primitive_type: keywordType,
  "type_identifier scoped_type_identifier identifier scoped_identifier": (cx, node) => valueOfType(prefixOf(cx, node)),
  "generic_type generic_type_with_turbofish": (cx, node) =>
    instance(prefixOf(cx, node.field("type") ?? node), typeArguments(cx, node)),
  "reference_type pointer_type type_binding higher_ranked_trait_bound": sameType("type"),
  "abstract_type dynamic_type": sameType("trait"),
  array_type: containerType("Vec", "element"),
  tuple_type: tupleType,
  "bounded_type trait_bounds": unionType,
  function_type(cx, node) {
    const params = node.field("parameters")?.children.map((item) => cx.type(item.field("type") ?? item)) ?? []
    return functionOf(params, cx.type(node.field("return_type")))
  },
  "lifetime removed_trait_bound"(cx, node) {
    cx.facts.markLocal(node)
    return NOTHING
  },
}

/** Walks a path that is not a prefix of another. */
export function pathOf(cx: Lowering, node: SyntaxNode): Expr {
  const prefix = node.field("path")
  const name = node.field("name")
  if (!name) return cx.use(node)
  return cx.mention(name, prefix ? member(prefixOf(cx, prefix), name.text) : cx.lookup(name.text), "read", node)
}

/** Walks a path that names a module or a type. */
export function prefixOf(cx: Lowering, node: SyntaxNode): Expr {
  const prefix = node.field("path")
  const name = node.field("name") ?? node
  switch (node.type) {
    case "generic_type":
    case "generic_type_with_turbofish":
      return applied(prefixOf(cx, node.field("type") ?? name), typeArguments(cx, node))
    case "bracketed_type":
      cx.type(node.children[0]?.field("alias"))
      return cx.type(node.children[0]?.field("type") ?? node.children[0])
    default:
      return prefix
        ? cx.mention(name, asType(member(prefixOf(cx, prefix), name.text)), "type", node)
        : firstSegment(cx, name)
  }
}

export function firstSegment(cx: Lowering, node: SyntaxNode): Expr {
  const name = node.text.replace("$crate", "crate")
  if (name === "crate" || name === "super" || name === "self") return asType(cx.module(name))
  const local = cx.locals.findType(name)
  if (local?.k !== "param" && local?.k !== "self") return cx.mention(node, asType(local ?? cx.lookup(name)), "type")
  cx.facts.markLocal(node)
  return local
}

export function typeArguments(cx: Lowering, node: SyntaxNode): Expr[] {
  return node.field("type_arguments")?.children.flatMap((item) => (item.type === "lifetime" ? [] : cx.type(item))) ?? []
}

/** A parameter's bounds may stand in the `where` clause too. */
export function typeParameters(item: SyntaxNode): TypeParameter[] {
  const clauses = item.child("where_clause")?.children ?? []
  return (item.field("type_parameters")?.childrenOf("type_parameter") ?? []).map((parameter) => {
    const name = parameter.field("name")
    const further = clauses.filter((clause) => clause.field("left")?.text === name?.text)
    return {
      name,
      bounds: [parameter, ...further].map((each) => each.field("bounds")),
      fallback: parameter.field("default_type"),
    }
  })
}

/** Adds the bounds that an item's `where` clause puts on the parameters of the `impl` around it. */
export function bindOuterBounds(cx: Lowering, item: SyntaxNode): void {
  const own = typeParameters(item).map(({ name }) => name?.text)
  for (const clause of item.child("where_clause")?.children ?? []) {
    const name = clause.field("left")?.text ?? ""
    if (own.includes(name)) continue
    const known = cx.type(clause.field("left"))
    const bound = cx.type(clause.field("bounds"))
    if (known.k === "param")
      cx.locals.bindType(name, typeParam(name, known.of === UNKNOWN ? bound : union([known.of, bound])))
  }
}
