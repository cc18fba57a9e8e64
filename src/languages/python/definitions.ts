import {
  builtin,
  declared,
  type Expr,
  functionOf,
  member,
  NOTHING,
  Op,
  record,
  self,
  tuple,
  typeParam,
  UNKNOWN,
  union,
} from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { summarize } from "../../syntax/summary"
import type { Expectation } from "../walk"
import { decoratorCall } from "./calls"
import { type Context, dottedName, type Frame, stringValue } from "./context"
import { keyMember } from "./protocols"
import { selfType, typeOf } from "./types"

const IMPLICIT_CLASS_METHODS = new Set(["__new__", "__init_subclass__", "__class_getitem__"])

/** The `def` or `class` that a statement is, with or without decorators. */
export function definitionIn(statement: SyntaxNode): SyntaxNode | undefined {
  const node = statement.type === "decorated_definition" ? statement.field("definition") : statement
  const isDefinition = node?.type === "function_definition" || node?.type === "class_definition"
  return isDefinition && node.field("name") ? node : undefined
}

/** The last part of each decorator's name: `setter` for `@size.setter`. */
export function decoratorsOf(node: SyntaxNode): string[] {
  return decoratorNodes(node).map((target) => dottedName(target.field("function") ?? target).replace(/^.*\./, ""))
}

/** `first` is where its text starts, which for an overloaded function is its first signature. */
export function declareDefinition(cx: Context, node: SyntaxNode, first: SyntaxNode = node): Declared {
  const decorators = decoratorsOf(node)
  const docstring = stringValue(node.field("body")?.children[0]?.children[0])
  const isStatic = decorators.includes("staticmethod") || decorators.includes("classmethod")
  const decl = cx.declare(node, node.field("name")!, kindOf(cx, node, decorators), {
    outer: first.parent?.type === "decorated_definition" ? first.parent : first,
    flags:
      (decorators.some((name) => !/^(staticmethod|classmethod|property)$/.test(name)) ? Flag.decorated : 0) |
      (isStatic ? Flag.static : 0) |
      (decorators.includes("abstractmethod") ? Flag.abstract : 0),
    body: node.tokens.find(({ type }) => type === ":"),
    doc: docstring && summarize(docstring),
  })
  return Object.assign(decl, { end: node.end, endLine: node.endLine })
}

export function defineClass(cx: Context, decl: Declared, node: SyntaxNode): void {
  cx.facts.within(decl, () => {
    for (const target of decoratorNodes(node)) decoratorCall(cx, target)
    cx.flow.within("block", () => {
      const variables = bindTypeParameters(cx, node)
      const written = node.field("superclasses")?.children ?? []
      const isGeneric = (base: SyntaxNode): boolean =>
        /^(Generic|Protocol)$/.test(cx.standardName(dottedName(base.field("value"))) ?? "")
      for (const name of written.find(isGeneric)?.fields("subscript") ?? []) variables.add(name.text)
      const bases = written.filter((base) => !isGeneric(base)).flatMap((base) => baseOf(cx, base, variables))
      if (bases.length > 0) decl.bases = bases
      if (variables.size > 0) decl.typeParams = [...variables]
      cx.flow.bind("type Self", selfType(decl.index))
      cx.inScope(decl, () => cx.visit(node.field("body")))
      addDataShape(
        cx,
        decl,
        written.map((base) => cx.standardName(dottedName(base))),
      )
    })
  })
}

/** Walks a function, whose `overloads` give its result if it does not. */
export function defineFunction(
  cx: Context,
  decl: Declared,
  node: SyntaxNode,
  owner: Declared | undefined,
  overloads: SyntaxNode[],
): void {
  const decorators = decoratorsOf(node)
  const onClass = decorators.includes("classmethod") || IMPLICIT_CLASS_METHODS.has(decl.name)
  const receiver =
    !owner || decorators.includes("staticmethod") ? undefined : onClass ? declared(owner.index) : self(owner.index)
  const walk = (): void => {
    for (const target of decoratorNodes(node)) decoratorCall(cx, target)
    const variables = bindTypeParameters(cx, node)
    const parameters = readParameters(cx, node, receiver, variables)
    const written = [node, ...overloads]
      .map((each) => each.field("return_type"))
      .find((each) => each && each.text !== "Any")
    const annotation = written && typeOf(cx, written, variables)
    const frame = walkBody(cx, parameters, owner, () => cx.visit(node.field("body")))
    const typeParams = [...variables].filter((name) => !owner?.typeParams?.includes(name))
    if (typeParams.length > 0) decl.typeParams = typeParams
    if (decl.kind !== "property") decl.params = parameters.slice(receiver ? 1 : 0).map(({ type }) => type)
    if (decl.kind !== "constructor" && !decorators.includes("setter"))
      decl.type = resultOf(node, annotation, frame, decorators)
  }
  cx.facts.within(decl, () => cx.flow.within("block", walk))
}

