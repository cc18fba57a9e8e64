// Namespaces, aliases and templates: what decides where a declaration is, and which names it sees.
import { type Expr, typeParam } from "../../ir/expr"
import { qualify } from "../../ir/facts"
import { scoped } from "../../lower/branches"
import type { DeclareOptions } from "../../lower/builder"
import type { Handler, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { unwind } from "../c/declarator"
import { blocksOf, inherited, LEAKS, PACK, qualifiedBy } from "../c/spaces"
import { functionName, lastNameOf, qualifiedType } from "./paths"
import type { CppWalk } from "./walk"

/** A declared name, which `Outer::name` places outside its scope. */
export interface Placed {
  name: SyntaxNode
  /** The last qualifier, without template arguments. */
  qualifier?: string
  options: DeclareOptions
}

export const SCOPES: Table<Handler<CppWalk>> = {
  namespace_definition: namespaceBlock,
  "namespace_alias_definition alias_declaration": alias,
  using_declaration: using,
  template_declaration: scoped(template),
}

function namespaceBlock(cx: CppWalk, node: SyntaxNode): void {
  const { namespace, isInternal } = cx
  const written = node.field("name")
  cx.isInternal ||= !written
  const enter = ([name, ...rest]: SyntaxNode[]): Expr => {
    if (!name) return cx.visit(node.field("body"))
    cx.namespace = qualify(cx.namespace, name.text)
    return cx.within(cx.declare(node, name, "module", { space: blocksOf(cx.namespace) }), () => enter(rest))
  }
  // What an inline or anonymous namespace holds is found in the one around it.
  enter(written && !node.hasToken("inline") ? namespaceParts(written) : [])
  cx.namespace = namespace
  cx.isInternal = isInternal
}

function namespaceParts(name: SyntaxNode): SyntaxNode[] {
  return name.type === "nested_namespace_specifier" ? name.children.flatMap(namespaceParts) : [name]
}

function alias(cx: CppWalk, node: SyntaxNode): void {
  const name = node.field("name")
  const target = node.children.at(-1)
  if (!name || !target) return
  const first = cx.facts.occurrences.length
  let type: Expr | undefined
  if (node.type === "alias_declaration") type = cx.type(target)
  else for (const part of namespaceParts(target)) type = qualifiedType(cx, part, type)
  // It is declared once its target is read, which may be its namesake from further out.
  const mentions = cx.facts.occurrences.slice(first)
  const decl = cx.publish(node, name, "type", { type, ...templateOf(node) })
  for (const mention of mentions) mention.source = decl.index
}

function using(cx: CppWalk, node: SyntaxNode): void {
  const target = node.children.at(-1)
  if (!target) return
  const name = lastNameOf(target)
  const isStandard = /^std\b/.test(target.text)
  if (node.hasToken("namespace")) {
    cx.alias("*", qualifiedType(cx, target))
    const leaks = cx.inHeader && cx.facts.scope < 0 && !isStandard
    if (leaks) cx.declare(node, name, "module", { name: LEAKS, space: LEAKS, isUnnamed: true })
    return
  }
  const { value, occurrence } = cx.operand(target)
  if (occurrence) occurrence.role = "import"
  if (cx.inType)
    cx.facts.bindings.push({ name: inherited(functionName(name)), value, scope: cx.facts.scope, visible: "inside" })
  // The prelude answers for the standard names that it has, and the rest are external.
  if (cx.inType || node.hasToken("enum") || isStandard) return
  if (cx.inHeader && !cx.inBody) cx.publish(node, name, "type", { type: value, isUnnamed: true })
  else cx.alias(name.text, value)
}

function template(cx: CppWalk, node: SyntaxNode): void {
  for (const parameter of node.field("parameters")?.children ?? []) {
    const name = parameterName(parameter)
    cx.visitAll([parameter.field("type"), parameter.field("default_type"), parameter.field("default_value")])
    if (!name) continue
    cx.facts.markLocal(name)
    cx.locals.bindType(name.text, typeParam(name.text))
  }
  cx.visitAll(node.children.slice(1))
}

function parameterName(parameter: SyntaxNode): SyntaxNode | undefined {
  const isTemplate = parameter.type === "template_template_parameter_declaration"
  const inner = isTemplate ? parameter.children.at(-1) : parameter
  if (inner?.field("type")) return unwind(inner.field("declarator")).name
  return inner?.field("name") ?? inner?.child("type_identifier")
}

/** What `template <…>` before a declaration adds to it. */
export function templateOf(node: SyntaxNode): DeclareOptions {
  let outer = node
  while (outer.parent?.type === "template_declaration") outer = outer.parent
  if (outer === node) return {}
  const parameters = node.parent?.field("parameters")?.children ?? []
  const labels = parameters.some(({ type }) => type.startsWith("variadic_")) ? [PACK] : undefined
  return { outer, labels, typeParams: parameters.map((parameter) => parameterName(parameter)?.text ?? "") }
}

export function place(cx: CppWalk, written: SyntaxNode): Placed {
  const path: string[] = []
  let name = written
  let owner: Expr | undefined
  for (let inner = name.field("name"); inner && name.type === "qualified_identifier"; inner = name.field("name")) {
    const scope = name.field("scope")
    owner = scope && qualifiedType(cx, scope, owner)
    if (scope) path.push(lastNameOf(scope).text)
    name = inner
  }
  const qualifier = path.at(-1)
  if (qualifier === undefined) return { name, options: {} }
  const container = qualify(cx.namespace, path.join("."))
  return { name, qualifier, options: { owner, container, space: qualifiedBy(qualifier) } }
}
