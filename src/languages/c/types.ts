import { builtin, declared, type Expr, instance, record, UNKNOWN } from "../../ir/expr"
import { once } from "../../lower/functions"
import type { Table, TypeHandler } from "../../lower/meaning"
import { namedType } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import { unwind } from "./declarator"
import { TAG } from "./spaces"
import type { CWalk } from "./walk"

export const TYPES: Table<TypeHandler<CWalk>> = {
  type_identifier: namedType,
  "primitive_type sized_type_specifier": (_cx, node) => primitive(node.text),
  type_descriptor: (cx, node) => cx.shaped(cx.specified(node), unwind(node.field("declarator"))),
  "struct_specifier union_specifier enum_specifier": tagged,
}

/** A built-in type, under one name for all its spellings. */
function primitive(text: string): Expr {
  return builtin(text.replace(/\s+/g, " ").replace(/(?<=long|short|unsigned) int$/, ""))
}

/**
 * Reads the type before a statement's declarators. One that it only names is read on demand, so that the first of
 * them is what uses it.
 */
export function baseTypeOf(cx: CWalk, statement: SyntaxNode): () => Expr {
  const written = statement.field("type")
  const read = once(() => cx.specified(statement))
  if (written?.field("body") || !statement.field("declarator")) read()
  return read
}

/** The typedef that gives an anonymous struct its name. */
export function namingTypedef(specifier: SyntaxNode): { statement: SyntaxNode; name: SyntaxNode } | undefined {
  const statement = specifier.parent
  if (statement?.type !== "type_definition" || !specifier.field("body") || specifier.field("name")) return undefined
  const { name, signature } = unwind(statement.field("declarator"))
  return name && !signature ? { statement, name } : undefined
}

/** The node that has the doc comment of a type that is defined inside a declaration. */
export function statementOf(specifier: SyntaxNode): SyntaxNode {
  return (specifier.role === "type" && specifier.parent) || specifier
}

/** A struct, union or enum. */
export function tagged(cx: CWalk, node: SyntaxNode): Expr {
  const typedef = namingTypedef(node)
  const name = node.field("name") ?? typedef?.name
  const body = node.field("body")
  if (!body) return name ? instance(cx.mention(name, findTag(cx, name.text), "type")) : UNKNOWN
  const isEnum = node.type === "enum_specifier"
  if (!name) return isEnum ? enumerators(cx, body, UNKNOWN) : anonymous(cx, node, body)
  const decl = cx.publish(node, name, isEnum ? "enum" : "struct", { outer: statementOf(node) })
  const type = instance(declared(decl.index))
  if (typedef && cx.inBody) cx.bindSymbol(decl.name, declared(decl.index))
  if (isEnum) enumerators(cx, body, type)
  else cx.attributeTo(decl, () => cx.visit(body))
  return type
}

function findTag(cx: CWalk, name: string): Expr {
  return cx.locals.findType(cx.tagPrefix + name) ?? cx.lookup(TAG + name)
}

/** Its fields belong to the struct around it, unless it is the type of something. */
function anonymous(cx: CWalk, node: SyntaxNode, body: SyntaxNode): Expr {
  if (cx.inType && !node.parent?.field("declarator")) return cx.visit(body)
  const names: string[] = []
  const types: Expr[] = []
  for (const field of body.children) {
    const base = cx.type(field.field("type"))
    for (const declarator of field.fields("declarator").map(unwind)) {
      if (declarator.name) cx.facts.markLocal(declarator.name)
      names.push(declarator.name?.text ?? "")
      types.push(cx.shaped(base, declarator))
    }
  }
  return record(names, types)
}

/** Declares an enum's values in the current scope, and returns its type. */
export function enumerators(cx: CWalk, body: SyntaxNode, type: Expr): Expr {
  for (const enumerator of body.children) {
    const name = enumerator.field("name")
    const decl = name && cx.publish(enumerator, name, "variant", { type })
    cx.attributeTo(decl, () => cx.visit(enumerator.field("value")))
  }
  return type
}
