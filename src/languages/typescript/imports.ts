import { type Expr, member, Op } from "../../ir/expr"
import type { Binding } from "../../ir/facts"
import type { Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { exportWhole } from "./assignments"
import { keyOf } from "./nodes"
import { qualifiedName } from "./types"
import type { ScriptHandler, ScriptWalk } from "./walk"

export const MODULE_STATEMENTS: Table<ScriptHandler> = {
  import_statement: importStatement,
  export_statement: exportStatement,
  // `import Short = Some.Long.Name`
  import_alias(cx, node) {
    const [name, target] = node.children
    const visible = node.parent?.type === "export_statement" ? "both" : "inside"
    if (name && target) importAs(cx, name, qualifiedName(cx, target), visible)
  },
}

function importStatement(cx: ScriptWalk, node: SyntaxNode): void {
  const required = node.child("import_require_clause")
  const module = sourceOf(cx, required ?? node)
  if (!module) return
  if (required && module.k === "module") cx.noteRequired(module.name)
  for (const clause of (required ?? node.child("import_clause"))?.children ?? []) {
    if (clause.type === "identifier") importAs(cx, clause, required ? module : member(module, "default"))
    else if (clause.type === "namespace_import") importAs(cx, clause.children[0] ?? clause, module)
    else if (clause.type === "named_imports") {
      for (const [alias, value] of specifiersOf(cx, clause, module)) cx.alias(alias, value)
    }
  }
}

function importAs(cx: ScriptWalk, name: SyntaxNode, value: Expr, visible?: Binding["visible"]): void {
  cx.alias(name.text, cx.mention(name, value, "import"), visible)
}

function exportStatement(cx: ScriptWalk, node: SyntaxNode): void {
  const module = sourceOf(cx, node)
  const clause = node.child("export_clause")
  const whole = node.child("namespace_export")?.children[0]
  const value = node.field("value")
  const assigned = node.hasToken("=") ? node.children[0] : undefined
  if (clause) for (const [alias, named] of specifiersOf(cx, clause, module)) cx.exportAs(alias, named)
  else if (module) cx.exportAs(whole ? keyOf(whole) : "*", whole ? cx.mention(whole, module, "import") : module)
  else if (value) exportWhole(cx, value, "default")
  else if (assigned) exportWhole(cx, assigned, Op.whole)
  else cx.visit(node.field("declaration"))
}

function sourceOf(cx: ScriptWalk, node: SyntaxNode): Expr | undefined {
  const source = node.field("source")
  return source && cx.facts.import(source, cx.module(keyOf(source)))
}

/** Each name in braces, as it is known afterwards, with what it stands for in `module` or else in this file. */
function specifiersOf(cx: ScriptWalk, clause: SyntaxNode, module: Expr | undefined): [alias: string, value: Expr][] {
  return clause.children.flatMap((specifier): [string, Expr][] => {
    const name = specifier.field("name")
    if (!name) return []
    const alias = specifier.field("alias")
    const value = cx.mention(name, module ? member(module, keyOf(name)) : cx.name(name.text), "import")
    if (alias) cx.mention(alias, value, "import")
    return [[keyOf(alias ?? name), value]]
  })
}
