import { type Expr, member, self, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, isTypeKind, type SymbolKind } from "../../ir/facts"
import { type DeclareOptions, extendOver } from "../../lower/builder"
import { namedCallee, recordCall } from "../../lower/calls"
import { defineType } from "../../lower/classes"
import type { Construct } from "../../lower/expressions"
import { giveSignature, once, walkFunction } from "../../lower/functions"
import type { Lowering } from "../../lower/lowering"
import type { Table } from "../../lower/meaning"
import { expand } from "../../lower/tables"
import { bindTypeParameters, typeMention } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import { functionTaking, headerOf } from "./functions"
import { EXTENSIONS } from "./rules"
import { initialize } from "./statements"
import { isTypePart, typeIn, typesIn } from "./types"

const TYPE_KINDS = expand<SymbolKind>({ mixin_declaration: "trait", enum_declaration: "enum" })
const CALLED_BY_LANGUAGE = /^(main|toString|hashCode|noSuchMethod|toJson|operator.*)$/

export const DECLARATIONS: Table<Construct> = {
  "class_definition mixin_declaration enum_declaration extension_declaration extension_type_declaration":
    typeDeclaration,
  type_alias: alias,
  enum_constant(cx, node) {
    const name = node.field("name")
    const decl = name && cx.declare(node, name, "variant", { type: cx.self, flags: Flag.static })
    cx.attributeTo(decl, () => cx.visit(node.child("argument_part")))
  },
  lambda_expression: (cx, node) => declareFunction(cx, node, node.field("parameters"), node.field("body"), []),
}

export function placement(cx: Lowering, node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions {
  let flags = name.startsWith("_") ? Flag.private : Flag.exported
  if (isTypeKind(kind)) flags |= Flag.membersInScope
  if (node.hasToken("static")) flags |= Flag.static
  if (name === "call") flags |= Flag.callOperator
  if (CALLED_BY_LANGUAGE.test(name)) flags |= Flag.implicit
  const extendsOther = cx.enclosing?.owner !== undefined && !node.hasToken("static")
  return { flags, space: extendsOther ? EXTENSIONS : undefined }
}

/** A file or a type's body. A member's annotations, type, signature and body lie side by side in it. */
export function members(cx: Lowering, { children }: SyntaxNode): void {
  let before: SyntaxNode[] = []
  for (const [at, node] of children.entries()) {
    const isWrapper = node.type === "declaration" || node.type === "method_signature"
    const parts = isWrapper ? node.children : [node]
    const signature = parts.find(({ type }) => type.endsWith("_signature"))
    const variables = parts.find(({ type }) => type.endsWith("_list"))
    const body = children[at + 1]?.type === "function_body" ? children[at + 1] : undefined
    if (node.type === "annotation" || node.type.endsWith("_builtin") || isTypePart(node)) {
      before.push(node)
      continue
    }
    if (signature) declareFunction(cx, node, signature, body, before)
    else if (variables) declareVariables(cx, node, variables, [...before, ...parts])
    else if (node.type !== "function_body") cx.visitAll([...before, node])
    before = []
  }
}

function annotateWith(cx: Lowering, decl: Declared, nodes: SyntaxNode[]): void {
  for (const annotation of nodes.filter(({ type }) => type === "annotation")) {
    decl.flags |= annotation.text === "@override" ? Flag.implicit : Flag.decorated
    cx.attributeTo(decl, () => cx.visit(annotation))
  }
}

function typeDeclaration(cx: Lowering, node: SyntaxNode): void {
  const application = node.child("mixin_application_class")
  const name = (application ?? node).child("identifier")
  const body = node.children.find(({ type }) => type.endsWith("_body"))
  const naming = name
    ? {}
    : { name: `on ${node.field("class")?.text}`, isUnnamed: true, flags: Flag.private | Flag.implicit }
  const decl = cx.declare(node, name ?? node.tokens[0] ?? node, TYPE_KINDS.get(node.type) ?? "class", {
    body,
    ...naming,
  })
  annotateWith(cx, decl, node.children)
  const isExtension = node.type === "extension_declaration"
  const extended = (): Expr => {
    decl.owner = cx.attributeTo(decl, () => typeIn(cx, node.children)) ?? UNKNOWN
    return decl.owner
  }
  defineType(cx, decl, node, {
    bases: () =>
      isExtension ? [] : basesOf(cx, node, node.field("superclass") ?? application?.child("mixin_application")),
    receiver: isExtension ? extended : undefined,
    members() {
      const representation = node.field("representation")
      const field = representation?.field("name")
      if (representation && field)
        cx.declare(representation, field, "field", { type: typeIn(cx, representation.children) })
      if (body) members(cx, body)
      flagParameters(cx, decl, body)
    },
  })
}

/** A constructor's `this.size` lets an argument with that label fill the field. */
function flagParameters(cx: Lowering, type: Declared, body: SyntaxNode | undefined): void {
  const filled = new Set(body?.text.match(/(?<=\bthis\.)\w+(?=\s*[,})=])/g))
  for (const decl of cx.facts.decls.slice(type.index)) {
    if (decl.kind === "field" && filled.has(decl.name)) decl.flags |= Flag.parameter
  }
}

