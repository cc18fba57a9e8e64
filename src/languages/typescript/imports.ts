import { type Expr, member, Op, UNKNOWN } from "../../ir/expr"
import { Flag, isCallableKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { exportWhole } from "./assignments"
import { type Context, keyOf, unquoted } from "./context"
import { exportAs } from "./declarations"
import { qualifiedName } from "./types"

export function importStatement(cx: Context, node: SyntaxNode): Expr {
  const { facts } = cx
  const required = node.child("import_require_clause")
  const module = sourceOf(cx, required ?? node)
  if (!module) return UNKNOWN
  for (const clause of (required ?? node.child("import_clause"))?.children ?? []) {
    if (clause.type === "identifier") facts.alias(clause.text, required ? module : member(module, "default"))
    else if (clause.type === "namespace_import") facts.alias(clause.children[0]?.text ?? "", module)
    else if (clause.type === "named_imports")
      for (const [name, alias] of specifiersOf(clause)) facts.alias(alias, member(module, name))
  }
  return UNKNOWN
}

/** `import Short = Some.Long.Name` */
export function importAlias(cx: Context, node: SyntaxNode): Expr {
  const [name, target] = node.children
  const visible = node.parent?.type === "export_statement" ? "both" : "inside"
  if (name && target) cx.facts.alias(name.text, qualifiedName(cx, target), visible)
  return UNKNOWN
}

export function exportStatement(cx: Context, node: SyntaxNode): Expr {
  const module = sourceOf(cx, node)
  const [clause, whole] = [node.child("export_clause"), node.child("namespace_export")?.children[0]]
  if (clause)
    for (const [name, alias] of specifiersOf(clause)) exportAs(cx, alias, module ? member(module, name) : cx.name(name))
  else if (module) exportAs(cx, whole ? keyOf(whole) : "*", module)
  else if (node.field("value")) exportWhole(cx, node.field("value")!, "default")
  else if (node.hasToken("=") && node.children[0]) exportWhole(cx, node.children[0], Op.whole)
  else cx.visit(node.field("declaration"))
  return UNKNOWN
}

/** Flags what code outside the file can reach: its exports, and their public members. */
export function flagExports(cx: Context): void {
  const { decls } = cx.facts
  const flag = (value: Expr): void => {
    if (value.k === "record" || value.k === "union") for (const item of value.items) flag(item)
    const decl = cx.declarationOf(value)
    if (decl) decl.flags |= Flag.exported
  }
  for (const value of cx.exported) flag(value)
  for (const decl of decls) {
    const parent = decls[decl.parent]
    const isReachable =
      parent && parent.flags & Flag.exported && (!isCallableKind(parent.kind) || decl.flags & Flag.static)
    if (isReachable && cx.publicMembers.has(decl) && !(decl.flags & Flag.local)) decl.flags |= Flag.exported
  }
}

function sourceOf(cx: Context, node: SyntaxNode): Expr | undefined {
  const source = node.field("source")
  return source && cx.facts.import(source, cx.facts.module(unquoted(source)))
}

function specifiersOf(clause: SyntaxNode): [name: string, alias: string][] {
  return clause.children.flatMap((specifier) => {
    const name = specifier.field("name")
    return name ? [[keyOf(name), keyOf(specifier.field("alias") ?? name)] as [string, string]] : []
  })
}
