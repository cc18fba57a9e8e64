import { declared, type Expr, instance, self, UNKNOWN } from "../../ir/expr"
import type { SymbolKind } from "../../ir/facts"
import { inheriting } from "../../lower/classes"
import type { Table, TypeHandler } from "../../lower/meaning"
import { sameType } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import { OUTER } from "../c/spaces"
import { enumerators, namingTypedef, statementOf, tagged } from "../c/types"
import { qualifiedType } from "./paths"
import { place, templateOf } from "./scopes"
import type { CppWalk } from "./walk"

const KINDS = new Map<string, SymbolKind>([
  ["class_specifier", "class"],
  ["enum_specifier", "enum"],
])

const nestedIn = (outer: string): string => `c nested:${outer}`

export const CPP_TYPES: Table<TypeHandler<CppWalk>> = {
  "namespace_identifier identifier template_type qualified_identifier": (cx, node) => qualifiedType(cx, node),
  dependent_type: sameType(0),
  decltype: (cx, node) => cx.visit(node.children[0]),
  "struct_specifier union_specifier enum_specifier class_specifier": specifier,
}

function specifier(cx: CppWalk, node: SyntaxNode): Expr {
  const written = node.field("name") ?? namingTypedef(node)?.name
  const body = node.field("body")
  if (written && !body) return withoutBody(cx, node, written)
  const isScoped = node.type !== "enum_specifier" || node.hasToken("class") || node.hasToken("struct")
  return written && body && isScoped ? defineClass(cx, node, written, body) : tagged(cx, node)
}

/** `struct Shop` as the type of something, or else a forward declaration. */
function withoutBody(cx: CppWalk, node: SyntaxNode, name: SyntaxNode): Expr {
  const { enclosing } = cx
  const declaresOthers = node.parent?.field("declarator") !== undefined
  // A nested class that is only announced here is defined elsewhere, as `class Shop::Till { … }`.
  if (enclosing && cx.inType && !declaresOthers) enclosing.opens = nestedIn(enclosing.name)
  if (declaresOthers || (node.role === "type" && node.parent?.type !== "field_declaration")) return cx.type(name)
  const announced = cx.operand(name).occurrence
  if (announced) announced.role = "declare"
  return UNKNOWN
}

function defineClass(cx: CppWalk, node: SyntaxNode, written: SyntaxNode, body: SyntaxNode): Expr {
  const { name, qualifier, options } = place(cx, written)
  const kind = KINDS.get(node.type) ?? "struct"
  // A specialization keeps its arguments in its name, apart from the template that uses lead to.
  const decl = cx.publish(node, name, kind, {
    outer: statementOf(node),
    ...templateOf(node),
    ...(qualifier && { container: options.container, space: nestedIn(qualifier) }),
  })
  const bases = node.child("base_class_clause")?.children.filter(({ type }) => type !== "access_specifier")
  decl.bases = bases && cx.attributeTo(decl, () => inheriting(cx, () => bases.map(cx.type)))
  const type = instance(declared(decl.index))
  cx.inside(decl, self(decl.index), () => {
    if (options.owner)
      cx.facts.bindings.push({ name: OUTER, value: options.owner, scope: decl.index, visible: "inside" })
    cx.block(() => (kind === "enum" ? enumerators(cx, body, type) : cx.visit(body)))
  })
  return type
}
