import { type Expr, instance, self, UNKNOWN } from "../../ir/expr"
import { Flag, isTypeKind, type SymbolKind } from "../../ir/facts"
import { OccurrenceFlag } from "../../ir/occurrence"
import { declareVariable } from "../../lower/assignments"
import type { DeclareOptions } from "../../lower/builder"
import { argumentsIn, invoke, namedCallee } from "../../lower/calls"
import { defineType } from "../../lower/classes"
import { ignored } from "../../lower/expressions"
import { defineFunction } from "../../lower/functions"
import type { Header, Parameter, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { namespaceSpace } from "./rules"
import { arrayOf, bestType, docblock } from "./types"
import { lastPartOf, type PhpHandler, type PhpWalk } from "./walk"

export const DECLARATIONS: Table<PhpHandler> = {
  namespace_definition(cx, node) {
    const name = node.field("name")
    for (const part of name?.children ?? []) cx.facts.markLocal(part)
    cx.namespace = name?.text ?? ""
    cx.imported.clear()
    cx.visit(node.field("body"))
  },
  namespace_use_declaration: useDeclaration,
  "class_declaration anonymous_class": classLike("class"),
  interface_declaration: classLike("interface"),
  trait_declaration: classLike("trait"),
  enum_declaration: classLike("enum"),
  "function_definition method_declaration": functionDefinition,
  property_declaration: properties,
  const_declaration(cx, node) {
    for (const { children } of node.childrenOf("const_element")) {
      declareVariable(cx, node, "constant", { name: children[0], value: children[1] })
    }
  },
  enum_case: (cx, node) =>
    void declareVariable(
      cx,
      node,
      "variant",
      { name: node.field("name"), value: node.field("value") },
      { type: cx.self },
    ),
  use_declaration: ignored,
  attribute(cx, node) {
    const [name] = node.children
    if (!name) return
    const args = argumentsIn(cx, node.child("arguments"))
    const callee = namedCallee(cx, lastPartOf(cx, name), cx.fullName(name.text, "class"))
    if (callee.occurrence) callee.occurrence.flags |= OccurrenceFlag.annotation
    invoke(cx, callee, args)
  },
}

export function placement(cx: PhpWalk, node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions {
  let flags = node.child("visibility_modifier")?.text === "private" ? 0 : Flag.exported
  if (node.child("static_modifier")) flags |= Flag.static
  if (node.field("attributes")) flags |= Flag.decorated
  if (name === "__invoke") flags |= Flag.callOperator
  if (name.startsWith("__")) flags |= Flag.implicit
  if (kind === "method" && name.startsWith("test") && cx.holder?.decl.name.endsWith("Test")) flags |= Flag.test
  const isGlobal = kind === "function" || isTypeKind(kind) || (kind === "constant" && !cx.holder)
  return { flags, space: isGlobal ? namespaceSpace(cx.namespace) : undefined }
}

function useDeclaration(cx: PhpWalk, node: SyntaxNode): void {
  const group = node.field("body")
  const prefix = group ? `${node.child("namespace_name")?.text}\\` : ""
  for (const clause of (group ?? node).childrenOf("namespace_use_clause")) {
    const [path] = clause.children
    if (!path) continue
    const fullName = (prefix + path.text).replace(/^\\/, "")
    const kind = (clause.field("type") ?? node.field("type"))?.text ?? "class"
    const name = lastPartOf(cx, path)
    const alias = clause.field("alias")
    const imported = cx.mention(name, cx.facts.import(clause, cx.module(fullName)), "import", clause)
    if (alias) cx.mention(alias, imported, "import")
    cx.imported.set(`${kind} ${(alias ?? name).text}`, fullName)
  }
}

function classLike(kind: SymbolKind): PhpHandler {
  return (cx, node) => {
    const name = node.field("name")
    const members = node.field("body")?.children ?? []
    const unnamed = { name: "class@anonymous", signature: "new class", space: undefined }
    const decl = cx.declare(node, name ?? node, kind, name ? {} : unnamed)
    const listed = (clause: SyntaxNode | undefined): Expr[] =>
      (clause?.children ?? []).filter(({ type }) => type !== "use_list").map((base) => cx.named(base, "class"))
    const outer = cx.holder
    docblock(cx, node)
    defineType(cx, decl, node, {
      bases() {
        const parents = listed(node.child("base_clause"))
        const traits = members.filter(({ type }) => type === "use_declaration").flatMap(listed)
        cx.holder = { decl, parent: parents[0] ?? UNKNOWN }
        // In the order in which PHP looks for a method.
        return [...traits, ...parents, ...listed(node.child("class_interface_clause"))].map((base) => instance(base))
      },
      members: () => cx.visitAll(members),
    })
    cx.holder = outer
    return self(decl.index)
  }
}

function functionDefinition(cx: PhpWalk, node: SyntaxNode): void {
  const name = node.field("name")
  if (!name) return
  const methodKind = name.text === "__construct" ? "constructor" : "method"
  const kind = node.type === "method_declaration" ? methodKind : "function"
  defineFunction(cx, cx.declare(node, name, kind, { flags: node.field("body") ? 0 : Flag.abstract }), node, {
    scope: "isolated",
  })
}

export function header(cx: PhpWalk, node: SyntaxNode): Header {
  const documented = docblock(cx, node)
  const parameters = (node.field("parameters")?.children ?? []).map((parameter): Parameter => {
    const written = parameter.field("name")
    const name = written?.type === "by_ref" ? written.children[0] : written
    const type = bestType(cx, parameter.field("type"), documented.get(name?.text ?? ""))
    const promote = (held: Expr): void => {
      const options = { type: held, parent: cx.holder?.decl.index, flags: Flag.parameter }
      if (name) cx.declare(parameter, name, "field", options)
    }
    cx.visit(parameter.field("attributes"))
    return {
      pattern: name,
      type,
      fallback: parameter.field("default_value"),
      collection: parameter.type === "variadic_parameter" ? arrayOf(type ?? UNKNOWN) : undefined,
      declares: parameter.type === "property_promotion_parameter" ? promote : undefined,
    }
  })
  return {
    parameters,
    result: bestType(cx, node.field("return_type"), documented.get("return")),
    body: node.field("body"),
  }
}

/** One that has no type holds whatever it is given. */
function properties(cx: PhpWalk, node: SyntaxNode): void {
  const documented = docblock(cx, node)
  for (const element of node.childrenOf("property_element")) {
    const name = element.field("name")
    if (!name) continue
    const decl = cx.declare(node, name, "field")
    cx.attributeTo(decl, () => {
      decl.type = bestType(cx, node.field("type"), documented.get(name.text) ?? documented.get("var"))
      if (!decl.type) cx.inferred.add(decl)
      cx.visitAll([element.field("default_value"), node.child("property_hook_list")])
    })
  }
}
