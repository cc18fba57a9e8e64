import { builtin, classOf, type Expr, inRole, instance, member, self } from "../../ir/expr"
import { Flag, isCallableKind, isTypeKind, type SymbolKind } from "../../ir/facts"
import { declareVariable } from "../../lower/assignments"
import type { DeclareOptions } from "../../lower/builder"
import { annotate, argumentsIn, impliedCallee, invoke } from "../../lower/calls"
import { defineType } from "../../lower/classes"
import { type Construct, ignored } from "../../lower/expressions"
import { functionDeclaration, once } from "../../lower/functions"
import type { Lowering } from "../../lower/lowering"
import type { Header, Parameter, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { generateAccessors, generateBuilder } from "./lombok"
import { packageSpace } from "./rules"
import { arrayOf, fullName, packageName, withDimensions } from "./types"

const TEST_ANNOTATION = /^@(?:[\w.]+\.)?\w*Test(?:Factory)?\b/
/** Serialization and the launcher call these by name. */
const CALLED_BY_RUNTIME = /^(main|readObject|writeObject|readResolve|writeReplace|finalize|serialVersionUID)$/

export const DECLARATIONS: Table<Construct> = {
  package_declaration: (cx, node) => packageName(cx, node.children.at(-1) ?? node),
  import_declaration: importDeclaration,
  "class_declaration record_declaration": typeDeclaration("class"),
  "interface_declaration annotation_type_declaration": typeDeclaration("interface"),
  enum_declaration: typeDeclaration("enum"),
  "method_declaration annotation_type_element_declaration": functionDeclaration("method"),
  "constructor_declaration compact_constructor_declaration": functionDeclaration("constructor"),
  "field_declaration constant_declaration": fields,
  enum_constant: enumConstant,
  "annotation marker_annotation": annotation,
  module_declaration: ignored,
}

export function compilationUnit(cx: Lowering, root: SyntaxNode): void {
  cx.facts.spaces.push(packageSpace(root.child("package_declaration")?.children.at(-1)?.text ?? ""))
  cx.visit(root)
}

export function placement(cx: Lowering, node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions {
  const modifiers = node.child("modifiers")
  const annotations = modifiers?.children.map(({ text }) => text) ?? []
  const isPublic =
    cx.enclosing?.kind === "interface" || modifiers?.hasToken("public") || modifiers?.hasToken("protected")
  const isBodiless = node.type.endsWith("_declaration") && !node.field("body") && !modifiers?.hasToken("native")
  let flags = isTypeKind(kind) ? Flag.membersInScope | Flag.functional : 0
  if (isCallableKind(kind)) flags |= Flag.overloaded | (isBodiless ? Flag.abstract : 0)
  if (isPublic) flags |= Flag.exported
  if (modifiers?.hasToken("static")) flags |= Flag.static
  if (annotations.some((text) => text !== "@Override")) flags |= Flag.decorated
  if (annotations.some((text) => TEST_ANNOTATION.test(text))) flags |= Flag.test
  // What it overrides may be a library's, which then calls it.
  if (annotations.includes("@Override") || CALLED_BY_RUNTIME.test(name)) flags |= Flag.implicit
  return { flags, space: cx.facts.scope < 0 ? cx.facts.spaces[0] : undefined }
}

function importDeclaration(cx: Lowering, node: SyntaxNode): void {
  const [path] = node.children
  if (!path) return
  const imported = cx.facts.import(node, cx.module(path.text))
  const name = path.field("name") ?? path
  const holder = path.field("scope")
  if (node.child("asterisk")) {
    if (/^[A-Z]/.test(name.text)) fullName(cx, path, "import")
    else packageName(cx, path)
    cx.alias("*", imported)
  } else if (holder && node.hasToken("static")) {
    cx.alias(name.text, cx.mention(name, member(fullName(cx, holder, "import"), name.text), "import", path))
  } else cx.alias(name.text, fullName(cx, path, "import"))
}

function typeDeclaration(kind: SymbolKind): Construct {
  return (cx, node) => {
    const name = node.field("name")
    if (!name) return
    const decl = cx.declare(node, name, kind, { bases: [] })
    generateBuilder(cx, node, decl)
    const interfaces = (node.field("interfaces") ?? node.child("extends_interfaces"))?.children[0]?.children ?? []
    const implied = kind === "enum" ? [builtin("Enum", self(decl.index))] : []
    defineType(cx, decl, node, {
      bases: () => [...implied, ...[...node.fields("superclass"), ...interfaces].map(cx.type)],
      members() {
        recordComponents(cx, node)
        cx.visitAll([node.field("permits"), node.field("body")])
      },
    })
  }
}

/** Each is a field, and an accessor unless the record declares its own. */
function recordComponents(cx: Lowering, record: SyntaxNode): void {
  const accessors = record.field("body")?.children.filter((method) => method.field("parameters")?.children.length === 0)
  for (const component of record.field("parameters")?.children ?? []) {
    const name = component.field("name")
    if (!name) continue
    const type = cx.type(component.field("type"))
    const isDeclared = accessors?.some((method) => method.field("name")?.text === name.text)
    if (!isDeclared) cx.declare(component, name, "method", { type, params: [], flags: Flag.exported })
    cx.declare(component, name, "field", { type, flags: Flag.implicit })
  }
}

export function anonymousClass(cx: Lowering, body: SyntaxNode, written: SyntaxNode, base: Expr): Expr {
  const name = `new ${written.text.replace(/<[\s\S]*/, "").replace(/.*\./, "")}`
  const options = { name, flags: Flag.local | Flag.membersInScope | Flag.implicit, bases: [base], body }
  const decl = cx.facts.declare(body.parent ?? body, written, "class", { ...options, isUnnamed: true })
  return instance(defineType(cx, decl, body, { members: () => cx.visit(body) }))
}

export function header(cx: Lowering, node: SyntaxNode): Header {
  // A compact constructor has its record's parameters.
  const list = node.field("parameters") ?? node.parent?.parent?.field("parameters")
  const written = list?.type === "identifier" ? [list] : (list?.children ?? [])
  const parameters = written.filter(({ type }) => type !== "receiver_parameter").map((each) => parameterOf(cx, each))
  cx.visitAll([node.child("throws"), node.field("value")])
  const isLambda = node.type === "lambda_expression"
  return { parameters, result: isLambda ? undefined : cx.type(node.field("type")), body: node.field("body") }
}

function parameterOf(cx: Lowering, node: SyntaxNode): Parameter {
  if (node.type === "identifier") return { pattern: node }
  cx.visit(node.child("modifiers"))
  const spread = node.child("variable_declarator")
  const written = node.field("type") ?? node.children.find(({ type }) => type !== "modifiers")
  const type = withDimensions(cx.type(written), node)
  return { pattern: (spread ?? node).field("name"), type, collection: spread && arrayOf(type) }
}

function fields(cx: Lowering, node: SyntaxNode): void {
  const modifiers = node.child("modifiers")
  const isConstant =
    node.type === "constant_declaration" || (modifiers?.hasToken("static") && modifiers.hasToken("final"))
  const written = once(() => cx.type(node.field("type")))
  for (const declarator of node.fields("declarator")) {
    const field = declareVariable(cx, node, isConstant ? "constant" : "field", {
      name: declarator.field("name"),
      type: () => withDimensions(written(), declarator),
      value: declarator.field("value"),
    })
    if (field) generateAccessors(cx, node, field)
  }
}

function enumConstant(cx: Lowering, node: SyntaxNode): void {
  const name = node.field("name")
  if (!name) return
  const decl = cx.declare(node, name, "variant", { type: cx.self, flags: Flag.static | Flag.exported })
  cx.attributeTo(decl, () => {
    const args = node.field("arguments")
    const body = node.field("body")
    if (args) invoke(cx, impliedCallee(cx, name, classOf(cx.self)), argumentsIn(cx, args))
    if (body) anonymousClass(cx, body, name, cx.self)
  })
}

function annotation(cx: Lowering, node: SyntaxNode): void {
  const name = node.field("name")
  if (!name) return
  const type = name.children.length > 0 ? cx.module(name.text) : cx.lookup(name.text)
  const args = (node.field("arguments")?.children ?? []).map((argument) =>
    argument.type === "element_value_pair"
      ? { label: argument.field("key"), value: argument.field("value") }
      : { value: argument },
  )
  annotate(cx, name.field("name") ?? name, type, args, (key) => inRole("call", member(instance(type), key)))
}
