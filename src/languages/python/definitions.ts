import { declared, type Expr, record, tuple, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import { extendOver } from "../../lower/builder"
import { decorate } from "../../lower/calls"
import { defineType } from "../../lower/classes"
import type { SyntaxNode } from "../../syntax/node"
import { summarize } from "../../syntax/summary"
import { bindTypeVariables, decoratorNodes, decoratorsOf, defineDef } from "./functions"
import { keyMember } from "./protocols"
import { selfType, typeOf } from "./types"
import { dottedName, type PythonWalk } from "./walk"

const PLAIN_DECORATOR = /^(staticmethod|classmethod|property)$/
const PROPERTY_DECORATOR = /property$|^(setter|getter|deleter)$/
/** What unittest and pytest call without anything naming it. */
const TEST_HOOK = /^(setUp|tearDown|asyncSetUp|asyncTearDown|setup_|teardown_|pytest_)/

/** Walks a block's statements, with its definitions. */
export function block(cx: PythonWalk, node: SyntaxNode): void {
  const statements = node.children
  const owner = cx.holder === undefined ? undefined : cx.facts.decls[cx.holder]
  if (cx.holder === undefined) hoistFunctions(cx, statements)
  const methods: (() => void)[] = []
  let overloads: SyntaxNode[] = []
  for (const [at, statement] of statements.entries()) {
    const definition = definitionIn(statement)
    if (!definition) cx.visit(statement)
    else if (cx.holder !== undefined && isOverloadOf(definition, statements[at + 1])) overloads.push(definition)
    else {
      const signatures = overloads
      const decl = cx.hoisted.get(definition) ?? declareDefinition(cx, definition, signatures[0])
      overloads = []
      if (decl.kind === "class") defineClass(cx, decl, definition)
      else if (node.parent?.type !== "class_definition") defineDef(cx, decl, definition, owner, signatures)
      else methods.push(() => defineDef(cx, decl, definition, owner, signatures))
    }
  }
  // Every member is declared by now, so `self.x = …` in a body can tell whether it adds one.
  for (const walk of methods) walk()
}

/** Closures may call one another in any order. */
function hoistFunctions(cx: PythonWalk, statements: SyntaxNode[]): void {
  for (const definition of statements.map(definitionIn)) {
    const isNew = definition?.type === "function_definition" && !cx.locals.find(nameOf(definition).text)
    if (isNew) cx.hoisted.set(definition, declareDefinition(cx, definition))
  }
}

/** The `def` or `class` that a statement is, with or without decorators. */
function definitionIn(statement: SyntaxNode): SyntaxNode | undefined {
  const node = statement.type === "decorated_definition" ? statement.field("definition") : statement
  const isDefinition = node?.type === "function_definition" || node?.type === "class_definition"
  return isDefinition && node.field("name") ? node : undefined
}

const nameOf = (definition: SyntaxNode): SyntaxNode => definition.field("name") ?? definition

function isOverloadOf(definition: SyntaxNode, next: SyntaxNode | undefined): boolean {
  const following = next && definitionIn(next)
  return following?.field("name")?.text === nameOf(definition).text && decoratorsOf(definition).includes("overload")
}

/** `first` is where its text starts, which for an overloaded function is its first signature. */
function declareDefinition(cx: PythonWalk, node: SyntaxNode, first: SyntaxNode = node): Declared {
  const decorators = decoratorsOf(node)
  const docstring = node.field("body")?.children[0]?.children[0]
  const doc = docstring?.type === "string" ? docstring.child("string_content")?.text : undefined
  const decl = cx.declare(node, nameOf(node), kindOf(cx, node, decorators), {
    outer: first.parent?.type === "decorated_definition" ? first.parent : first,
    flags: flagsOf(cx, nameOf(node).text, decorators),
    body: node.token(":"),
    doc: doc && summarize(doc),
  })
  extendOver(decl, node)
  return decl
}

function kindOf(cx: PythonWalk, node: SyntaxNode, decorators: string[]): SymbolKind {
  if (node.type === "class_definition") return "class"
  if (cx.holder === undefined || cx.holder < 0) return "function"
  if (decorators.some((name) => PROPERTY_DECORATOR.test(name))) return "property"
  return nameOf(node).text === "__init__" ? "constructor" : "method"
}

function flagsOf(cx: PythonWalk, name: string, decorators: string[]): number {
  let flags = decorators.every((each) => PLAIN_DECORATOR.test(each)) ? 0 : Flag.decorated
  if (decorators.includes("staticmethod") || decorators.includes("classmethod")) flags |= Flag.static
  if (decorators.includes("abstractmethod")) flags |= Flag.abstract
  if (name === "__call__") flags |= Flag.callOperator
  if (/^_\w+_$/.test(name) || TEST_HOOK.test(name)) flags |= Flag.implicit
  if (/^(test|Test)/.test(name) && /(^|\/)(test[^/]*|[^/]*_test)\.py$/.test(cx.facts.path)) flags |= Flag.test
  return flags
}

function defineClass(cx: PythonWalk, decl: Declared, node: SyntaxNode): void {
  const written = node.field("superclasses")?.children ?? []
  const isGeneric = (base: SyntaxNode): boolean =>
    /^(Generic|Protocol)$/.test(cx.standardName(dottedName(base.field("value"))) ?? "")
  cx.attributeTo(decl, () => {
    for (const target of decoratorNodes(node)) decorate(cx, target)
  })
  defineType(cx, decl, node, {
    bases() {
      const variables = bindTypeVariables(cx, node)
      const generic = written.find(isGeneric)
      for (const name of generic?.fields("subscript") ?? []) variables.add(name.text)
      cx.visit(generic)
      const bases = written.filter((base) => base !== generic).flatMap((base) => baseOf(cx, base, variables))
      if (variables.size > 0) decl.typeParams = [...variables]
      return bases
    },
    members() {
      cx.locals.bindType("Self", selfType(decl.index))
      cx.inBodyOf(decl, () => cx.block(() => cx.visit(node.field("body")), "class"))
    },
  })
  addDataShape(
    cx,
    decl,
    written.map((base) => cx.standardName(dottedName(base))),
  )
}

function baseOf(cx: PythonWalk, base: SyntaxNode, variables: Set<string>): Expr[] {
  const isType = base.type === "subscript" || dottedName(base) !== ""
  const type = isType ? typeOf(cx, base, variables) : cx.visit(base.field("value") ?? base)
  return base.type === "keyword_argument" || (isType && type === UNKNOWN) ? [] : [type]
}

/** A NamedTuple unpacks into its fields, and a TypedDict is indexed by their names. */
function addDataShape(cx: PythonWalk, decl: Declared, baseNames: (string | undefined)[]): void {
  const isTuple = baseNames.includes("NamedTuple")
  if (!isTuple && !baseNames.includes("TypedDict")) return
  const fields = cx.facts.decls
    .slice(decl.index)
    .filter(({ parent, kind }) => parent === decl.index && kind === "field")
  const keys = fields.map(({ name }) => keyMember(name))
  const values = fields.map(({ index }) => declared(index))
  decl.bases = [isTuple ? tuple(values) : record(keys, values), ...(decl.bases ?? [])]
}
