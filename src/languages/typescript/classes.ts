import { builtin, declared, type Expr, instance, self, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag } from "../../ir/facts"
import { extendOver } from "../../lower/builder"
import { addBases, defineType } from "../../lower/classes"
import type { SyntaxNode } from "../../syntax/node"
import { angularDecorator } from "../templates/angular"
import { defineMethod } from "./functions"
import { documentedTypes } from "./jsdoc"
import { functionIn, keyOf, methodKind, operandsOf } from "./nodes"
import { typeArguments } from "./types"
import type { ScriptWalk } from "./walk"

const METHODS = new Set(["method_definition", "method_signature", "abstract_method_signature"])
const FIELDS = new Set(["public_field_definition", "field_definition", "property_signature"])
const SIGNATURES = new Set(["call_signature", "construct_signature", "index_signature"])

/** Walks a class, an interface, an enum or a type alias as the definition of `decl`, or as a further part of it. */
export function defineClass(cx: ScriptWalk, decl: Declared, node: SyntaxNode): Expr {
  decorateWith(cx, decl, [...node.fields("decorator"), ...(node.parent?.fields("decorator") ?? [])])
  return defineType(cx, decl, node, {
    bases: () => heritageOf(cx, node),
    members() {
      const ownName = node.type === "class" ? node.field("name") : undefined
      if (ownName) cx.bindSymbol(ownName.text, declared(decl.index))
      if (decl.kind === "type") defineAlias(cx, decl, node.field("value"))
      else if (decl.kind === "enum") defineVariants(cx, decl, node.field("body"))
      else defineMembers(cx, decl, node.field("body"))
    },
  })
}

export function classExpression(cx: ScriptWalk, node: SyntaxNode): Expr {
  const name = node.field("name")
  const options = name ? {} : { name: "(anonymous)", signature: "class" }
  return defineClass(cx, cx.declareMember(undefined, node, name ?? node, "class", options), node)
}

function heritageOf(cx: ScriptWalk, node: SyntaxNode): Expr[] {
  const extended = node.child("extends_type_clause")
  if (extended) return extended.children.map(cx.type)
  return (node.child("class_heritage")?.children ?? []).flatMap((clause) => {
    if (clause.type === "implements_clause") return clause.children.map(cx.type)
    return instance(cx.visit(clause.type === "extends_clause" ? clause.children[0] : clause), typeArguments(cx, clause))
  })
}

/** An alias of an object type has members, as an interface does. */
function defineAlias(cx: ScriptWalk, decl: Declared, value: SyntaxNode | undefined): void {
  if (!value) return
  const parts = value.type === "intersection_type" ? operandsOf(value) : [value]
  const hasMembers = (part: SyntaxNode): boolean =>
    part.type === "object_type" && part.children.some(({ type }) => !SIGNATURES.has(type))
  if (!parts.some(hasMembers)) {
    decl.type = cx.type(value)
    return
  }
  for (const part of parts) {
    if (hasMembers(part)) defineMembers(cx, decl, part)
    else addBases(decl, [cx.type(part)])
  }
}

function defineVariants(cx: ScriptWalk, holder: Declared, body: SyntaxNode | undefined): void {
  for (const entry of body?.children ?? []) {
    const variant = cx.declareMember(holder, entry, entry.field("name") ?? entry, "variant")
    variant.type = builtin(`${holder.name}.${variant.name}`)
    cx.attributeTo(variant, () => cx.visit(entry.field("value")))
    cx.bindSymbol(variant.name, declared(variant.index), false)
  }
}

function defineMembers(cx: ScriptWalk, holder: Declared, body: SyntaxNode | undefined): void {
  const entries = body?.children ?? []
  const methods = Map.groupBy(
    entries.filter(({ type }) => METHODS.has(type)),
    methodKey,
  )
  const bodies: (() => void)[] = []
  let decorators: SyntaxNode[] = []
  for (const entry of entries) {
    const name = entry.field("name") ?? entry.field("property")
    const overloads = METHODS.has(entry.type) ? methods.get(methodKey(entry)) : undefined
    if (entry.type === "decorator") decorators.push(entry)
    else if (SIGNATURES.has(entry.type)) addBases(holder, [cx.type(entry)])
    else if (!name || !(overloads || FIELDS.has(entry.type))) {
      bodies.push(() => cx.withReceiver(declared(holder.index), () => cx.visitAll(entry.children)))
    } else if (!overloads || overloads.at(-1) === entry) {
      bodies.push(declareEntry(cx, holder, { node: entry, name, decorators, overloads: overloads?.slice(0, -1) ?? [] }))
      decorators = []
    }
  }
  // Every member is declared by now, so `this.x = …` in a body can tell whether it adds one.
  for (const walk of bodies) walk()
}

function methodKey(node: SyntaxNode): string {
  const keywords = ["static", "get", "set"].filter((keyword) => node.hasToken(keyword))
  return `${keywords} ${node.field("name")?.text}`
}

interface Entry {
  node: SyntaxNode
  name: SyntaxNode
  decorators: SyntaxNode[]
  overloads: SyntaxNode[]
}

/** Declares a method or field, and returns the walk of its inside. */
function declareEntry(cx: ScriptWalk, holder: Declared, { node, name, decorators, overloads }: Entry): () => void {
  const definition = METHODS.has(node.type) ? node : functionIn(node.field("value"))
  const isStatic = node.hasToken("static")
  const functionKind = keyOf(name) === "constructor" ? "constructor" : methodKind(node)
  const decl = cx.declareMember(holder, node, name, definition ? functionKind : "field", {
    flags: isStatic ? Flag.static : 0,
    outer: overloads[0] ?? decorators[0] ?? node,
    body: definition?.field("body"),
  })
  extendOver(decl, node)
  if (!definition && !node.field("type")) cx.inferred.add(decl)
  const receiver = isStatic ? declared(holder.index) : self(holder.index)
  return () => {
    decorateWith(cx, decl, [...decorators, ...node.fields("decorator")])
    if (name.type === "computed_property_name") cx.visit(name)
    const written = cx.attributeTo(decl, () => cx.annotation(node.field("type")))
    const annotation = written ?? (definition ? undefined : documentedTypes(cx, node)?.get("@type"))
    const expected = annotation && (() => annotation)
    if (definition) {
      defineMethod(cx, decl, definition, { receiver, expected, overloads, documented: node })
      return
    }
    const value = cx.attributeTo(decl, () => cx.withReceiver(receiver, () => cx.visit(node.field("value"), expected)))
    if (annotation || value !== UNKNOWN) decl.type = annotation ?? value
    if (annotation) cx.inferred.delete(decl)
  }
}

function decorateWith(cx: ScriptWalk, decl: Declared, decorators: SyntaxNode[]): void {
  if (decorators.length === 0) return
  decl.flags |= Flag.decorated
  cx.attributeTo(decl, () => {
    cx.visitAll(decorators)
    if (decl.kind === "class") for (const decorator of decorators) angularDecorator(cx.facts, decl, decorator)
  })
}
