import { type Expr, ifDeclared, member, orElse, UNKNOWN } from "../../ir/expr"
import { enclosing, isTypeKind, qualify } from "../../ir/facts"
import type { Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { packageSpace } from "../java/rules"
import { PACKAGE_ONLY } from "./rules"
import type { ScalaHandler, ScalaWalk } from "./walk"

const PACKAGE = /^([a-z_]\w*)(?:\.[a-z]\w*)*$/
const MAX_PACKAGE = 200

export const IMPORTS: Table<ScalaHandler> = {
  package_clause(cx, node) {
    const outer = cx.package
    const name = node.field("name")
    const body = node.field("body")
    for (const part of name?.children ?? []) cx.facts.markLocal(part)
    cx.package = qualify(outer, name?.text ?? "")
    // Each clause opens a package whose names are in scope, which the default one's then are not.
    if (outer === "") cx.facts.spaces.pop()
    cx.facts.spaces.unshift(packageSpace(cx.package))
    cx.visit(body)
    if (body) cx.package = outer
  },
  "import_declaration export_declaration"(cx, node) {
    const commas = node.tokens.filter(({ type }) => type === ",")
    const clauses = Map.groupBy(node.children, ({ start }) => commas.findLastIndex((comma) => comma.start < start))
    for (const parts of clauses.values()) importClause(cx, node, parts)
  },
}

export function compilationUnit(cx: ScalaWalk, root: SyntaxNode): void {
  cx.facts.spaces.push(packageSpace(""))
  cx.visit(root)
}

function importClause(cx: ScalaWalk, node: SyntaxNode, parts: SyntaxNode[]): void {
  const last = parts.at(-1)
  const path = parts.slice(0, -1)
  if (!last) return
  const local = cx.locals.find(path[0]?.text ?? "")?.value
  const prefix = (length: number): Expr => {
    const names = path.slice(0, length).map(({ text }) => text)
    return local ? names.slice(1).reduce(member, local) : cx.module(names.join("."))
  }
  for (const [at, part] of path.entries()) {
    if (/^[a-z_]/.test(part.text)) cx.facts.markLocal(part)
    else cx.mention(part, prefix(at + 1), "import", node)
  }
  const holder = prefix(path.length)
  for (const selector of last.type === "namespace_selectors" ? last.children : [last]) {
    const name = selector.field("name") ?? selector
    const alias = selector.field("alias") ?? name
    if (selector.type === "namespace_wildcard") introduce(cx, node, "*", cx.facts.import(node, holder))
    else if (name.type !== "identifier") cx.visit(selector)
    else {
      const imported = cx.mention(name, member(holder, name.text), "import", node)
      cx.facts.import(node, imported)
      if (alias !== name) cx.mention(alias, imported, "import")
      if (alias.text !== "_") introduce(cx, node, alias.text, imported)
    }
  }
}

function introduce(cx: ScalaWalk, node: SyntaxNode, name: string, value: Expr): void {
  const { decls, bindings } = cx.facts
  if (node.type === "export_declaration") cx.alias(name, value, "both")
  else if (cx.functionDepth > 0) cx.alias(name, value)
  else {
    // A class has no scope but its members, so its imports are kept in the one around it.
    const [scope = -1] = enclosing(decls, cx.facts.scope).find(([, { kind }]) => !isTypeKind(kind)) ?? []
    bindings.push({ name, value, scope, visible: "inside" })
  }
}

/** What stands before a dot: a value, an object or a package. */
export function pathOf(cx: ScalaWalk, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN
  const value = cx.visit(node)
  const root = node.end - node.start < MAX_PACKAGE ? PACKAGE.exec(node.text)?.[1] : undefined
  if (!root || root === "this" || root === "super" || cx.locals.find(root)) return value
  return ifDeclared(cx.lookup(root), value, orElse(cx.module(PACKAGE_ONLY + node.text), value))
}
