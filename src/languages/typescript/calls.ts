import {
  applied,
  builtin,
  call,
  type Expr,
  functionOf,
  instance,
  member,
  Op,
  tuple,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { indirectCall } from "../narrowing"
import { inherit, isExports } from "./assignments"
import { slotOf, test } from "./conditions"
import { type Context, unquoted, unwrapped } from "./context"
import { typeArguments } from "./types"

const DIRECT_CALLEES = new Set(["member_expression", "super"])

const arrayOf = (item: Expr): Expr => builtin("Array", item)
const elementOf = (items: Expr): Expr => member(items, Op.element)
const first = ([value]: Expr[]): Expr => value!
const awaitedElement = ([items]: Expr[]): Expr => member(elementOf(items!), Op.await)

/** Standard functions whose result the prelude's notation cannot express. Each is given at least one argument. */
const RESULTS = new Map<string, (args: Expr[]) => Expr>([
  ["Object.assign", union],
  ["Object.create", first],
  ["Object.freeze", first],
  ["Object.seal", first],
  ["structuredClone", first],
  ["Object.values", ([object]) => arrayOf(member(object!, Op.index))],
  ["Object.entries", ([object]) => arrayOf(tuple([builtin("string"), member(object!, Op.index)]))],
  ["Array.from", ([items, convert]) => arrayOf(convert ? call(convert, []) : elementOf(items!))],
  ["Promise.resolve", ([value]) => builtin("Promise", member(value!, Op.await))],
  ["Promise.race", (args) => builtin("Promise", awaitedElement(args))],
  ["Promise.all", (args) => builtin("Promise", arrayOf(awaitedElement(args)))],
  ["Set", ([items]) => builtin("Set", elementOf(items!))],
  ["Map", ([pairs]) => builtin("Map", ...[0, 1].map((at) => member(elementOf(pairs!), Op.item(at))))],
  ["Proxy", first],
])

export function callExpression(cx: Context, node: SyntaxNode): Expr {
  const target = node.field("function") ?? node.field("constructor")
  return target ? callOf(cx, node, target) : cx.visitAll(node.children)
}

function callOf(cx: Context, node: SyntaxNode, target: SyntaxNode): Expr {
  const { facts } = cx
  // The grammar reads `await f<T>()` as `(await f)<T>()`, and `!f<T>()` likewise.
  const operand = /^(await|unary)_expression$/.test(target.type) ? target.children[0] : undefined
  if (operand) return member(callOf(cx, node, operand), Op.await)
  const list = node.field("arguments")
  const name = nameOf(cx, target)
  const specifier = list?.children[0]
  if ((name === "require" || target.type === "import") && specifier?.type === "string") {
    const module = facts.import(specifier, facts.module(unquoted(specifier)))
    return target.type === "import" ? builtin("Promise", module) : module
  }
  const callee = calleeOf(cx, target)
  const typeArgs = typeArguments(cx, node)
  const nodes = list?.type === "arguments" ? list.children : list ? [list] : []
  const args = isAssertion(name) ? assertedArguments(cx, nodes) : facts.arguments(callee, nodes, cx.visit)
  const result = recordCall(cx, target, callee, args)
  if (node.type === "call_expression" && typeArgs.length > 0) return call(applied(callee, typeArgs), args)
  if (name?.endsWith("inherits") && args[1]) inherit(cx, args[0], instance(args[1]))
  if (node.type === "new_expression" && typeArgs.length > 0) return instance(callee, typeArgs)
  if (args.length > 0 && name && RESULTS.has(name)) return RESULTS.get(name)!(args)
  return callee.k === "member" && callee.name === "bind" ? union([result, functionOf([], call(callee.of, []))]) : result
}

/** A decorator and a JSX tag run the function that they name. */
export function implicitCall(cx: Context, target: SyntaxNode): Expr {
  if (target.type === "call_expression") return cx.visit(target)
  return recordCall(cx, target, calleeOf(cx, target), [])
}

export function jsxTag(cx: Context, node: SyntaxNode): Expr {
  const name = node.field("name")
  cx.visitAll(node.fields("attribute"))
  if (name?.type === "member_expression" || (name?.type === "identifier" && /^[^a-z]/.test(name.text)))
    implicitCall(cx, name)
  return UNKNOWN
}

/** `object.property`, without recording a mention of it. */
export function memberAccess(cx: Context, node: SyntaxNode): Expr {
  if (isExports(node)) return cx.facts.module("")
  const object = cx.visit(node.field("object"))
  const name = node.field("property")?.text ?? ""
  return name === "prototype" ? instance(object) : member(object, name)
}

function recordCall(cx: Context, written: SyntaxNode, callee: Expr, args: Expr[]): Expr {
  const target = unwrapped(written)
  const isNamed = target.type === "identifier" ? !cx.flow.find(target.text) : DIRECT_CALLEES.has(target.type)
  return isNamed
    ? cx.facts.call(target.field("property") ?? target, callee, args)
    : indirectCall(cx.facts, target, callee, args)
}

function calleeOf(cx: Context, node: SyntaxNode): Expr {
  if (node.type === "identifier") return cx.name(node.text)
  if (node.type === "super") return member(cx.visit(node), Op.class)
  if (node.type === "non_null_expression" && node.children[0]) return calleeOf(cx, node.children[0])
  if (node.type !== "member_expression") return cx.visit(node)
  const access = memberAccess(cx, node)
  return slotOf(cx, node)?.value ?? access
}

/** `name` or `holder.name`, where neither is a local. */
function nameOf(cx: Context, node: SyntaxNode): string | undefined {
  const root = node.type === "member_expression" ? node.field("object") : node
  return root?.type === "identifier" && !cx.flow.find(root.text) ? node.text : undefined
}

const isAssertion = (name: string | undefined): boolean =>
  name === "assert" || name === "assert.ok" || name === "invariant"

function assertedArguments(cx: Context, [condition, ...rest]: SyntaxNode[]): Expr[] {
  const { value, yes } = test(cx, condition)
  const args = [value, ...rest.map((node) => cx.visit(node))]
  cx.flow.narrow(yes)
  return args
}