export function lambda(cx: Context, node: SyntaxNode, expectation: Expectation | undefined): Expr {
  const expected = expectation?.()
  const parameters = readParameters(cx, node, undefined, undefined).map((parameter, position) =>
    expected ? { ...parameter, type: member(expected, Op.param(position)) } : parameter,
  )
  const { returns } = walkBody(cx, parameters, undefined, () => cx.frame.returns.push(cx.visit(node.field("body"))))
  return functionOf([], union(returns))
}

interface Parameter {
  name: string
  type: Expr
  annotated: boolean
}

function walkBody(cx: Context, parameters: Parameter[], owner: Declared | undefined, walk: () => void): Frame {
  const outer = cx.frame
  const frame: Frame = { returns: [], yields: [], owner: owner ?? outer.owner }
  cx.frame = frame
  const bindAndWalk = (): void => {
    for (const { name, type, annotated } of parameters) cx.flow.bind(name, type, annotated ? type : undefined)
    walk()
  }
  cx.flow.maybe(() => cx.facts.inFunction(() => cx.inScope(undefined, bindAndWalk)))
  cx.frame = outer
  return frame
}

function readParameters(
  cx: Context,
  node: SyntaxNode,
  receiver: Expr | undefined,
  variables: Set<string> | undefined,
): Parameter[] {
  const nodes = node.field("parameters")?.children.filter(({ type }) => !type.endsWith("_separator")) ?? []
  return nodes.map((parameter, position) => {
    const target =
      parameter.field("name") ?? (parameter.type === "typed_parameter" ? parameter.children[0] : parameter) ?? parameter
    const name = (target.children[0] ?? target).text
    const written = parameter.field("type")
    cx.visit(parameter.field("value"))
    if (position === 0 && (receiver?.k === "self" || receiver?.k === "decl") && target.type === "identifier") {
      // `self: T` and `cls: Type[T]` are older spellings of `Self`.
      const variable = written?.text.match(/(\w+)\W*$/)?.[1]
      if (variable && cx.typeVariables.has(variable)) cx.flow.bind(`type ${variable}`, selfType(receiver.index))
      return { name, type: receiver, annotated: false }
    }
    const type = typeOf(cx, written, variables)
    if (target.type === "list_splat_pattern") return { name, type: builtin("tuple", type), annotated: false }
    if (target.type === "dictionary_splat_pattern")
      return { name, type: builtin("dict", builtin("str"), type), annotated: false }
    return { name, type, annotated: type !== UNKNOWN }
  })
}

function resultOf(
  node: SyntaxNode,
  annotation: Expr | undefined,
  { returns, yields }: Frame,
  decorators: string[],
): Expr {
  const returned =
    returns.length === 0 ? NOTHING : union(returns.map((value) => (value.k === "self" ? selfType(value.index) : value)))
  const result = annotation ?? (yields.length > 0 ? builtin("Iterator", union(yields)) : returned)
  if (decorators.some((name) => name.endsWith("contextmanager")))
    return builtin("ContextManager", member(result, Op.element))
  return node.hasToken("async") && yields.length === 0 ? builtin("Awaitable", result) : result
}

function kindOf(cx: Context, node: SyntaxNode, decorators: string[]): SymbolKind {
  if (node.type === "class_definition") return "class"
  if (cx.holder === undefined || cx.holder < 0) return "function"
  if (decorators.some((name) => /property$|^(setter|getter|deleter)$/.test(name))) return "property"
  return node.field("name")!.text === "__init__" ? "constructor" : "method"
}

function decoratorNodes(node: SyntaxNode): SyntaxNode[] {
  if (node.parent?.type !== "decorated_definition") return []
  return node.parent.children.flatMap((child) => (child.type === "decorator" ? child.children : []))
}

/** `[T: Bound]` after the name. */
function bindTypeParameters(cx: Context, node: SyntaxNode): Set<string> {
  const names = new Set<string>()
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    const [name, bound] = parameter.child("constrained_type")?.children ?? [parameter]
    if (!name) continue
    names.add(name.text)
    cx.flow.bind(`type ${name.text}`, typeParam(name.text, typeOf(cx, bound)))
  }
  return names
}

function baseOf(cx: Context, base: SyntaxNode, variables: Set<string>): Expr[] {
  const isType = base.type === "subscript" || dottedName(base) !== ""
  const type = isType ? typeOf(cx, base, variables) : cx.visit(base.field("value") ?? base)
  return base.type === "keyword_argument" || (isType && type === UNKNOWN) ? [] : [type]
}

/** A NamedTuple unpacks into its fields, and a TypedDict is indexed by their names. */
function addDataShape(cx: Context, decl: Declared, baseNames: (string | undefined)[]): void {
  const isTuple = baseNames.includes("NamedTuple")
  if (!isTuple && !baseNames.includes("TypedDict")) return
  const fields = cx.facts.decls
    .slice(decl.index)
    .filter(({ parent, kind }) => parent === decl.index && kind === "field")
  const types = fields.map(({ type }) => type ?? UNKNOWN)
  decl.bases = [
    isTuple
      ? tuple(types)
      : record(
          fields.map(({ name }) => keyMember(name)),
          types,
        ),
    ...(decl.bases ?? []),
  ]
}
