import { declared, type Expr, expected, functionOf, instance, member, NOTHING, Op, send, UNKNOWN } from "../../ir/expr"
import { impliedCallee, inTestCase, invoke, namedCallee, type Passed, recordCall } from "../../lower/calls"
import type { Operand } from "../../lower/lowering"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { classMacro } from "./declarations"
import { blockValue, defineMethod } from "./definitions"
import { classMethodsOf } from "./methods"
import { offerLocals } from "./views"
import { literalName, methodOf, newDefinee, ownMethod, type RubyWalk } from "./walk"

export const CLASS_FACTORY = /^(::)?(Struct|Class|Data)$/
/** Methods that run their block with another `self`. */
const REBINDS_SELF = /^(instance|class|module)_(eval|exec)$|^define_(singleton_)?method$/
const LOADS = new Set(["require", "require_relative", "load", "autoload"])
const TEST_METHODS = new Set(["describe", "context", "feature", "it", "specify", "example", "scenario", "test"])
/** Their first argument is a symbol that names a method of the receiver. */
const NAMES_METHOD = new Set(["method", "public_method", "respond_to?", "to_enum", "enum_for"])
/** These run it too. */
const SENDS = new Set(["send", "public_send", "__send__", "try", "try!"])

/** Any call: with or without a receiver, arguments and a block. A bare name or `super` is its own `node`. */
export function methodCall(cx: RubyWalk, node: SyntaxNode): Expr {
  const at = node.type === "call" ? node.field("method") : node
  const to = node.field("receiver")
  const block = node.field("block")
  const args: Passed[] = node.field("arguments")?.children.map((value) => ({ value })) ?? []
  const name = at?.text ?? "call"
  const title = args[0]?.value
  const inClassBody = !to && !cx.method
  if (inClassBody && name === "define_method" && block && literalName(title)) {
    defineMethod(cx, node, title, literalName(title))
    return UNKNOWN
  }
  const { space, owner } = cx.definee
  if (inClassBody && name === "class_methods" && block && space && owner) {
    cx.defining(newDefinee(classMethodsOf(space), owner), undefined, () => cx.visit(block.field("body")))
    return UNKNOWN
  }
  const receiver = to ? cx.visit(to) : cx.self
  if (name === "class" && receiver.k === "self" && cx.facts.decls[receiver.index]?.kind === "class")
    return declared(receiver.index)

  const callee = calleeOf(cx, node, at, receiver)
  const functions = args.flatMap((argument) => walkArgument(cx, argument, callee.value))
  const sent = title?.type === "simple_symbol" ? namedBySymbol(cx, name, title, receiver) : undefined
  if (!to && LOADS.has(name)) load(cx, node, name, args.at(-1)?.value)
  if (title) offerLocals(cx, node, name, node.field("arguments")?.children ?? [])
  if (inClassBody) classMacro(cx, node, name, args)
  if (block) {
    // In a class body, a block given to a macro usually runs later, on some other object.
    const rebinds = inClassBody || REBINDS_SELF.test(name) || (to?.type === "constant" && CLASS_FACTORY.test(to.text))
    const wanted = expected(callee.value, [], 1)
    const walk = (): Expr =>
      blockValue(cx, block.field("parameters"), block.field("body"), wanted, rebinds ? UNKNOWN : cx.self)
    functions.unshift(TEST_METHODS.has(name) && !cx.method ? inTestCase(cx, node, title, walk) : walk())
  }
  // The prelude writes a block as the first parameter, and knows no others.
  const result = recordCall(cx, callee, { k: "call", of: callee.value, items: functions.slice(0, 1) }, args)
  if (to || (name !== "raise" && name !== "fail")) return sent ?? result
  cx.flow.exit = "returns"
  return NOTHING
}

/** Records the method that a symbol names for `via`, and returns its result if that runs it. */
function namedBySymbol(cx: RubyWalk, via: string, symbol: SyntaxNode, receiver: Expr): Expr | undefined {
  const name = symbol.text.slice(1)
  if (SENDS.has(via)) return invoke(cx, namedCallee(cx, symbol, methodOf(receiver, name), true), [])
  if (NAMES_METHOD.has(via)) cx.mention(symbol, methodOf(receiver, name), "read", symbol.parent)
  if (via === "instance_method") cx.mention(symbol, methodOf(instance(receiver), name), "read", symbol.parent)
  return undefined
}

function calleeOf(cx: RubyWalk, node: SyntaxNode, at: SyntaxNode | undefined, receiver: Expr): Operand {
  if (!at) return impliedCallee(cx, node, methodOf(receiver, "call"))
  if (at.type === "super") return impliedCallee(cx, at, send(cx.method?.name ?? at.text, "super", [receiver]))
  const isQualified = node.field("receiver") !== undefined
  return namedCallee(cx, at, (isQualified ? methodOf : ownMethod)(receiver, at.text), isQualified)
}

/** Walks an argument, and returns it if it is a function. `&:name` calls that method on whatever the callee yields. */
function walkArgument(cx: RubyWalk, argument: Passed, callee: Expr): Expr[] {
  const { value } = argument
  const symbol = value?.type === "block_argument" ? value.children[0] : undefined
  const name = literalName(symbol)
  if (symbol && name) {
    const method = methodOf(member(expected(callee, [], 1), Op.param(0)), name)
    return [functionOf([], invoke(cx, namedCallee(cx, symbol, method, true), []))]
  }
  argument.operand = value && cx.operand(value)
  return argument.operand?.value.k === "function" ? [argument.operand.value] : []
}

function load(cx: RubyWalk, node: SyntaxNode, name: string, argument: SyntaxNode | undefined): void {
  const path = stringValue(argument)
  if (path) cx.facts.import(node, cx.module(name === "require_relative" ? `./${path}` : path))
}
