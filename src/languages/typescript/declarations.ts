import { call, declared, type Expr, NOTHING, self, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { assignedTo } from "../narrowing"
import { defineType } from "./classes"
import { type Context, functionIn, keyOf, statementOf, unwrapped } from "./context"
import { defineFunction, extendOver } from "./functions"
import { documentedTypes } from "./jsdoc"
import { objectLiteral } from "./objects"
import { destructure, namesIn } from "./patterns"
import { AMBIENT_SPACE } from "./rules"
import { typeOf } from "./types"

const KINDS = new Map<string, SymbolKind>([
  ["function_declaration", "function"],
  ["generator_function_declaration", "function"],
  ["function_signature", "function"],
  ["class_declaration", "class"],
  ["abstract_class_declaration", "class"],
  ["interface_declaration", "interface"],
  ["enum_declaration", "enum"],
  ["type_alias_declaration", "type"],
])

export const isDeclaration = (node: SyntaxNode): boolean => KINDS.has(node.type)

/** Walks the statements of a block, whose declarations are in scope from its start. */
export function statements(cx: Context, nodes: SyntaxNode[]): Expr {
  const named = nodes.map(declarationIn).filter((node) => isDeclaration(node) && node.field("name"))
  const groups = Map.groupBy(named, groupKey)
  if (!cx.topLevel) hoist(cx, nodes, groups)
  const deferred: SyntaxNode[][] = []
  for (const node of nodes) {
    const inner = declarationIn(node)
    const group = isDeclaration(inner) ? groups.get(groupKey(inner)) : undefined
    if (!group) cx.visit(node)
    else if (inner !== primaryOf(group)) continue
    // A local function may use variables that are declared below it.
    else if (!cx.topLevel && KINDS.get(inner.type) === "function") deferred.push(group)
    else define(cx, group)
  }
  for (const group of deferred) define(cx, group)
  return UNKNOWN
}

/** Walks declarations that make one symbol: a function and its overloads, or a class and its interfaces. */
export function define(cx: Context, group: SyntaxNode[]): Expr {
  const node = primaryOf(group)
  if (!node.field("name")) return cx.visitAll(node.children)
  const decl = cx.hoisted.get(node) ?? declareGroup(cx, group)
  const others = group.filter((other) => other !== node)
  if (KINDS.get(node.type) === "function")
    defineFunction(cx, decl, node, { overloads: others, receiver: receiverIn(decl) })
  else for (const part of [node, ...others]) defineType(cx, decl, part)
  if (statementOf(node).hasToken("default")) exportAs(cx, "default", declared(decl.index))
  return declared(decl.index)
}

export function exportAs(cx: Context, name: string, value: Expr): void {
  cx.facts.bindings.push({ name, value, scope: cx.namespace, visible: "outside" })
  cx.exported.push(value)
}

export function variable(cx: Context, node: SyntaxNode): Expr {
  const [pattern, value] = [node.field("name"), node.field("value")]
  if (!pattern) return UNKNOWN
  const definition = definitionIn(node)
  const isImport = cx.topLevel && isRequire(value) && statementOf(node).type !== "export_statement"
  const decl = definition
    ? (cx.hoisted.get(node) ?? declareDefinition(cx, node, definition))
    : cx.topLevel && !isImport && pattern.type === "identifier"
      ? cx.declare(node, pattern, variableKind(node))
      : undefined
  const inside = <T>(walk: () => T): T => (decl ? cx.facts.within(decl, walk) : walk())
  const written = node.field("type")
  const annotation = written ? inside(() => typeOf(cx, written)) : documentedTypes(cx, node)?.get("@type")
  const expectation = annotation && (() => annotation)
  if (decl && definition?.type === "class") return defineType(cx, decl, definition)
  if (decl && definition)
    return defineFunction(cx, decl, definition, { expectation, documented: node, receiver: receiverIn(decl) })
  if (!cx.topLevel && value && pattern.type === "identifier")
    bindVariable(cx, node.parent!, pattern.text, annotation ?? foreseen(cx, value, pattern.text))
  const initial = !value
    ? NOTHING
    : inside(() =>
        value.type === "object" ? objectLiteral(cx, value, expectation, decl) : cx.visit(value, expectation),
      )
  if (decl) {
    decl.type = annotation ?? initial
    if (!annotation) cx.inferred.add(decl)
  } else
    destructure(cx, pattern, annotation ? assignedTo(annotation, initial) : initial, (name, part) => {
      if (isImport) cx.facts.alias(name.text, part)
      else if (cx.topLevel) cx.declare(node, name, variableKind(node), { type: part })
      else bindVariable(cx, node.parent!, name.text, part, name === pattern ? annotation : undefined)
    })
  return UNKNOWN
}

/** Binds a name of a `var`, `let` or `const`. */
export function bindVariable(cx: Context, statement: SyntaxNode, name: string, value: Expr, annotation?: Expr): void {
  if (statement.hasToken("var")) cx.flow.assign(cx.flow.hoisted(name), value)
  else cx.flow.bind(name, value, annotation)
}

export function namespace(cx: Context, node: SyntaxNode): Expr {
  const name = node.field("name")
  const { namespace: outer } = cx
  const open = ([part, ...rest]: SyntaxNode[]): void => {
    if (!part) return void statements(cx, node.field("body")?.children ?? [])
    const decl = cx.childOf(cx.namespace, keyOf(part))
    const isNested = cx.namespace !== outer
    const opened = decl?.kind === "module" ? decl : cx.declare(node, part, "module", { name: keyOf(part) })
    if (isNested) opened.flags &= ~Flag.private
    cx.namespace = opened.index
    cx.facts.within(opened, () => open(rest))
  }
  open(name ? partsOf(name) : [])
  cx.namespace = outer
  return UNKNOWN
}

export function ambientDeclaration(cx: Context, node: SyntaxNode): Expr {
  const { ambient, globalSpace } = cx
  const block = node.hasToken("global") ? node.child("statement_block") : undefined
  cx.ambient ||= block !== undefined || ["module", "internal_module"].includes(node.children[0]?.type ?? "")
  if (block) cx.globalSpace = AMBIENT_SPACE
  statements(cx, (block ?? node).children)
  Object.assign(cx, { ambient, globalSpace })
  return UNKNOWN
}

/** What a variable will hold, as far as the callbacks in its own initializer can be told. */
function foreseen(cx: Context, value: SyntaxNode, name: string): Expr {
  const callee = value.field("constructor") ?? value.field("function")
  return callee?.type === "identifier" ? call(cx.name(callee.text), []) : cx.name(name)
}

/** `require("x")`, or a member of it. */
function isRequire(node: SyntaxNode | undefined): boolean {
  if (node?.type === "member_expression") return isRequire(node.field("object"))
  const callee = node?.type === "call_expression" ? node.field("function") : undefined
  return callee?.type === "identifier" && callee.text === "require"
}

function hoist(cx: Context, nodes: SyntaxNode[], groups: Map<string, SyntaxNode[]>): void {
  for (const group of groups.values()) cx.hoisted.set(primaryOf(group), declareGroup(cx, group))
  for (const statement of nodes) {
    if (statement.type !== "lexical_declaration" && statement.type !== "variable_declaration") continue
    for (const declarator of statement.children) {
      const definition = definitionIn(declarator)
      if (definition) cx.hoisted.set(declarator, declareDefinition(cx, declarator, definition))
      else
        for (const name of namesIn(declarator.field("name")))
          if (statement.hasToken("var")) cx.flow.hoisted(name)
          else cx.flow.bind(name, UNKNOWN)
    }
  }
}

function declareGroup(cx: Context, group: SyntaxNode[]): Declared {
  const node = primaryOf(group)
  const name = node.field("name")!
  const kind = KINDS.get(node.type)!
  if (kind !== "function") return cx.declare(node, name, kind)
  const decl = cx.declare(node, name, functionKind(cx, name), { outer: statementOf(group[0]!) })
  extendOver(decl, node)
  return decl
}

function declareDefinition(cx: Context, declarator: SyntaxNode, definition: SyntaxNode): Declared {
  const name = declarator.field("name")!
  const kind = definition.type === "class" ? "class" : functionKind(cx, name)
  return cx.declare(declarator, name, kind, { body: definition.field("body") })
}

/** The function or class that a declarator gives a name to. */
function definitionIn(declarator: SyntaxNode): SyntaxNode | undefined {
  const value = declarator.field("name")?.type === "identifier" ? declarator.field("value") : undefined
  return value && unwrapped(value).type === "class" ? unwrapped(value) : functionIn(value)
}

function declarationIn(statement: SyntaxNode): SyntaxNode {
  if (statement.type === "export_statement") {
    const inner = statement.field("declaration")
    return inner ? declarationIn(inner) : statement
  }
  const inner = statement.type === "ambient_declaration" ? statement.children[0] : undefined
  return inner && isDeclaration(inner) ? inner : statement
}

function groupKey(node: SyntaxNode): string {
  const kind = KINDS.get(node.type)
  return `${kind === "interface" ? "class" : kind} ${node.field("name")?.text}`
}

function primaryOf(group: SyntaxNode[]): SyntaxNode {
  if (KINDS.get(group[0]!.type) === "function") return group.at(-1)!
  return group.find(({ type }) => KINDS.get(type) === "class") ?? group[0]!
}

const functionKind = (cx: Context, name: SyntaxNode): SymbolKind =>
  cx.constructors.has(name.text) ? "class" : "function"
const receiverIn = (decl: Declared): Expr | undefined => (decl.kind === "class" ? self(decl.index) : undefined)
const variableKind = (declarator: SyntaxNode): SymbolKind =>
  declarator.parent?.hasToken("const") ? "constant" : "variable"
const partsOf = (name: SyntaxNode): SyntaxNode[] =>
  name.type === "string" || name.children.length === 0 ? [name] : name.children.flatMap(partsOf)
