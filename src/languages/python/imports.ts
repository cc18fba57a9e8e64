import { type Expr, member } from "../../ir/expr"
import { Flag, isCallableKind } from "../../ir/facts"
import { folderOf } from "../../platform/paths"
import type { SyntaxNode } from "../../syntax/node"
import type { PythonWalk } from "./walk"

export function importStatement(cx: PythonWalk, node: SyntaxNode): void {
  const from = node.field("module_name")
  const module = from && cx.facts.import(node, modulePath(cx, from))
  if (module && node.child("wildcard_import")) cx.alias("*", module, "both")
  for (const entry of node.fields("name")) {
    const name = entry.field("name") ?? entry
    const alias = entry.field("alias")
    const isSubmodule = from !== undefined && isOwnPackage(cx.facts.path, from.text)
    const named = module && (isSubmodule ? cx.module(`.${name.text}`) : member(module, name.text))
    const value = cx.facts.import(entry, named ? cx.mention(name, named, "import") : modulePath(cx, name))
    if (alias) cx.mention(alias, value, "import")
    const [top = ""] = name.text.split(".", 1)
    if (from) bindImport(cx, (alias ?? name).text, `${from.text}.${name.text}`, value)
    else if (alias) bindImport(cx, alias.text, name.text, value)
    else bindImport(cx, top, top, cx.module(top))
  }
}

/** The parts of a module's path name files and folders, which are no symbols. */
function modulePath(cx: PythonWalk, node: SyntaxNode): Expr {
  for (const part of (node.child("dotted_name") ?? node).childrenOf("identifier")) cx.facts.markLocal(part)
  return cx.module(node.text)
}

/** Flags what code outside the project may use: what `__all__` lists or else has a public name, and its public members. */
export function flagExports({ facts: { decls }, publicNames }: PythonWalk): void {
  for (const decl of decls) {
    const parent = decls[decl.parent]
    const isPublic = !decl.name.startsWith("_") || decl.name.endsWith("__")
    const isExported = parent
      ? isPublic && parent.flags & Flag.exported && !isCallableKind(parent.kind)
      : (publicNames?.has(decl.name) ?? isPublic)
    if (isExported && !(decl.flags & Flag.local)) decl.flags |= Flag.exported
  }
}

/** A package that imports from itself means a submodule, not the name that this very import binds. */
function isOwnPackage(path: string, specifier: string): boolean {
  if (!/(^|\/)__init__\.pyi?$/.test(path)) return false
  return (
    specifier === "." ||
    (`/${folderOf(path)}`.endsWith(`/${specifier.replaceAll(".", "/")}`) && specifier.includes(".")) ||
    folderOf(path).replace(/^(.*\/)?src\//, "") === specifier
  )
}

function bindImport(cx: PythonWalk, name: string, origin: string, value: Expr): void {
  if (cx.holder === -1) cx.facts.bindings.push({ name, value, scope: -1, visible: "both" })
  else cx.bindSymbol(name, value)
  if (!cx.imports.has(name) && (cx.holder === -1 || !cx.childOf(-1, name))) cx.imports.set(name, origin)
}
