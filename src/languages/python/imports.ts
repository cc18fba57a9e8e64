import { type Expr, member } from "../../ir/expr"
import { Flag, isCallableKind } from "../../ir/facts"
import { folderOf } from "../../platform/paths"
import type { SyntaxNode } from "../../syntax/node"
import type { Context } from "./context"

export function importStatement(cx: Context, node: SyntaxNode): void {
  const { facts } = cx
  const from = node.field("module_name")?.text
  const module = from === undefined ? undefined : facts.import(node, facts.module(from))
  if (module && node.child("wildcard_import")) facts.alias("*", module, "both")
  for (const entry of node.fields("name")) {
    const name = (entry.field("name") ?? entry).text
    const alias = entry.field("alias")?.text
    if (module) {
      const value = isOwnPackage(facts.path, from!) ? facts.module(`.${name}`) : member(module, name)
      bind(cx, alias ?? name, `${from}.${name}`, facts.import(entry, value))
      continue
    }
    const value = facts.import(entry, facts.module(name))
    const top = name.split(".", 1)[0]!
    if (alias) bind(cx, alias, name, value)
    else bind(cx, top, top, facts.module(top))
  }
}

/** Flags what code outside the project may use: what `__all__` lists or else has a public name, and its public members. */
export function flagExports({ facts: { decls }, publicNames }: Context): void {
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

function bind(cx: Context, name: string, origin: string, value: Expr): void {
  if (cx.holder === -1) cx.facts.bindings.push({ name, value, scope: -1, visible: "both" })
  else cx.flow.assign(cx.flow.hoisted(name), value)
  if (!cx.imports.has(name) && (cx.holder === -1 || !cx.childOf(-1, name))) cx.imports.set(name, origin)
}
