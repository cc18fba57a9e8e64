import { call, type Expr, literalType, NOTHING, self, UNKNOWN } from "../../ir/expr"
import type { Declared, SymbolKind } from "../../ir/facts"
import { assignedTo } from "../../lower/assignments"
import { argumentsIn, invoke } from "../../lower/calls"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { defineClass } from "./classes"
import { defineMethod } from "./functions"
import { documentedTypes } from "./jsdoc"
import { functionIn, statementOf, unwrapped } from "./nodes"
import { heldValue } from "./objects"
import { namesIn } from "./patterns"
import type { ScriptWalk } from "./walk"

export const functionKind = (cx: ScriptWalk, name: SyntaxNode): SymbolKind =>
  cx.constructors.has(name.text) ? "class" : "function"
export const receiverIn = (decl: Declared): Expr | undefined => (decl.kind === "class" ? self(decl.index) : undefined)

/** A constant string may tell the alternatives of a union apart, unless it is long. */
const MAX_TAG = 80

const variableKind = (declarator: SyntaxNode): SymbolKind =>
  declarator.parent?.hasToken("const") ? "constant" : "variable"

export function variable(cx: ScriptWalk, node: SyntaxNode): void {
  const pattern = node.field("name")
  const value = node.field("value")
  if (!pattern) return
  const definition = definitionIn(node)
  const isImport = cx.topLevel && isRequire(value) && statementOf(node).type !== "export_statement"
  if (definition)
    namedDefinition(cx, node, cx.hoisted.get(node) ?? declareDefinition(cx, node, pattern, definition), definition)
  else if (cx.topLevel && !isImport && pattern.type === "identifier") moduleVariable(cx, node, pattern)
  else destructured(cx, node, pattern, isImport)
}

function annotationOf(cx: ScriptWalk, node: SyntaxNode): Expr | undefined {
  return cx.annotation(node.field("type")) ?? documentedTypes(cx, node)?.get("@type")
}

function namedDefinition(cx: ScriptWalk, node: SyntaxNode, decl: Declared, definition: SyntaxNode): void {
  const annotation = cx.attributeTo(decl, () => annotationOf(cx, node))
  const value = node.field("value")
  if (value?.type === "call_expression") {
    invoke(cx, cx.operandIn(value, "function"), argumentsIn(cx, value.field("arguments")).slice(1))
  }
  const expected = annotation && (() => annotation)
  if (definition.type === "class") defineClass(cx, decl, definition)
  else defineMethod(cx, decl, definition, { expected, documented: node, receiver: receiverIn(decl) })
}

function moduleVariable(cx: ScriptWalk, node: SyntaxNode, name: SyntaxNode): void {
  const decl = cx.declareName(node, name, variableKind(node))
  const value = node.field("value")
  cx.attributeTo(decl, () => {
    const annotation = annotationOf(cx, node)
    const initial = value ? heldValue(cx, value, { holder: decl, expected: annotation && (() => annotation) }) : NOTHING
    const text = decl.kind === "constant" ? stringValue(value && unwrapped(value)) : undefined
    const isTag = text !== undefined && text.length <= MAX_TAG
    decl.type = annotation ?? (isTag ? literalType(text) : initial)
    if (!annotation) cx.inferred.add(decl)
  })
}

/** A local, or the names of a pattern. */
function destructured(cx: ScriptWalk, node: SyntaxNode, pattern: SyntaxNode, isImport: boolean): void {
  const statement = node.parent ?? node
  const value = node.field("value")
  const annotation = annotationOf(cx, node)
  if (!cx.topLevel && value && pattern.type === "identifier") {
    bindVariable(cx, statement, pattern.text, annotation ?? foreseen(cx, value, pattern.text))
  }
  const initial = value ? cx.visit(value, annotation && (() => annotation)) : NOTHING
  cx.destructure(pattern, annotation ? assignedTo(annotation, initial) : initial, (name, part) => {
    if (isImport) cx.alias(name.text, cx.mention(name, part, "import"))
    else if (cx.topLevel) cx.declareName(node, name, variableKind(node), { type: part })
    else {
      cx.facts.markLocal(name)
      bindVariable(cx, statement, name.text, part, name === pattern ? annotation : undefined)
    }
  })
}

/** Binds a name of a `var`, `let` or `const`. */
export function bindVariable(
  cx: ScriptWalk,
  statement: SyntaxNode,
  name: string,
  value: Expr,
  annotation?: Expr,
): void {
  if (statement.hasToken("var")) cx.flow.assign(cx.locals.hoisted(name), value)
  else cx.locals.bind(name, value, annotation)
}

/** Brings the names of a `var`, `let` or `const` into scope before the walk reaches it. */
export function hoistVariables(cx: ScriptWalk, statement: SyntaxNode): void {
  if (statement.type !== "lexical_declaration" && statement.type !== "variable_declaration") return
  for (const declarator of statement.children) {
    const pattern = declarator.field("name")
    const definition = definitionIn(declarator)
    if (pattern && definition) cx.hoisted.set(declarator, declareDefinition(cx, declarator, pattern, definition))
    else if (statement.hasToken("var")) for (const name of namesIn(pattern)) cx.locals.hoisted(name)
    else for (const name of namesIn(pattern)) cx.locals.bind(name, UNKNOWN)
  }
}

function declareDefinition(cx: ScriptWalk, declarator: SyntaxNode, name: SyntaxNode, definition: SyntaxNode): Declared {
  const kind = definition.type === "class" ? "class" : functionKind(cx, name)
  return cx.declareName(declarator, name, kind, { body: definition.field("body") })
}

/** The function or class that a declarator gives a name to. `useCallback` only keeps the one that it is given. */
function definitionIn(declarator: SyntaxNode): SyntaxNode | undefined {
  const value = declarator.field("name")?.type === "identifier" ? declarator.field("value") : undefined
  if (!value) return undefined
  const callee = value.type === "call_expression" ? value.field("function") : undefined
  if ((callee?.field("property") ?? callee)?.text === "useCallback")
    return functionIn(value.field("arguments")?.children[0])
  return unwrapped(value).type === "class" ? unwrapped(value) : functionIn(value)
}

/** What a variable will hold, as far as the callbacks in its own initializer can be told. */
function foreseen(cx: ScriptWalk, value: SyntaxNode, name: string): Expr {
  const callee = value.field("constructor") ?? value.field("function")
  return callee?.type === "identifier" ? call(cx.name(callee.text), []) : cx.name(name)
}

/** `require("x")`, or a member of it. */
function isRequire(node: SyntaxNode | undefined): boolean {
  if (node?.field("arguments")?.text.includes(".json")) return false // data has no declarations to stand for
  if (node?.type === "member_expression") return isRequire(node.field("object"))
  const callee = node?.type === "call_expression" ? node.field("function") : undefined
  return callee?.type === "identifier" && callee.text === "require"
}
