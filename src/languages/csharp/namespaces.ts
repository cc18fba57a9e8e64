import { type Expr, instance, Op } from "../../ir/expr"
import { qualify } from "../../ir/facts"
import { extendOver, type FactsBuilder } from "../../lower/builder"
import type { Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { statements } from "./declarations"
import { blocksOf, GLOBAL_USINGS } from "./spaces"
import { dottedName } from "./types"
import type { CSharpHandler, CSharpWalk } from "./walk"

export const NAMESPACES: Table<CSharpHandler> = {
  using_directive: usingDirective,
  namespace_declaration: (cx, node) => namespaceBlock(cx, node, node.field("body")?.children ?? []),
}

export function compilationUnit(cx: CSharpWalk, root: SyntaxNode): void {
  const fileScoped = root.child("file_scoped_namespace_declaration")
  const at = fileScoped ? root.children.indexOf(fileScoped) : root.children.length
  statements(
    cx,
    root.children.slice(0, at).flatMap((node) => (node.type === "global_statement" ? node.children : node)),
  )
  if (fileScoped) namespaceBlock(cx, fileScoped, root.children.slice(at + 1))
  importNamedTypes(cx.facts)
}

/** A using directive names no file, so a file imports those whose types it names. */
function importNamedTypes({ occurrences, imports }: FactsBuilder): void {
  const seen = new Set<string>()
  for (const { role, name, line, source, target: meaning } of occurrences) {
    const target = typeCreatedBy(meaning) ?? meaning
    if (role === "import" || (target.k !== "name" && target.k !== "send") || seen.has(name)) continue
    seen.add(name)
    imports.push({ line, source, target })
  }
}

function typeCreatedBy(expr: Expr): Expr | undefined {
  const created = expr.k === "call" && expr.of.k === "member" && expr.of.name === Op.class ? expr.of.of : undefined
  return created?.k === "instance" ? created.of : undefined
}

function usingDirective(cx: CSharpWalk, node: SyntaxNode): void {
  const alias = node.field("name")
  const target = node.children.at(-1)
  if (!target) return
  const bind = (): void => {
    const named = cx.facts.import(
      node,
      dottedName(cx, target, "import", (root) => cx.module(root)),
    )
    if (!alias) cx.alias("*", instance(named))
    else cx.alias(alias.text, cx.mention(alias, target.text.endsWith(">") ? cx.type(target) : named, "import"))
  }
  if (node.hasToken("global")) {
    cx.globalUsings ??= cx.facts.declare(node, node, "module", { name: GLOBAL_USINGS, space: GLOBAL_USINGS })
    cx.within(cx.globalUsings, bind)
  } else bind()
}

function namespaceBlock(cx: CSharpWalk, node: SyntaxNode, members: SyntaxNode[]): void {
  const outer = cx.namespace
  const enter = ([name, ...rest]: SyntaxNode[]): unknown => {
    if (!name) return cx.visitAll(members)
    cx.namespace = qualify(cx.namespace, name.text)
    const decl = cx.facts.declare(node, name, "module", { space: blocksOf(cx.namespace) })
    extendOver(decl, members.at(-1) ?? node)
    return cx.within(decl, () => enter(rest))
  }
  enter(nameParts(node.field("name")))
  cx.namespace = outer
}

function nameParts(name: SyntaxNode | undefined): SyntaxNode[] {
  if (name?.type === "qualified_name") return name.children.flatMap(nameParts)
  return name ? [name] : []
}
