import { builtin, type Expr, functionOf, instance, SELF_TYPE, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, isCallableKind, type SymbolKind } from "../../ir/facts"
import { initialize } from "../../lower/assignments"
import type { DeclareOptions } from "../../lower/builder"
import { defineType, generateMember, typeAlias } from "../../lower/classes"
import { ignored } from "../../lower/expressions"
import { defineFunction, walkFunction } from "../../lower/functions"
import type { Header, Parameter, Table } from "../../lower/meaning"
import { childOf } from "../../lower/parts"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import { extensionSpace, TOP } from "./rules"
import { isType, typeIn, typesIn } from "./types"
import { memberOf, type SwiftHandler, type SwiftWalk, withoutBackticks } from "./walk"

const TYPE_KINDS = expand<SymbolKind>({ struct: "struct", enum: "enum", protocol: "interface", extension: "impl" })
const HOLDS_MEMBERS = /^(source_file|(enum_)?class_body|protocol_body)$/
const CALLED_BY_LANGUAGE = /^(deinit|subscript|main|body|description|wrappedValue|projectedValue|CodingKeys|\W+)$/

export const DECLARATIONS: Table<SwiftHandler> = {
  import_declaration(cx, node) {
    const name = node.child("identifier")?.children[0] ?? node
    cx.facts.markLocal(name)
    cx.facts.spaces.push(name.text)
    cx.facts.import(node, cx.module(name.text))
  },
  "class_declaration protocol_declaration": typeDeclaration,
  "function_declaration protocol_function_declaration init_declaration deinit_declaration subscript_declaration":
    functionLike,
  "property_declaration protocol_property_declaration": properties,
  enum_entry: enumCases,
  // An associated type stands for its bound.
  "typealias_declaration associatedtype_declaration": typeAlias({ name: childOf("type_identifier"), type: typeIn }),
  attribute: (cx, node) => void cx.visitAll(node.children.filter(({ type }) => type !== "simple_identifier")),
  modifiers: ignored,
}

