// The constructs that written types are. Each comes to a value of the type: `List<Shop>` is `a(List<a(Shop)>)`.
import { builtin, type Expr, instance, member, tuple, typeParam, UNKNOWN, union } from "../ir/expr"
import type { SyntaxNode } from "../syntax/node"
import type { Lowering } from "./lowering"
import type { TypeHandler } from "./meaning"
import { type Part, partOf } from "./parts"

export type TypeConstruct = TypeHandler<Lowering>

/** Records a mention of the type at `node`, and returns what it names: a type parameter, a local type or a lookup. */
export function typeMention(cx: Lowering, node: SyntaxNode): Expr {
  const local = cx.locals.findType(node.text)
  if (local?.k !== "param") return cx.mention(node, local ?? cx.lookup(node.text), "type")
  cx.facts.markLocal(node)
  return local
}

/** The same for a path such as `shop.Cart.Line`. */
export function typePath(cx: Lowering, [first, ...rest]: SyntaxNode[], whole: SyntaxNode): Expr {
  let named = first ? typeMention(cx, first) : UNKNOWN
  for (const part of rest) named = cx.mention(part, member(named, part.text), "type", whole)
  return named
}

/** A value of what `typeMention` found. A type parameter already is one. */
export function valueOfType(named: Expr, args?: Expr[]): Expr {
  return named.k === "param" ? named : instance(named, args)
}

export const namedType: TypeConstruct = (cx, node) => valueOfType(typeMention(cx, node))

/** `name<arguments>` */
export const genericType =
  (parts: { name: Part; arguments: Part }): TypeConstruct =>
  (cx, node) => {
    const type = cx.type(partOf(node, parts.name))
    const args = partOf(node, parts.arguments)?.children.map(cx.type)
    return type.k === "instance" ? instance(type.of, args) : type
  }

/** One that the language has a keyword for. */
export const keywordType: TypeConstruct = (_cx, node) => builtin(node.text)

/** The same as one of its parts, as a pointer is to what it points to. */
export const sameType =
  (part: Part): TypeConstruct =>
  (cx, node) =>
    cx.type(partOf(node, part))

/** One of the prelude's containers, with these parts as its type arguments. An array's length is only walked. */
export const containerType =
  (container: string, ...parts: Part[]): TypeConstruct =>
  (cx, node) => {
    const items = parts.map((part) => partOf(node, part))
    for (const child of node.children) if (!items.includes(child)) cx.visit(child)
    return builtin(container, ...items.map(cx.type))
  }

export const unionType: TypeConstruct = (cx, node) => union(node.children.map(cx.type))

export const tupleType: TypeConstruct = (cx, node) => tuple(node.children.map(cx.type))

/** Brings a declaration's type parameters into the current block, and returns their names. */
export function bindTypeParameters(cx: Lowering, node: SyntaxNode): string[] | undefined {
  const parameters = cx.meaning.typeParameters?.(node) ?? []
  if (parameters.length === 0) return undefined
  const names = parameters.map(({ name }) => name?.text ?? "")
  // A bound may mention any of them.
  for (const name of names) cx.locals.bindType(name, typeParam(name))
  for (const { name, bounds, fallback } of parameters) {
    if (!name) continue
    cx.facts.markLocal(name)
    cx.type(fallback)
    const types = bounds.filter((bound) => bound !== undefined).map(cx.type)
    if (types.length > 0) cx.locals.bindType(name.text, typeParam(name.text, union(types)))
  }
  return names
}
