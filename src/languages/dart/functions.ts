import { classOf, type Expr, functionOf, member, superOf, UNKNOWN } from "../../ir/expr"
import { impliedCallee, namedCallee } from "../../lower/calls"
import { bindParameters } from "../../lower/functions"
import type { Lowering } from "../../lower/lowering"
import type { Header, Parameter } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { callWith, operandsIn, valueIn } from "./chains"
import { typeIn } from "./types"

export function headerOf(cx: Lowering, signature: SyntaxNode, body: SyntaxNode | undefined): Header {
  const list = signature.child("formal_parameter_list")
  const result = typeIn(
    cx,
    signature.children.filter(({ start }) => start < (list?.start ?? signature.end)),
  )
  return { parameters: parametersIn(cx, list), result, body, prologue: () => initializers(cx, signature.parent) }
}

export function parametersIn(cx: Lowering, list: SyntaxNode | undefined): Parameter[] {
  const optional = list?.child("optional_formal_parameters")
  // Defaults stand beside their parameters.
  operandsIn(cx, optional?.children.filter(({ type }) => type !== "formal_parameter") ?? [])
  const required = list?.childrenOf("formal_parameter").map((node) => parameterOf(cx, node)) ?? []
  // A named one has no position.
  const isHidden = optional?.hasToken("{")
  const others = optional?.childrenOf("formal_parameter").map((node) => ({ ...parameterOf(cx, node), isHidden })) ?? []
  return [...required, ...others]
}

function parameterOf(cx: Lowering, node: SyntaxNode): Parameter {
  cx.visitAll(node.childrenOf("annotation"))
  // `this.size` sets a field, and `super.size` is passed on.
  const forwarding = node.child("constructor_param") ?? node.child("super_formal_parameter")
  const field = forwarding?.child("identifier")
  if (field) {
    typeIn(cx, forwarding?.children)
    return { pattern: undefined, type: cx.mention(field, member(cx.self, field.text), "write", node) }
  }
  const written = typeIn(cx, node.children)
  const list = node.child("formal_parameter_list")
  const type = list ? functionTaking(cx, list, written) : written
  return { pattern: node.child("identifier"), type }
}

export function functionTaking(cx: Lowering, list: SyntaxNode, result: Expr = UNKNOWN): Expr {
  return functionOf(
    cx.block(() => bindParameters(cx, parametersIn(cx, list))),
    result,
  )
}

/** What follows a constructor's colon. */
function initializers(cx: Lowering, holder: SyntaxNode | undefined): void {
  const entries = [...(holder?.child("initializers")?.children ?? []), ...(holder?.childrenOf("redirection") ?? [])]
  for (const entry of entries) {
    const keyword = entry.child("super") ?? entry.child("this")
    const field = entry.child("field_initializer")
    if (keyword) delegate(cx, entry, keyword)
    else if (field) initializeField(cx, field)
    else cx.visit(entry)
  }
}

function delegate(cx: Lowering, entry: SyntaxNode, keyword: SyntaxNode): void {
  const type = classOf(keyword.type === "super" ? superOf(cx.self) : cx.self)
  const name = entry.child("identifier")
  const callee = name ? namedCallee(cx, name, member(type, name.text), true) : impliedCallee(cx, keyword, type)
  callWith(cx, callee, entry.child("arguments"))
}

function initializeField(cx: Lowering, node: SyntaxNode): void {
  const name = node.child("identifier")
  const field = name ? cx.mention(name, member(cx.self, name.text), "write") : UNKNOWN
  valueIn(cx, afterEquals(node), () => field)
}

/** The children that make up what is assigned. */
export function afterEquals(node: SyntaxNode): SyntaxNode[] {
  const equals = node.token("=")?.start ?? node.end
  return node.children.filter(({ start, type }) => start > equals && type !== "initialized_identifier")
}
