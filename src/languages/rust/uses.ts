import { type Expr, member } from "../../ir/expr"
import type { Lowering } from "../../lower/lowering"
import type { SyntaxNode } from "../../syntax/node"
import { asType } from "./types"

interface Imported {
  value: Expr
  name: string
}

/** Binds the names of a `use` tree. A module's imports are visible to the modules inside it, so all are shared. */
export function declareUse(cx: Lowering, node: SyntaxNode | undefined, prefix?: Imported): void {
  if (!node) return
  if (node.type === "use_list") for (const item of node.children) declareUse(cx, item, prefix)
  else if (node.type === "scoped_use_list")
    declareUse(cx, node.field("list"), importedBy(cx, node.field("path"), prefix))
  else if (node.type === "use_wildcard") {
    const from = importedBy(cx, node.children[0], prefix)
    if (from) cx.alias("*", cx.facts.import(node, asType(from.value)), "both")
  } else {
    const imported = importedBy(cx, node.type === "use_as_clause" ? node.field("path") : node, prefix)
    if (!imported) return
    const alias = node.field("alias")
    if (alias) cx.mention(alias, imported.value, "import")
    cx.alias(alias?.text ?? imported.name, cx.facts.import(node, imported.value), "both")
  }
}

function importedBy(cx: Lowering, path: SyntaxNode | undefined, prefix: Imported | undefined): Imported | undefined {
  if (!path || (path.type === "self" && prefix)) return prefix
  const at = path.field("name") ?? path
  const before = path.type === "scoped_identifier" ? importedBy(cx, path.field("path"), prefix) : prefix
  const value = before ? member(asType(before.value), at.text) : (cx.locals.findType(at.text) ?? cx.module(at.text))
  return { name: at.text, value: cx.mention(at, value, "import", path) }
}
