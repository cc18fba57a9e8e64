import { builtin, declared, type Expr, functionOf, member, Op, UNKNOWN, union } from "../../ir/expr"
import { type Declared, Flag } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { Expectation } from "../walk"
import type { Context, Frame } from "./context"
import { documentedTypes } from "./jsdoc"
import { destructure } from "./patterns"
import { bindTypeParameters, ownType, typeOf } from "./types"

export interface FunctionOptions {
  /** What `this` is inside it. An arrow function without one keeps that of its surroundings. */
  receiver?: Expr
  expectation?: Expectation
  /** The node that carries its doc comment. */
  documented?: SyntaxNode
  /** Signatures that stand for the same function. */
  overloads?: SyntaxNode[]
}

interface Signature {
  typeParams: string[] | undefined
  params: Expr[]
  type: Expr
}

/** Walks a function that has no symbol, and returns its type. */
export function anonymousFunction(cx: Context, node: SyntaxNode, options: FunctionOptions): Expr {
  const { params, type } = cx.facts.inFunction(() => walkFunction(cx, node, undefined, options))
  return functionOf(params, type)
}

/** Walks the function at `node` as the definition of `decl`. */
export function defineFunction(cx: Context, decl: Declared, node: SyntaxNode, options: FunctionOptions = {}): Expr {
  const { facts } = cx
  const signature = facts.within(decl, () =>
    facts.inFunction(() => {
      const overloads = options.overloads?.map((overload) => walkFunction(cx, overload, undefined, options)) ?? []
      return mergeOverloads(overloads, walkFunction(cx, node, decl, options), node)
    }),
  )
  if (decl.kind === "property") decl.type = node.hasToken("set") ? signature.params[0] : signature.type
  else if (decl.kind === "constructor") decl.params = signature.params
  else if (decl.kind !== "class") Object.assign(decl, signature)
  if (!node.field("body")) decl.flags |= Flag.abstract
  return declared(decl.index)
}

/** Makes a declaration's text begin with its first overload, which usually has the comment. */
export function extendOver(decl: Declared, last: SyntaxNode): void {
  decl.end = Math.max(decl.end, last.end)
  decl.endLine = Math.max(decl.endLine, last.endLine)
}

/** Overloads are one symbol. Callers see their signatures, which say more than the implementation's if they agree. */
function mergeOverloads(overloads: Signature[], last: Signature, node: SyntaxNode): Signature {
  const [first] = overloads
  if (!first) return last
  const headOf = ({ type }: Signature): unknown => (type.k === "instance" ? type.of : "name" in type ? type.name : type)
  const agree = overloads.every((overload) => headOf(overload) === headOf(first))
  const isVague = last.type === UNKNOWN || !node.field("return_type") || !node.field("body")
  if (!agree && !isVague) return last
  const widest = overloads.reduce((one, other) => (other.params.length > one.params.length ? other : one))
  return { ...first, params: [...first.params, ...widest.params.slice(first.params.length)] }
}

function walkFunction(cx: Context, node: SyntaxNode, decl: Declared | undefined, options: FunctionOptions): Signature {
  const outer = cx.frame
  const signature: Signature = { typeParams: undefined, params: [], type: UNKNOWN }
  const walk = (): void => {
    if (options.receiver || node.type !== "arrow_function") cx.flow.bind("this", options.receiver ?? UNKNOWN)
    const ownName = node.type === "function_expression" ? node.field("name") : undefined
    if (ownName) cx.flow.bind(ownName.text, decl ? declared(decl.index) : UNKNOWN)
    const documented = documentedTypes(cx, options.documented ?? node)
    signature.typeParams = bindTypeParameters(cx, node)
    signature.params = bindParameters(cx, node, decl, documented, options.expectation)
    const written = node.field("return_type")
    const annotation = written ? typeOf(cx, written) : documented?.get("@returns")
    cx.frame = { returns: [], yields: [], expectation: annotation && (() => member(annotation, Op.await)) }
    const body = node.field("body")
    const value = cx.visit(body, cx.frame.expectation)
    if (body?.type !== "statement_block") cx.frame.returns.push(value)
    signature.type = annotation ?? inferredResult(cx, node, cx.frame)
  }
  cx.flow.maybe(() => cx.block(walk, "function"))
  cx.frame = outer
  return signature
}

function inferredResult(cx: Context, node: SyntaxNode, { returns, yields }: Frame): Expr {
  if (node.hasToken("*")) return builtin("Generator", union(yields))
  const result = union(returns.map((value) => (value.k === "self" ? ownType(cx) : value)))
  return node.hasToken("async") ? builtin("Promise", member(result, Op.await)) : result
}

function bindParameters(
  cx: Context,
  node: SyntaxNode,
  decl: Declared | undefined,
  documented: Map<string, Expr> | undefined,
  expectation: Expectation | undefined,
): Expr[] {
  const params: Expr[] = []
  let expected: Expr | undefined
  for (const parameter of node.field("parameters")?.children ?? node.fields("parameter")) {
    const pattern = parameter.field("pattern") ?? parameter.field("left") ?? parameter
    const written = parameter.field("type")
    const annotation = written ? typeOf(cx, written) : documented?.get(pattern.text)
    if (!annotation) expected ??= expectation?.()
    cx.visitAll(parameter.fields("decorator"))
    const fallback = cx.visit(parameter.field("value") ?? parameter.field("right"), annotation && (() => annotation))
    const type = annotation ?? (expected ? member(expected, Op.param(params.length)) : defaultType(fallback))
    destructure(cx, pattern, type, (name, value) => cx.flow.bind(name.text, value, annotation && value))
    if (decl?.kind === "constructor" && isParameterProperty(parameter))
      cx.declareMember(cx.facts.decls[decl.parent], parameter, pattern, "field", { type })
    if (pattern.type !== "this") params.push(type)
  }
  return params
}

/** A default gives its parameter a type, but a default function is not the one that runs. */
function defaultType(fallback: Expr): Expr {
  return fallback.k === "call" || fallback.k === "instance" || fallback.k === "builtin" ? fallback : UNKNOWN
}

function isParameterProperty(parameter: SyntaxNode): boolean {
  return parameter.child("accessibility_modifier") !== undefined || parameter.hasToken("readonly")
}
