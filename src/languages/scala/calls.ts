import { applied, classOf, type Expr, expected, functionOf, ifDeclared, member, Op, UNKNOWN } from "../../ir/expr"
import { OccurrenceFlag } from "../../ir/occurrence"
import { type Call, impliedCallee, namedCallee, recordCall } from "../../lower/calls"
import type { Operand } from "../../lower/lowering"
import type { Argument } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { pathOf } from "./imports"
import type { ScalaWalk } from "./walk"

/** `fold(0)(add) { … }` is one call, with the arguments of all its lists. */
export function callExpression(cx: ScalaWalk, node: SyntaxNode): Expr {
  const args: SyntaxNode[] = []
  let target: SyntaxNode | undefined = node
  for (; target?.type === "call_expression"; target = target.field("function")) args.unshift(...argumentsOf(target))
  const typeArgs = target?.field("type_arguments")?.children.map(cx.type) ?? []
  if (target?.type === "generic_function") target = target.field("function")
  return target ? callWith(cx, calleeAt(cx, target, args.length), args, typeArgs) : UNKNOWN
}

export function argumentsOf(holder: SyntaxNode): SyntaxNode[] {
  return holder.fields("arguments").flatMap((list) => (list.type === "arguments" ? list.children : list))
}

function calleeAt(cx: ScalaWalk, target: SyntaxNode, count: number): Operand {
  const field = target.type === "field_expression" ? target.field("field") : undefined
  const name = field ?? target
  if (target.text === "this") return impliedCallee(cx, target, classOf(cx.self))
  const slot = field ? undefined : cx.locals.find(name.text)
  if (!name.type.endsWith("identifier") || (slot && !slot.symbol)) return cx.operand(target)
  const receiver = field && pathOf(cx, target.field("value"))
  if (/^[A-Z]/.test(name.text)) {
    // What runs is its `apply`, but the object is named all the same.
    const object = cx.sendOf(name.text, receiver)
    cx.facts.occur(name, "read", ifDeclared(member(object, "apply"), object, UNKNOWN), OccurrenceFlag.tentative)
  }
  return namedCallee(cx, name, cx.sendOf(name.text, receiver, count), field !== undefined)
}

export function callWith(cx: ScalaWalk, callee: Operand, nodes: SyntaxNode[], typeArgs: Expr[] = []): Call {
  const of = applied(callee.value, typeArgs)
  const items: Expr[] = []
  const args = nodes.map((node): Argument => {
    const left = node.type === "assignment_expression" ? node.field("left") : undefined
    const label = left?.type === "identifier" ? left : undefined
    const value = label ? node.field("right") : node
    const wanted = label
      ? cx.mention(label, { k: "label", of, name: label.text }, "write")
      : expected(of, items.slice(), nodes.length)
    const passed = argument(cx, value, wanted)
    items.push(label ? UNKNOWN : passed)
    return { label, value }
  })
  return recordCall(cx, callee, { k: "call", of, items }, args)
}

/** `_.total` is a function of what its place expects. */
function argument(cx: ScalaWalk, node: SyntaxNode | undefined, wanted: Expr): Expr {
  if (!node || !hasPlaceholder(node)) return cx.visit(node, () => wanted)
  const outer = cx.placeholder
  cx.placeholder = member(wanted, Op.param(0))
  const result = cx.visit(node)
  cx.placeholder = outer
  return functionOf([UNKNOWN], result)
}

function hasPlaceholder(node: SyntaxNode): boolean {
  const isChain = /^(field_expression|call_expression|infix_expression|prefix_expression|block)$/.test(node.type)
  const first = isChain ? node.children[0] : undefined
  return first !== undefined && (first.type === "wildcard" || hasPlaceholder(first))
}
