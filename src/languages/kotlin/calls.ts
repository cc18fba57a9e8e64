import { applied, type Expr, expected, functionOf, member, Op, TRAILING, UNKNOWN } from "../../ir/expr"
import { namedCallee, passArguments, recordCall } from "../../lower/calls"
import type { Operand } from "../../lower/lowering"
import type { Argument } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { typeArguments } from "./types"
import type { KotlinWalk } from "./walk"

/** A trailing lambda makes a call of its own in the tree, around the call that it belongs to. */
export function callExpression(cx: KotlinWalk, node: SyntaxNode): Expr {
  const trailing = node.child("annotated_lambda")?.child("lambda_literal")
  const [inner] = node.children
  const continues =
    trailing && !node.child("value_arguments") && inner?.type === "call_expression" && !inner.child("annotated_lambda")
  const head = continues ? inner : node
  return callTo(cx, head.children[0], head.child("value_arguments")?.children ?? [], trailing, typeArguments(cx, head))
}

export function callTo(
  cx: KotlinWalk,
  written: SyntaxNode | undefined,
  args: SyntaxNode[],
  trailing: SyntaxNode | undefined,
  typeArgs: Expr[],
): Expr {
  // The grammar binds a prefix operator more tightly than a call.
  const target = written?.type === "unary_expression" && !written.hasToken("!!") ? written.field("argument") : written
  if (!target) return UNKNOWN
  const [holder, at = target] = target.type === "navigation_expression" ? target.children : []
  const local = holder ? undefined : cx.locals.find(at.text)?.value
  // A local that holds no function does not hide one.
  const isHidden = local?.k === "decl" || local?.k === "function" || local?.k === "unknown"
  if (at.type !== "identifier" || isHidden) return pass(cx, cx.operand(target), args, trailing, typeArgs)
  const callee = cx.sendOf(at.text, holder && cx.visit(holder), args.length + (trailing ? 1 : 0), typeArgs.length)
  if (local) cx.facts.markLocal(at)
  return pass(cx, namedCallee(cx, at, callee, holder !== undefined), args, trailing, typeArgs)
}

/** Calls `callee` with the arguments that `node` holds. */
export function callWith(cx: KotlinWalk, callee: Operand, node: SyntaxNode): Expr {
  return pass(cx, callee, node.child("value_arguments")?.children ?? [], undefined, [])
}

function pass(
  cx: KotlinWalk,
  callee: Operand,
  nodes: SyntaxNode[],
  trailing: SyntaxNode | undefined,
  typeArgs: Expr[],
): Expr {
  const of = applied(callee.value, typeArgs)
  const args = nodes.map((node): Argument => {
    const value = node.type === "value_argument" ? node.children.at(-1) : node
    return { value, label: node.hasToken("=") && node.children[0] !== value ? node.children[0] : undefined }
  })
  const items = passArguments(cx, of, args, trailing ? args.length + 1 : args.length)
  if (trailing) items.push(lambda(cx, trailing, expected(of, items.slice(), TRAILING)))
  return recordCall(cx, callee, { k: "call", of, items }, args)
}

export function lambda(cx: KotlinWalk, node: SyntaxNode, wanted: Expr): Expr {
  const list = node.child("lambda_parameters")
  const body = node.children.filter((child) => child !== list)
  const walk = (): Expr => {
    if (!list) cx.locals.bind("it", member(wanted, Op.param(0)))
    for (const [at, parameter] of list?.children.entries() ?? [])
      cx.destructure(parameter, member(wanted, Op.param(at)))
    return cx.withLabelledReceiver(labelOf(node), member(wanted, Op.receiver), () => cx.visitAll(body))
  }
  return functionOf(
    list?.children.map(() => UNKNOWN) ?? [],
    cx.flow.maybe(() => cx.inFunction(walk)),
  )
}

/** `this@apply` names a lambda after the function that it is passed to. */
function labelOf(literal: SyntaxNode): string {
  let target = literal.parent
  while (target && target.type !== "call_expression") target = target.parent
  while (target?.type === "call_expression") target = target.children[0]
  return (target?.type === "navigation_expression" ? target.children[1] : target)?.text ?? ""
}
