import { builtin, type Expr, functionOf, instance, member, record, send, UNKNOWN } from "../../ir/expr"
import type { OccurrenceRole } from "../../ir/occurrence"
import type { Lowering } from "../../lower/lowering"
import type { Table, TypeParameter } from "../../lower/meaning"
import { expand } from "../../lower/tables"
import { containerType, keywordType, sameType, type TypeConstruct, typeMention } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import { NULLABLE } from "./spaces"

const KEYWORDS = expand({
  String: "string",
  Object: "object",
  Boolean: "bool",
  Char: "char",
  Byte: "byte",
  Int16: "short",
  Int32: "int",
  Int64: "long",
  Single: "float",
  Double: "double",
  Decimal: "decimal",
})

export const TYPES: Table<TypeConstruct> = {
  predefined_type: keywordType,
  "identifier generic_name qualified_name alias_qualified_name": writtenType,
  nullable_type(cx, node) {
    const type = cx.type(node.field("type"))
    // Overloads tell `int?` from `int`. On a reference type, the mark changes nothing.
    const isValue = type.k === "builtin" && type.items.length === 0 && type.name !== "string" && type.name !== "object"
    return isValue ? builtin(type.name + NULLABLE) : type
  },
  "ref_type scoped_type pointer_type primary_constructor_base_type": sameType("type"),
  array_type: containerType("Array", "type"),
  tuple_type: (cx, node) => namedTuple(cx, node.children, (element) => cx.type(element.field("type"))),
}

/** Undefined for `var`. */
export function declaredType(cx: Lowering, node: SyntaxNode): Expr | undefined {
  const written = node.field("type")
  return written?.type === "implicit_type" ? undefined : cx.annotation(written)
}

/** A tuple's items answer to their positions, to `Item1` and so on, and to their names. */
export function namedTuple(cx: Lowering, elements: SyntaxNode[], read: (element: SyntaxNode) => Expr): Expr {
  const names = elements.flatMap((element, at) => {
    const name = element.field("name")
    if (name) cx.facts.markLocal(name)
    return [String(at), `Item${at + 1}`, name?.text ?? ""]
  })
  return record(
    names,
    elements.map(read).flatMap((item) => [item, item, item]),
  )
}

/** What `named` means among the types or methods that take this many type arguments. */
export function withArity(name: string, named: Expr, typeArgCount: number): Expr {
  return typeArgCount > 0 ? send(name, "implicit", [], { plain: named, typeArgCount }) : named
}

export function simpleName(node: SyntaxNode): SyntaxNode {
  const last = node.field("name") ?? node
  return last.type === "generic_name" ? (last.children[0] ?? last) : last
}

export function typeArguments(cx: Lowering, node: SyntaxNode): Expr[] {
  return (node.field("name") ?? node).child("type_argument_list")?.children.map(cx.type) ?? []
}

/** Walks a dotted name, whose first part `root` looks up. */
export function dottedName(
  cx: Lowering,
  node: SyntaxNode,
  role: OccurrenceRole,
  root: (name: string) => Expr,
  arity = 0,
): Expr {
  const at = simpleName(node)
  const qualifier = node.field("qualifier")
  const global = node.type === "alias_qualified_name" ? cx.module("global::") : undefined
  const holder = qualifier ? instance(dottedName(cx, qualifier, role, root), typeArguments(cx, qualifier)) : global
  const named = holder ? member(holder, at.text) : root(at.text)
  return cx.mention(at, withArity(at.text, named, arity), role, holder ? node : at)
}

function writtenType(cx: Lowering, node: SyntaxNode): Expr {
  const name = simpleName(node).text
  if (node.type === "identifier" && cx.locals.findType(name)?.k === "param") return typeMention(cx, node)
  const items = typeArguments(cx, node)
  const named = dottedName(cx, node, "type", (root) => cx.lookup(root), items.length)
  const [first] = items
  const keyword = KEYWORDS.get(name)
  if (first && name === "Func") return functionOf(items.slice(0, -1), items.at(-1) ?? first)
  if (first && (name === "Action" || name === "Predicate")) return functionOf(items, UNKNOWN)
  if (first && (name === "Expression" || name === "Nullable")) return first
  if (name === "dynamic") return UNKNOWN
  return keyword ? builtin(keyword) : instance(named, items)
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  const clauses = node.childrenOf("type_parameter_constraints_clause")
  return (node.child("type_parameter_list")?.children ?? []).map((parameter) => {
    const name = simpleName(parameter)
    const constraints = clauses.find(({ children }) => children[0]?.text === name.text)?.children ?? []
    return { name, bounds: constraints.slice(1).map((constraint) => constraint.field("type")) }
  })
}
