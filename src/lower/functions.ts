// Functions, methods and closures. A language reads a `Header` from its node; the rest is the same everywhere.
import { declared, type Expr, functionOf, member, NOTHING, Op, typeParam, UNKNOWN, union } from "../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../ir/facts"
import type { SyntaxNode } from "../syntax/node"
import type { DeclareOptions } from "./builder"
import type { Construct } from "./expressions"
import type { ScopeKind } from "./locals"
import type { Lowering } from "./lowering"
import type { Expectation, Frame, Header, Parameter } from "./meaning"
import { type Part, partOf } from "./parts"
import { bindTypeParameters } from "./types"

export interface FunctionOptions {
  /** What `this` is inside it, where that is not what it is outside. */
  receiver?: Expr
  /** The function type that its place wants. */
  expected?: Expectation
  scope?: ScopeKind
  /** Takes the place of the language's own `header`. */
  header?(): Header
}

export interface Signature {
  typeParams: string[] | undefined
  params: Expr[]
  /** How many of `params` have no default. */
  required: number
  isVariadic: boolean
  result: Expr
}

/** A function that has no name. */
export const closure: Construct = (cx, node, expected) => anonymousFunction(cx, node, { expected })

export function anonymousFunction(cx: Lowering, node: SyntaxNode, options: FunctionOptions = {}): Expr {
  const { params, result } = walkFunction(cx, node, options)
  return functionOf(params, result)
}

/** A function whose `name` field declares it. */
export const functionDeclaration =
  (kind: SymbolKind, options?: DeclareOptions): Construct =>
  (cx, node) => {
    const name = node.field("name")
    if (name) defineFunction(cx, cx.declare(node, name, kind, options), node)
  }

/** Walks the function at `node` as the definition of `decl`. */
export function defineFunction(cx: Lowering, decl: Declared, node: SyntaxNode, options: FunctionOptions = {}): Expr {
  giveSignature(
    decl,
    cx.attributeTo(decl, () => walkFunction(cx, node, options)),
  )
  return declared(decl.index)
}

export function giveSignature(decl: Declared, { typeParams, params, required, isVariadic, result }: Signature): void {
  decl.typeParams = typeParams
  decl.params = params
  decl.required = required
  if (isVariadic) decl.flags |= Flag.variadic
  if (decl.kind !== "constructor") decl.type = result
}

export function walkFunction(cx: Lowering, node: SyntaxNode, options: FunctionOptions): Signature {
  const { frame, receiver } = cx
  if (options.receiver) cx.receiver = { value: options.receiver }
  const signature = cx.flow.maybe(() => cx.inFunction(() => walkInside(cx, node, options), options.scope))
  cx.frame = frame
  cx.receiver = receiver
  return signature
}

function walkInside(cx: Lowering, node: SyntaxNode, options: FunctionOptions): Signature {
  const typeParams = bindTypeParameters(cx, node)
  const header = options.header?.() ?? cx.meaning.header?.(cx, node) ?? { parameters: [], body: node.field("body") }
  const { parameters, body } = header
  const wanted = options.expected && once(options.expected)
  const params = bindParameters(cx, parameters, wanted)

  const written = header.result
  const promised = written ? () => written : wanted && (() => member(wanted(), Op.result))
  const frame: Frame = { returns: [], yields: [], expected: promised && once(() => member(promised(), Op.await)) }
  cx.frame = frame
  header.prologue?.()
  const value = cx.visit(body, frame.expected)
  const isDeclared = cx.enclosing?.end === node.end
  if (isDeclared) cx.facts.notes?.returned(body?.type === "block" ? body.children.at(-1) : body, cx.enclosing)
  const result = written ?? inferredResult(frame, value)

  return { typeParams, params, ...arityOf(parameters), result: header.wrap?.(result, frame) ?? result }
}

export function arityOf(parameters: Parameter[]): Pick<Signature, "required" | "isVariadic"> {
  const passed = parameters.filter(({ isHidden }) => !isHidden)
  return {
    required: passed.filter(({ fallback, collection }) => !fallback && !collection).length,
    isVariadic: passed.some(({ collection }) => collection),
  }
}

/** Binds parameters in the current block, and returns the types of those that callers pass. */
export function bindParameters(cx: Lowering, parameters: Parameter[], wanted?: Expectation): Expr[] {
  const { notes } = cx.facts
  const params: Expr[] = []
  for (const { pattern, type: written, fallback, collection, isHidden, declares } of parameters) {
    const initial = cx.visit(fallback, written && (() => written))
    const type = written ?? (wanted ? member(wanted(), Op.param(params.length)) : typeOfDefault(initial))
    const annotation = written && !isHidden && !collection
    const held = collection ?? notes?.opened(type) ?? type
    cx.destructure(pattern, held, (name, value) => cx.bind(name, value, annotation ? value : undefined))
    if (pattern && !isHidden) notes?.boundParameter(pattern, params.length, cx.locals, cx.enclosing)
    declares?.(collection ?? type)
    if (!isHidden) params.push(type)
  }
  return params
}

/** A default says little about what callers pass, unless it constructs something. */
function typeOfDefault(fallback: Expr): Expr {
  return fallback.k === "call" || fallback.k === "instance" ? fallback : UNKNOWN
}

function inferredResult({ returns }: Frame, body: Expr): Expr {
  const values = body === UNKNOWN && returns.length > 0 ? returns : [...returns, body]
  // A method that returns its receiver returns whichever subclass it is called on.
  return union(values.map((value) => (value.k === "self" ? typeParam("Self", value) : value)))
}

/** Reads a part that several others need at most once, so that its names are recorded once. */
export function once(compute: Expectation): Expectation {
  let known: Expr | undefined
  return () => {
    known ??= compute()
    return known
  }
}

/** `return value` */
export const returning =
  (part: Part = 0): Construct =>
  (cx, node) => {
    const value = partOf(node, part)
    cx.frame.returns.push(value ? cx.visit(value, cx.frame.expected) : NOTHING)
    cx.flow.exit = "returns"
    return NOTHING
  }
