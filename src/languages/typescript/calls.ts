import {
  applied,
  builtin,
  call,
  classOf,
  type Expr,
  elementOf,
  expected,
  functionOf,
  instance,
  member,
  Op,
  tuple,
  union,
} from "../../ir/expr"
import { argumentsIn, type Call, impliedCallee, inTestCase, invoke, type Passed, recordCall } from "../../lower/calls"
import { addBases } from "../../lower/classes"
import type { Operand } from "../../lower/lowering"
import type { Argument } from "../../lower/meaning"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { functionIn } from "./nodes"
import { storeMadeBy } from "./stores"
import { typeArguments } from "./types"
import type { ScriptWalk } from "./walk"

const TEST_FUNCTIONS = new Set(["describe", "suite", "context", "it", "test", "specify", "bench"])
const ASSERTIONS = new Set(["assert", "assert.ok", "invariant"])

const arrayOf = (item: Expr): Expr => builtin("Array", item)
const awaitedElement = (items: Expr): Expr => member(elementOf(items), Op.await)

/** Standard functions whose result the prelude's notation cannot express, given their first argument and the rest. */
const RESULTS = expand<(first: Expr, rest: Expr[]) => Expr>({
  "Object.assign": (first, rest) => union([first, ...rest]),
  "Object.create Object.freeze Object.seal structuredClone Proxy": (first) => first,
  "Object.values": (object) => arrayOf(member(object, Op.index)),
  "Object.entries": (object) => arrayOf(tuple([builtin("string"), member(object, Op.index)])),
  "Array.from": (items, [convert]) => arrayOf(convert ? call(convert, []) : elementOf(items)),
  "Promise.resolve": (value) => builtin("Promise", member(value, Op.await)),
  "Promise.race": (items) => builtin("Promise", awaitedElement(items)),
  "Promise.all": (items) => builtin("Promise", arrayOf(awaitedElement(items))),
  Set: (items) => builtin("Set", elementOf(items)),
  Map: (pairs) => builtin("Map", member(elementOf(pairs), Op.item(0)), member(elementOf(pairs), Op.item(1))),
})

export interface WalkedCall {
  value: Expr
  callee?: Operand
  args?: Passed[]
}

export function walkCall(
  cx: ScriptWalk,
  node: SyntaxNode,
  target = node.field("function") ?? node.field("constructor"),
): WalkedCall {
  if (!target) return { value: cx.visitAll(node.children) }
  // The grammar reads `await f<T>()` as `(await f)<T>()`, and `!f<T>()` likewise.
  const misread =
    target.type === "await_expression" || target.type === "unary_expression" ? target.children[0] : undefined
  if (misread) return { value: member(walkCall(cx, node, misread).value, Op.await) }

  const name = globalName(cx, target)
  const list = node.field("arguments")
  const specifier = name === "require" || target.type === "import" ? stringValue(list?.children[0]) : undefined
  if (specifier !== undefined) {
    if (name === "require") cx.noteRequired(specifier)
    const module = cx.facts.import(list?.children[0] ?? node, cx.module(specifier))
    return { value: name === "require" ? module : builtin("Promise", module) }
  }

  const callee = target.type === "super" ? impliedCallee(cx, target, classOf(cx.visit(target))) : cx.operand(target)
  if (ASSERTIONS.has(name)) return assertCall(cx, callee, list?.children ?? [])
  const args = list?.type === "template_string" ? [{ value: list }] : argumentsIn(cx, list)
  const typeArgs = typeArguments(cx, node)
  const walk = (): Call => invoke(cx, callee, args, typeArgs)
  const result = isTestCase(target, args) ? inTestCase(cx, node, args[0]?.value, walk) : walk()
  const isGenericClass = node.type === "new_expression" && typeArgs.length > 0
  return {
    value: isGenericClass
      ? instance(callee.value, typeArgs)
      : (storeMadeBy(cx, result) ?? knownResult(cx, name, result)),
    callee,
    args,
  }
}

function knownResult(cx: ScriptWalk, name: string, result: Call): Expr {
  const [first, ...rest] = result.items
  const { of: callee } = result
  if (callee.k === "member" && callee.name === "bind") return union([result, functionOf([], call(callee.of, []))])
  if (!first || result.of.k === "applied") return result
  const derived = name.endsWith("inherits") ? cx.declarationOf(first) : undefined
  if (derived?.kind === "class" && rest[0]) addBases(derived, [instance(rest[0])])
  return RESULTS.get(name)?.(first, rest) ?? result
}

/** `name` or `holder.name`, where neither is a local; else "". */
function globalName(cx: ScriptWalk, node: SyntaxNode): string {
  const root = node.type === "member_expression" ? node.field("object") : node
  return root?.type === "identifier" && !cx.locals.find(root.text) ? node.text : ""
}

/** `it("…", () => …)`, also as `it.only(…)` and `it.each(rows)(…)`. */
function isTestCase(target: SyntaxNode, args: Argument[]): boolean {
  if (args.length < 2 || !args.some(({ value }) => functionIn(value))) return false
  let root: SyntaxNode | undefined = target
  while (root && root.type !== "identifier") root = root.field("object") ?? root.field("function")
  return root !== undefined && TEST_FUNCTIONS.has(root.text)
}

function assertCall(cx: ScriptWalk, callee: Operand, [condition, ...rest]: SyntaxNode[]): WalkedCall {
  const { value, yes } = cx.test(condition)
  const items = [value, ...cx.values(rest)]
  cx.flow.narrow(yes)
  return { value: recordCall(cx, callee, { k: "call", of: callee.value, items }, []) }
}

/** A tag that names a component calls it, with its attributes as the first argument. */
export function jsxTag(cx: ScriptWalk, node: SyntaxNode): void {
  const name = node.field("name")
  const callee = name && isComponent(name) ? cx.operand(name) : undefined
  const props = callee ? expected(applied(callee.value, typeArguments(cx, node)), [], 1) : builtin("HTMLAttributes")
  if (name && !callee) cx.mention(name, props)
  for (const attribute of node.fields("attribute")) {
    const [key, value] = attribute.children
    if (attribute.type !== "jsx_attribute" || !key) cx.visit(attribute)
    else {
      const field = cx.mention(key, member(props, key.text), "write", node)
      cx.visit(value, () => field)
    }
  }
  if (callee) invoke(cx, callee, [])
}

export function isComponent({ type, text }: SyntaxNode): boolean {
  return type === "member_expression" || (type === "identifier" && /^[^a-z]/.test(text))
}
