import { type Expr, member } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import { asType } from "./types"

/** Binds the names of a `use` tree. A module's imports are visible to the modules inside it, so all are shared. */
export function declareUse(
  facts: FactsBuilder,
  node: SyntaxNode | undefined,
  prefix?: { value: Expr; name: string },
): void {
  if (!node) return
  const named = (path: SyntaxNode | undefined): { value: Expr; name: string } | undefined => {
    if (!path || (path.type === "self" && prefix)) return prefix
    const name = (path.field("name") ?? path).text
    const before = path.type === "scoped_identifier" ? named(path.field("path")) : prefix
    return { name, value: before ? member(asPrefix(before.value), name) : rootOf(facts, name) }
  }
  if (node.type === "use_list") for (const item of node.children) declareUse(facts, item, prefix)
  else if (node.type === "scoped_use_list") declareUse(facts, node.field("list"), named(node.field("path")))
  else if (node.type === "use_wildcard") {
    const from = named(node.children[0])
    if (from) facts.alias("*", facts.import(node, asPrefix(from.value)), "both")
  } else {
    const imported = named(node.type === "use_as_clause" ? node.field("path") : node)
    if (!imported) return
    const name = node.field("alias")?.text ?? imported.name
    facts.alias(name, facts.import(node, imported.value), "both")
    if (facts.functionDepth > 0) facts.bind(`use ${name}`, imported.value) // marks this local as an import
  }
}

function rootOf(facts: FactsBuilder, name: string): Expr {
  if (["crate", "self", "super"].includes(name)) return facts.module(name)
  // An expression of its own, so that `use log::log` does not find itself.
  return facts.local(`use ${name}`) ?? { k: "lookup", name: "use", items: [{ k: "name", name, scope: facts.scope }] }
}

function asPrefix(path: Expr): Expr {
  return path.k === "lookup" ? { k: "lookup", name: "type", items: [path] } : asType(path)
}
