import { builtin, declared, type Expr, functionOf, record, typeParam, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, has, type SymbolKind } from "../../ir/facts"
import { declareVariable } from "../../lower/assignments"
import type { DeclareOptions } from "../../lower/builder"
import { annotate } from "../../lower/calls"
import { defineType, inheriting, typeAlias } from "../../lower/classes"
import { defineFunction } from "../../lower/functions"
import type { Expectation, Header, Parameter, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { macroBody } from "./macros"
import { isUsualParent, keyOfItem, MOD_ITEMS } from "./module-tree"
import { placesOf } from "./patterns"
import { implSpace, MACROS } from "./rules"
import { bindOuterBounds } from "./types"
import { declareUse } from "./uses"
import type { RustHandler, RustWalk } from "./walk"

/** Of twins under `cfg`, these are the ones that a usual build leaves out. */
const UNUSUAL_BUILD = /^#\[cfg\((not\((feature|unix)|windows|target_os = "(?!linux))/
const PATH_ATTRIBUTE = /^#\[\s*(?:cfg_attr\(\s*(.+),\s*)?path\s*=\s*r?#*"([^"]+)"/s
const PLAIN_ATTRIBUTE = /^#\[(cfg|inline|allow|doc|derive|must_use)/
const TEST_ATTRIBUTE = /^#\[(cfg\(test\)|(\w+::)*(test|bench|rstest)\b)/

export const ITEMS: Table<RustHandler> = {
  use_declaration: (cx, node) => declareUse(cx, node.field("argument")),
  extern_crate_declaration(cx, node) {
    const name = node.field("name")?.text ?? ""
    const alias = node.field("alias")
    if (alias) cx.alias(alias.text, name === "self" ? cx.module("crate") : cx.lookup(name), "both")
  },
  mod_item: moduleItem,
  foreign_mod_item: (cx, node) => itemsAndStatements(cx, node.field("body")),
  "function_item function_signature_item": functionItem,
  "struct_item union_item": nominalType("struct"),
  enum_item: nominalType("enum"),
  trait_item: nominalType("trait"),
  impl_item: implItem,
  const_item: valueItem("constant"),
  static_item: valueItem("variable"),
  "type_item associated_type": typeAlias({ name: "name", type: (node) => node.field("type") ?? node.field("bounds") }),
  macro_definition(cx, node) {
    const name = node.field("name")
    if (name) cx.macros.set(name.text, node)
    if (name) macroBody(cx, node, cx.declare(node, name, "macro", { space: MACROS, parent: cx.facts.scope }))
  },
}

/** A file, module or block. Items are visible throughout it, so they come first. Returns its last expression. */
export function itemsAndStatements(cx: RustWalk, node: SyntaxNode | undefined, expected?: Expectation): Expr {
  const statements: SyntaxNode[] = []
  let attributes: SyntaxNode[] = []
  for (const child of node?.children ?? []) {
    if (child.type === "attribute_item") {
      attributes.push(child)
      continue
    }
    cx.attributes = attributes.map(({ text }) => text)
    const index = cx.facts.decls.length
    if (/_item$|^(use_declaration|macro_definition|associated_type|extern_crate_declaration)$/.test(child.type))
      cx.visit(child)
    else statements.push(child)
    if (child.type === "function_item" || (child.type === "mod_item" && child.field("body")))
      cx.attributeTo(cx.facts.decls[index], () => annotateWith(cx, attributes))
    attributes = []
  }
  cx.visitAll(statements.slice(0, -1))
  return cx.visit(statements.at(-1), expected)
}

/** Those such as `#[get("/users", method = "GET")]`, whose strings a framework may read. */
function annotateWith(cx: RustWalk, items: SyntaxNode[]): void {
  for (const item of items) {
    const [path, list] = item.children[0]?.children ?? []
    const at = path?.field("name") ?? path
    const parts = list?.children ?? []
    if (!at || parts[0]?.type !== "string_literal") continue
    const args = parts.flatMap((value, position) => {
      const before = parts[position - 1]
      return value.type === "string_literal" ? { value, label: before?.type === "identifier" ? before : undefined } : []
    })
    annotate(cx, at, builtin(at.text), args, builtin)
  }
}

export function placement(cx: RustWalk, node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions {
  const { attributes, enclosing: holder } = cx
  cx.attributes = []
  const implementsTrait = holder?.kind === "impl" && holder.bases !== undefined
  const sharesReach =
    holder !== undefined && (holder.kind === "trait" || kind === "variant") && has(holder, Flag.exported)
  const isPublic = node.child("visibility_modifier")?.text === "pub" || attributes.includes("#[macro_export]")
  let flags = kind === "module" ? Flag.sealed : 0
  if (isPublic || implementsTrait || sharesReach) flags |= Flag.exported
  // The trait may be a library's, which then calls it.
  if (implementsTrait || name === "main") flags |= Flag.implicit
  if (attributes.some((text) => !PLAIN_ATTRIBUTE.test(text))) flags |= Flag.decorated
  if (attributes.some((text) => UNUSUAL_BUILD.test(text))) flags |= Flag.inactive
  if (attributes.some((text) => TEST_ATTRIBUTE.test(text))) flags |= Flag.test
  return { flags, space: holder?.kind === "impl" ? holder.space : undefined }
}

function moduleItem(cx: RustWalk, node: SyntaxNode): void {
  const name = node.field("name")
  const body = node.field("body")
  if (!name) return
  if (body) {
    cx.within(cx.declare(node, name, "module"), () => itemsAndStatements(cx, body))
    return
  }
  const byName = `mod ${name.text.replace(/^r#/, "")}`
  const byPath = cx.attributes.flatMap((text) => {
    const [, condition = "", path] = PATH_ATTRIBUTE.exec(text) ?? []
    return path ? { specifier: `path ${path}`, isUsual: !UNUSUAL_BUILD.test(`#[cfg(${condition}`) } : []
  })
  const loaded = byPath.find(({ isUsual }) => isUsual)?.specifier ?? byName
  cx.facts.markLocal(name)
  cx.alias(name.text, cx.facts.import(node, cx.module(loaded)), "both")
  for (const { specifier } of byPath) publishModule(cx, node, specifier)
  if (loaded === byName && (cx.facts.scope >= 0 || !isUsualParent(cx.facts.path))) publishModule(cx, node, byName)
}

/** A hidden declaration, by which the file that a `mod` item loads finds that item. */
function publishModule(cx: RustWalk, node: SyntaxNode, specifier: string): void {
  cx.facts.declare(node, node, "key", {
    name: keyOfItem(specifier),
    space: MOD_ITEMS,
    type: cx.module(specifier),
    parent: cx.facts.scope,
    flags: Flag.local | Flag.anonymous | Flag.implicit,
    isUnnamed: true,
  })
}

function valueItem(kind: SymbolKind): RustHandler {
  return (cx, node) =>
    void declareVariable(cx, node, kind, {
      name: node.field("name"),
      type: () => cx.type(node.field("type")),
      value: node.field("value"),
    })
}

function nominalType(kind: SymbolKind): RustHandler {
  return (cx, node) => {
    const name = node.field("name")
    if (!name) return
    const decl = cx.declare(node, name, kind, { opens: implSpace(name.text) })
    const body = node.field("body")
    defineType(cx, decl, node, {
      bases: () =>
        node.field("bounds")?.children.flatMap((bound) => (bound.type === "lifetime" ? [] : cx.type(bound))) ?? [],
      members() {
        cx.locals.bindType("Self", kind === "trait" ? typeParam("Self", cx.self) : cx.self)
        if (kind === "trait") itemsAndStatements(cx, body)
        else if (kind === "enum") for (const entry of body?.children ?? []) variant(cx, entry)
        else declareFields(cx, body, 0)
      },
    })
  }
}

/** A tuple's fields are named by their positions. */
function declareFields(cx: RustWalk, list: SyntaxNode | undefined, flags: number): Declared[] {
  const isTuple = list?.type === "ordered_field_declaration_list"
  const fields = (isTuple ? list.fields("type") : list?.childrenOf("field_declaration")) ?? []
  return fields.flatMap((field, position) => {
    const variable = {
      name: isTuple ? field : field.field("name"),
      type: () => cx.type(isTuple ? field : field.field("type")),
    }
    const options = isTuple ? { flags, name: String(position), isUnnamed: true } : { flags }
    return declareVariable(cx, field, "field", variable, options) ?? []
  })
}

/** A tuple variant is a function to its enum, and one with named fields a record of them. */
function variant(cx: RustWalk, node: SyntaxNode): void {
  const name = node.field("name")
  const body = node.field("body")
  if (!name) return
  const decl = cx.declare(node, name, "variant")
  decl.type = cx.attributeTo(decl, () => {
    cx.visit(node.field("value"))
    if (!body) return cx.self
    if (body.type !== "field_declaration_list") return functionOf(body.fields("type").map(cx.type), cx.self)
    const fields = declareFields(cx, body, Flag.anonymous)
    return record(
      fields.map(({ name }) => name),
      fields.map(({ index }) => declared(index)),
    )
  })
}

function implItem(cx: RustWalk, node: SyntaxNode): void {
  const written = node.field("type")
  const trait = node.field("trait")
  const body = node.field("body")
  if (!written) return
  const name = nameOfType(written)
  const decl = cx.declare(node, name, "impl", {
    space: implSpace(name.type === "array_type" ? "Vec" : name.text),
    isUnnamed: true,
  })
  const item =
    trait?.text === "Iterator" ? body?.children.find((child) => child.field("name")?.text === "Item") : undefined
  defineType(cx, decl, node, {
    members() {
      decl.owner = cx.type(written)
      cx.locals.bindType("Self", cx.self)
      bindOuterBounds(cx, node)
      decl.bases =
        trait && inheriting(cx, () => [item ? builtin("Iterator", cx.type(item.field("type"))) : cx.type(trait)])
      itemsAndStatements(cx, body)
    },
  })
}

function nameOfType(type: SyntaxNode): SyntaxNode {
  const inner = type.field("type") ?? type.field("trait") ?? type.field("name")
  return inner ? nameOfType(inner) : type
}

function functionItem(cx: RustWalk, node: SyntaxNode): void {
  const name = node.field("name")
  if (!name) return
  const holder = cx.enclosing
  const first = node.field("parameters")?.children.find(({ type }) => type.endsWith("parameter"))
  const hasSelf = first?.type === "self_parameter" || first?.field("pattern")?.type === "self"
  const isMember = holder?.kind === "impl" || holder?.kind === "trait"
  let flags = node.field("body") ? 0 : Flag.abstract
  if (isMember) flags |= hasSelf ? Flag.explicitSelf : Flag.static
  // A type may implement `From<T>` for any number of types.
  if (isMember && node.parent?.parent?.field("trait")?.type === "generic_type") flags |= Flag.overloaded
  defineFunction(cx, cx.declare(node, name, isMember ? "method" : "function", { flags }), node)
}

export function header(cx: RustWalk, node: SyntaxNode): Header {
  const isClosure = node.type === "closure_expression"
  const list = node.field("parameters")
  const written = list && (isClosure ? placesOf(list) : list.children.filter(({ type }) => type.endsWith("parameter")))
  bindOuterBounds(cx, node)
  const parameters = (written ?? []).map((parameter): Parameter => {
    if (parameter.type === "self_parameter")
      return { pattern: parameter.child("self"), type: cx.locals.findType("Self") }
    return parameter.type === "parameter"
      ? { pattern: parameter.field("pattern"), type: cx.type(parameter.field("type")) }
      : { pattern: parameter }
  })
  const result = cx.annotation(node.field("return_type")) ?? (isClosure ? undefined : UNKNOWN)
  const isAsync = node.child("function_modifiers")?.hasToken("async")
  return { parameters, result, body: node.field("body"), wrap: (type) => (isAsync ? builtin("Future", type) : type) }
}