export function placement(cx: SwiftWalk, node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions {
  const modifiers = node.child("modifiers")?.children ?? []
  const says = (pattern: RegExp): boolean => modifiers.some(({ text }) => pattern.test(text))
  const holder = cx.enclosing
  let flags = isCallableKind(kind) ? Flag.overloaded : 0
  if (says(/^(file)?private$/)) flags |= Flag.private
  else if (says(/^(public|open)$/)) flags |= Flag.exported
  else if (holder && (holder.kind === "impl" || holder.kind === "interface" || kind === "variant")) {
    flags |= holder.flags & (Flag.private | Flag.exported)
  }
  if (says(/^(static|class)$/) || (kind === "method" && node.hasToken("class"))) flags |= Flag.static
  if (says(/^@/)) flags |= Flag.decorated
  if (says(/^@Test\b/) || (kind === "method" && name.startsWith("test") && /Tests?$/.test(holder?.name ?? "")))
    flags |= Flag.test
  if (name === "callAsFunction") flags |= Flag.callOperator
  if (says(/^override$/) || CALLED_BY_LANGUAGE.test(name)) flags |= Flag.implicit
  const space = holder?.kind === "impl" ? holder.space : undefined
  return { flags, name: name.replaceAll("`", ""), space: !holder && cx.functionDepth === 0 ? TOP : space }
}

/** A class, struct, enum, actor, protocol or extension. */
function typeDeclaration(cx: SwiftWalk, node: SyntaxNode): void {
  const name = node.field("name")
  if (!name) return
  const kind = TYPE_KINDS.get(node.field("declaration_kind")?.type ?? "") ?? "class"
  const last = name.childrenOf("type_identifier").at(-1)?.text ?? name.text
  const space = extensionSpace(last)
  const decl = cx.declare(node, name, kind, kind === "impl" ? { name: last, space, isUnnamed: true } : { opens: space })
  const outer = cx.receivers
  defineType(cx, decl, node, {
    bases: () => node.childrenOf("inheritance_specifier").map((base) => cx.type(typeIn(base))),
    members() {
      if (kind === "impl") decl.owner = cx.type(name)
      cx.receivers = [cx.self, ...outer]
      cx.visit(node.field("body"))
    },
  })
  cx.receivers = outer
}

/** A function, initializer, deinitializer or subscript. */
function functionLike(cx: SwiftWalk, node: SyntaxNode): void {
  const keyword = node.type.replace("_declaration", "")
  // The grammar gives the result type the same field as an operator's name, which is a token.
  const name = node.tokens.find(({ role }) => role === "name") ?? node.field("name")
  const at = keyword.endsWith("function") ? name : node.token(keyword)
  if (!at) return
  const body = node.field("body") ?? node.child("computed_property")
  const functionKind = node.parent?.type.endsWith("_body") ? "method" : "function"
  const decl = cx.declare(node, at, keyword === "init" ? "constructor" : functionKind, {
    body,
    flags: body ? 0 : Flag.abstract,
  })
  const header = (): Header => ({
    parameters: parametersOf(cx, node, decl),
    result: cx.type(node.children.findLast(isType)),
    body,
  })
  defineFunction(cx, decl, node, { header })
  if (keyword === "init") decl.type = SELF_TYPE
}

/** Reads a function's parameters, and gives it their labels. */
function parametersOf(cx: SwiftWalk, node: SyntaxNode, decl: Declared): Parameter[] {
  const labels: string[] = []
  decl.labels = labels
  return node.children.flatMap((child, position): Parameter[] => {
    if (child.type !== "parameter") return []
    const [label, name = label] = child.childrenOf("simple_identifier")
    const type = cx.type(typeIn(child))
    const next = node.children[position + 1]
    const fallback = next?.role === "default_value" ? next : undefined
    const isVariadic = child.hasToken("...")
    // A subscript's parameter has a label only if one is written out.
    const written = !label || (decl.name === "subscript" && name === label) ? "_" : withoutBackticks(label)
    labels.push(`${isVariadic ? "..." : ""}${written}${isVariadic || fallback ? "?" : ""}`)
    if (label && label !== name) cx.facts.markLocal(label)
    return [{ pattern: name, type, fallback, collection: isVariadic ? builtin("Array", type) : undefined }]
  })
}

/** `let` and `var`, which may declare several names. */
function properties(cx: SwiftWalk, node: SyntaxNode): void {
  const groups: { pattern: SyntaxNode; parts: SyntaxNode[] }[] = []
  for (const child of node.children) {
    if (child.type === "pattern") groups.push({ pattern: child, parts: [] })
    else groups.at(-1)?.parts.push(child)
  }
  const globalKind = node.child("value_binding_pattern")?.text === "let" ? "constant" : "variable"
  for (const { pattern, parts } of groups) {
    const name = HOLDS_MEMBERS.test(node.parent?.type ?? "") ? pattern.field("bound_identifier") : undefined
    const body = parts.find(({ role }) => role === "computed_value")
    // A struct's own initializer takes its stored properties by name.
    const flags = cx.enclosing?.kind === "struct" && !body ? Flag.parameter : 0
    const decl = name && cx.declare(node, name, cx.enclosing ? "property" : globalKind, { body, flags })
    const type = cx.attributeTo(decl, () => propertyType(cx, parts))
    if (decl) decl.type = type
    else cx.destructure(pattern, type)
    if (decl && cx.enclosing) declareWrapper(cx, node, decl)
  }
}

/** `@Published var size` also declares `_size`, the wrapper, and `$size`, what that projects. */
function declareWrapper(cx: SwiftWalk, node: SyntaxNode, property: Declared): void {
  const names = node
    .child("modifiers")
    ?.childrenOf("attribute")
    .map((each) => typeIn(each)?.children[0]?.text ?? "")
  const name = names?.find((each) => /^[A-Z]/.test(each) && !/Actor$|^(IB|NS)[A-Z]/.test(each))
  if (!name) return
  const wrapper = instance(cx.bare(name), [property.type ?? UNKNOWN])
  generateMember(cx, property, `_${property.name}`, wrapper)
  generateMember(cx, property, `$${property.name}`, memberOf(wrapper, "projectedValue"))
}

function propertyType(cx: SwiftWalk, parts: SyntaxNode[]): Expr {
  const annotation = parts.find(({ type }) => type === "type_annotation")
  const value = parts.find(({ role }) => role === "value")
  const result = initialize(cx, { name: undefined, type: () => cx.annotation(typeIn(annotation)), value })
  for (const body of parts.filter((part) => part !== annotation && part !== value)) {
    const prologue = (): void => {
      for (const name of ["newValue", "oldValue"]) cx.locals.bind(name, result)
    }
    walkFunction(cx, body, { header: () => ({ parameters: [], result, prologue, body }) })
  }
  return result
}

function enumCases(cx: SwiftWalk, node: SyntaxNode): void {
  let decl: Declared | undefined
  for (const child of node.children) {
    if (child.role === "name") decl = cx.declare(node, child, "variant", { type: cx.self, flags: Flag.static })
    else if (child.role === "data_contents" && decl)
      decl.type = functionOf(
        cx.attributeTo(decl, () => typesIn(cx, child)),
        cx.self,
      )
    else cx.visit(child)
  }
}
