import { builtin, declared, type Expr, elementOf, functionOf, member, Op, UNKNOWN, union } from "../../ir/expr"
import { type Declared, Flag } from "../../ir/facts"
import { redeclare } from "../../lower/assignments"
import { giveSignature, once, type Signature, walkFunction } from "../../lower/functions"
import type { Expectation, Header, Parameter } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { documentedTypes } from "./jsdoc"
import type { ScriptWalk } from "./walk"

export interface MethodOptions {
  /** What `this` is inside it. An arrow function without one keeps that of its surroundings. */
  receiver?: Expr
  expected?: Expectation
  /** The node that carries its doc comment. */
  documented?: SyntaxNode
  /** Signatures that stand for the same function. */
  overloads?: SyntaxNode[]
}

/** Walks a function that has no symbol, and returns its type. */
export function functionValue(cx: ScriptWalk, node: SyntaxNode, options: MethodOptions): Expr {
  const { params, result } = walkScriptFunction(cx, node, undefined, options)
  return functionOf(params, result)
}

/** Walks the function at `node` as the definition of `decl`. */
export function defineMethod(cx: ScriptWalk, decl: Declared, node: SyntaxNode, options: MethodOptions = {}): Expr {
  const signature = cx.attributeTo(decl, () => {
    const overloads = (options.overloads ?? []).map((overload) => {
      redeclare(cx, overload.field("name"), decl)
      return walkScriptFunction(cx, overload, undefined, options)
    })
    return mergeOverloads(overloads, walkScriptFunction(cx, node, decl, options), node)
  })
  if (decl.kind === "property") decl.type = node.hasToken("set") ? signature.params[0] : signature.result
  else if (decl.kind !== "class") giveSignature(decl, signature)
  if (!node.field("body")) decl.flags |= Flag.abstract
  return declared(decl.index)
}

/** Overloads are one symbol. Callers see their signatures, which say more than the implementation's if they agree. */
function mergeOverloads(overloads: Signature[], last: Signature, node: SyntaxNode): Signature {
  const [first] = overloads
  if (!first) return last
  const agree = overloads.every(({ result }) => headOf(result) === headOf(first.result))
  const isVague = last.result === UNKNOWN || !node.field("return_type") || !node.field("body")
  // An argument may be meant for its position in any of them.
  const count = Math.max(...overloads.map(({ params }) => params.length))
  const params = Array.from({ length: count }, (_, at) => union(overloads.flatMap((one) => one.params[at] ?? [])))
  return agree || isVague ? { ...first, params } : last
}

function headOf(type: Expr): unknown {
  if (type.k === "instance") return type.of
  return "name" in type ? type.name : type
}

function walkScriptFunction(
  cx: ScriptWalk,
  node: SyntaxNode,
  decl: Declared | undefined,
  options: MethodOptions,
): Signature {
  const receiver = options.receiver ?? (node.type === "arrow_function" ? undefined : UNKNOWN)
  return walkFunction(cx, node, {
    receiver,
    expected: options.expected,
    header() {
      const ownName = node.type === "function_expression" ? node.field("name") : undefined
      if (ownName && decl) cx.bindSymbol(ownName.text, declared(decl.index), false)
      if (ownName && decl?.line !== ownName.line) cx.facts.markLocal(ownName)
      if (ownName && !decl) cx.bind(ownName, UNKNOWN)
      return header(cx, node, documentedTypes(cx, options.documented ?? node))
    },
  })
}

export function header(cx: ScriptWalk, node: SyntaxNode, documented?: Map<string, Expr>): Header {
  const parameters = node.field("parameters")?.children ?? node.fields("parameter")
  const written = node.field("return_type") ?? node.field("type")
  // A result's type may mention the parameters, so it is read after they are bound.
  const result = once(() => (written ? cx.type(written) : (documented?.get("@returns") ?? UNKNOWN)))
  const isAnnotated = written !== undefined || documented?.has("@returns")
  return {
    parameters: parameters.map((parameter) => parameterOf(cx, parameter, documented)),
    get result() {
      return isAnnotated ? result() : undefined
    },
    body: node.field("body"),
    wrap(returned, { yields }) {
      if (isAnnotated) return returned
      if (node.hasToken("*")) return builtin("Generator", union(yields))
      return node.hasToken("async") ? builtin("Promise", member(returned, Op.await)) : returned
    },
  }
}

function parameterOf(cx: ScriptWalk, node: SyntaxNode, documented: Map<string, Expr> | undefined): Parameter {
  const pattern = node.field("pattern") ?? node.field("left") ?? node
  const type = cx.annotation(node.field("type")) ?? documented?.get(pattern.text)
  const fallback = node.field("value") ?? node.field("right")
  cx.visitAll(node.fields("decorator"))
  if (pattern.type === "rest_pattern") return { pattern, type: elementOf(type ?? UNKNOWN), collection: type ?? UNKNOWN }
  const isProperty = node.child("accessibility_modifier") !== undefined || node.hasToken("readonly")
  const holder = isProperty ? cx.facts.decls[cx.enclosing?.parent ?? -1] : undefined
  const declares = holder && ((held: Expr): void => parameterProperty(cx, holder, node, pattern, held))
  return { pattern, type, fallback, isHidden: pattern.type === "this", declares }
}

/** In its constructor, the field goes by its bare name too. */
function parameterProperty(cx: ScriptWalk, holder: Declared, node: SyntaxNode, name: SyntaxNode, type: Expr): void {
  const field = cx.declareMember(holder, node, name, "field", { type, flags: Flag.parameter })
  cx.locals.bind(name.text, type, type).symbol = declared(field.index)
}