/** The superclass comes first, since `super(…)` means it. A mixin's `on` types count as bases. */
function basesOf(cx: Lowering, node: SyntaxNode, superclass: SyntaxNode | undefined): Expr[] {
  const lists = [superclass, node, (superclass ?? node).child("mixins"), node.child("interfaces")]
  return lists.flatMap((list) => typesIn(cx, list?.children))
}

function alias(cx: Lowering, node: SyntaxNode): void {
  const list = node.child("formal_parameter_list")
  const names = node.childrenOf("type_identifier")
  const name = list ? names.at(-1) : names[0]
  if (!name) return
  const decl = cx.declare(node, name, "type")
  const read = (): Expr | undefined => {
    decl.typeParams = bindTypeParameters(cx, node)
    const written = typeIn(
      cx,
      node.children.filter((part) => part !== name),
    )
    return list ? functionTaking(cx, list, written) : written
  }
  decl.type = cx.attributeTo(decl, () => cx.block(read))
}

function declareVariables(cx: Lowering, node: SyntaxNode, list: SyntaxNode, parts: SyntaxNode[]): void {
  const written = parts.some(isTypePart) ? once(() => typeIn(cx, parts) ?? UNKNOWN) : undefined
  const holder = cx.enclosing
  const isConstant = list.type === "static_final_declaration_list"
  const variableKind = holder ? "field" : "variable"
  for (const variable of list.children) {
    const name = variable.child("identifier")
    if (!name) continue
    const decl = cx.declare(node, name, isConstant ? "constant" : variableKind)
    if (variable === list.children[0]) annotateWith(cx, decl, parts)
    decl.type = cx.attributeTo(decl, () => cx.inFunction(() => initialize(cx, variable, written?.())))
  }
}

function declareFunction(
  cx: Lowering,
  node: SyntaxNode,
  signature: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  before: SyntaxNode[],
): void {
  const [first, second] = signature?.childrenOf("identifier") ?? []
  const at = second ?? first ?? signature?.token("operator")
  if (!signature || !at) return
  const kind = kindOf(cx, signature)
  const isConstructor = kind === "constructor"
  const symbol = first
    ? undefined
    : cx.facts.source.slice(at.end, signature.child("formal_parameter_list")?.start).trim()
  // The unnamed constructor is called `new`, so that it does not hide its class.
  const unnamed = isConstructor && !second ? "new" : undefined
  const flags = (isConstructor && second ? Flag.static : 0) | (body || isConstructor ? 0 : Flag.abstract)
  const decl = cx.declare(node, at, kind, {
    name: symbol ? `operator${symbol}` : unnamed,
    flags,
    body,
    isUnnamed: !first,
  })
  if (body) extendOver(decl, body)
  annotateWith(cx, decl, before)
  const walked = cx.attributeTo(decl, () => {
    if (first && second) typeMention(cx, first)
    if (signature.type.startsWith("redirecting_")) redirect(cx, signature)
    return walkFunction(cx, signature, { header: () => headerOf(cx, signature, body) })
  })
  if (kind === "property") decl.type = signature.type === "getter_signature" ? walked.result : walked.params[0]
  else giveSignature(decl, walked)
  if (isConstructor) decl.type = self(decl.parent)
}

function kindOf(cx: Lowering, { type }: SyntaxNode): SymbolKind {
  if (type.endsWith("constructor_signature")) return "constructor"
  if (type === "getter_signature" || type === "setter_signature") return "property"
  return cx.enclosing && cx.functionDepth === 0 ? "method" : "function"
}

/** `factory Cart.empty() = EmptyCart.create;` */
function redirect(cx: Lowering, signature: SyntaxNode): void {
  const [type, name] = signature.childrenOf("type_identifier")
  if (!type) return
  const callee = name
    ? namedCallee(cx, name, member(typeMention(cx, type), name.text), true)
    : namedCallee(cx, type, cx.lookup(type.text))
  recordCall(cx, callee, { k: "call", of: callee.value, items: [] }, [])
}
