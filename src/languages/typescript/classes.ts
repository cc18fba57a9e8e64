import { builtin, declared, type Expr, instance, self, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { type Context, functionIn, keyOf } from "./context"
import { defineFunction, extendOver } from "./functions"
import { documentedTypes } from "./jsdoc"
import { bindTypeParameters, operandsOf, signatureType, typeArguments, typeOf } from "./types"

const METHODS = new Set(["method_definition", "method_signature", "abstract_method_signature"])
const FIELDS = new Set(["public_field_definition", "field_definition", "property_signature"])
const SIGNATURES = new Set(["call_signature", "construct_signature", "index_signature"])

/** Walks a class, an interface, an enum or a type alias as the definition of `decl`, or as a further part of it. */
export function defineType(cx: Context, decl: Declared, node: SyntaxNode): Expr {
  const walk = (): void => {
    const ownName = node.type === "class" ? node.field("name") : undefined
    if (ownName) cx.flow.bind(ownName.text, declared(decl.index))
    decorate(cx, decl, [...node.fields("decorator"), ...(node.parent?.fields("decorator") ?? [])])
    cx.flow.bind("this", self(decl.index))
    const typeParams = bindTypeParameters(cx, node)
    decl.typeParams ??= typeParams
    if (decl.kind === "type") defineAlias(cx, decl, node.field("value"))
    else if (decl.kind === "enum") defineVariants(cx, decl, node.field("body"))
    else {
      addBases(decl, heritageOf(cx, node))
      defineMembers(cx, decl, node.field("body"))
    }
  }
  cx.facts.within(decl, () => cx.block(walk))
  return declared(decl.index)
}

export function addBases(decl: Declared, bases: Expr[]): void {
  if (bases.length > 0) decl.bases = [...(decl.bases ?? []), ...bases]
}

export function methodKind(node: SyntaxNode): SymbolKind {
  return node.hasToken("get") || node.hasToken("set") ? "property" : "method"
}

function heritageOf(cx: Context, node: SyntaxNode): Expr[] {
  const clauses = (node.child("class_heritage") ?? node.child("extends_type_clause"))?.children ?? []
  return clauses.flatMap((clause) => {
    if (clause.type === "implements_clause") return clause.children.map((type) => typeOf(cx, type))
    if (clause.parent!.type === "extends_type_clause") return typeOf(cx, clause)
    return instance(cx.visit(clause.type === "extends_clause" ? clause.children[0] : clause), typeArguments(cx, clause))
  })
}

/** An alias of an object type has members, as an interface does. */
function defineAlias(cx: Context, decl: Declared, value: SyntaxNode | undefined): void {
  const parts = value?.type === "intersection_type" ? operandsOf(value) : value ? [value] : []
  const hasMembers = (part: SyntaxNode): boolean =>
    part.type === "object_type" && part.children.some(({ type }) => !SIGNATURES.has(type))
  if (!parts.some(hasMembers)) decl.type = typeOf(cx, value)
  else
    for (const part of parts) {
      if (hasMembers(part)) defineMembers(cx, decl, part)
      else addBases(decl, [typeOf(cx, part)])
    }
}

function defineVariants(cx: Context, holder: Declared, body: SyntaxNode | undefined): void {
  for (const entry of body?.children ?? []) {
    const variant = cx.declareMember(holder, entry, entry.field("name") ?? entry, "variant")
    variant.type = builtin(`${holder.name}.${variant.name}`)
    cx.visit(entry.field("value"))
  }
}

function defineMembers(cx: Context, holder: Declared, body: SyntaxNode | undefined): void {
  const entries = body?.children ?? []
  const methods = Map.groupBy(
    entries.filter(({ type }) => METHODS.has(type)),
    methodKey,
  )
  const bodies: (() => void)[] = []
  let decorators: SyntaxNode[] = []
  for (const entry of entries) {
    const name = entry.field("name") ?? entry.field("property")
    const overloads = METHODS.has(entry.type) ? methods.get(methodKey(entry))! : undefined
    if (entry.type === "decorator") decorators.push(entry)
    else if (SIGNATURES.has(entry.type)) addBases(holder, [signatureType(cx, entry)])
    else if (!name || !(overloads || FIELDS.has(entry.type))) bodies.push(() => staticBlock(cx, holder, entry))
    else if (!overloads || overloads.at(-1) === entry) {
      bodies.push(declareEntry(cx, holder, entry, name, decorators, overloads?.slice(0, -1) ?? []))
      decorators = []
    }
  }
  // Every member is declared by now, so `this.x = …` in a body can tell whether it adds one.
  for (const walk of bodies) walk()
}

function methodKey(node: SyntaxNode): string {
  const accessor = node.hasToken("get") ? "get" : node.hasToken("set") ? "set" : ""
  return `${node.hasToken("static")} ${accessor} ${node.field("name")?.text}`
}

function staticBlock(cx: Context, holder: Declared, node: SyntaxNode): void {
  cx.block(() => {
    cx.flow.bind("this", declared(holder.index))
    cx.visitAll(node.children)
  })
}

/** Declares a method or field, and returns the walk of its inside. */
function declareEntry(
  cx: Context,
  holder: Declared,
  node: SyntaxNode,
  name: SyntaxNode,
  decorators: SyntaxNode[],
  overloads: SyntaxNode[],
): () => void {
  const definition = METHODS.has(node.type) ? node : functionIn(node.field("value"))
  const isStatic = node.hasToken("static")
  const kind = !definition ? "field" : keyOf(name) === "constructor" ? "constructor" : methodKind(node)
  const decl = cx.declareMember(holder, node, name, kind, {
    flags: isStatic ? Flag.static : 0,
    outer: overloads[0] ?? decorators[0] ?? node,
    body: definition?.field("body"),
  })
  extendOver(decl, node)
  if (!definition && !node.field("type")) cx.inferred.add(decl)
  const receiver = isStatic ? declared(holder.index) : self(holder.index)
  return () => {
    decorate(cx, decl, [...decorators, ...node.fields("decorator")])
    if (name.type === "computed_property_name") cx.visit(name)
    const written = node.field("type")
    const annotation = cx.facts.within(decl, () => (written ? typeOf(cx, written) : undefined))
    const expectation = annotation && (() => annotation)
    if (definition) defineFunction(cx, decl, definition, { receiver, expectation, overloads, documented: node })
    else defineField(cx, decl, node, receiver, annotation ?? documentedTypes(cx, node)?.get("@type"))
  }
}

function defineField(
  cx: Context,
  decl: Declared,
  node: SyntaxNode,
  receiver: Expr,
  annotation: Expr | undefined,
): void {
  const initializer = node.field("value")
  const initialize = (): Expr => {
    cx.flow.bind("this", receiver)
    return cx.visit(initializer, annotation && (() => annotation))
  }
  const value = initializer ? cx.facts.within(decl, () => cx.block(initialize)) : UNKNOWN
  if (annotation || value !== UNKNOWN) decl.type = annotation ?? value
  if (annotation) cx.inferred.delete(decl)
}

function decorate(cx: Context, decl: Declared, decorators: SyntaxNode[]): void {
  if (decorators.length === 0) return
  decl.flags |= Flag.decorated
  cx.facts.within(decl, () => cx.visitAll(decorators))
}
