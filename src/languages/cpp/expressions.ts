import { builtin, call, type Expr, member, UNKNOWN } from "../../ir/expr"
import { scoped } from "../../lower/branches"
import { literal, thisReceiver } from "../../lower/expressions"
import { anonymousFunction, bindParameters } from "../../lower/functions"
import type { Handler, Header, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { unwind } from "../c/declarator"
import { callExpression, constructed } from "./calls"
import { isAuto, named } from "./paths"
import { C_STRING, type CppWalk } from "./walk"

const BOOL = builtin("bool")
const INT = builtin("int")
const DOUBLE = builtin("double")
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||"])

/** What C++ adds to C's expressions, or reads in another way. */
export const CPP_EXPRESSIONS: Table<Handler<CppWalk>> = {
  this: thisReceiver,
  "identifier qualified_identifier template_function operator_name": (cx, node) => named(cx, node),
  field_expression(cx, node) {
    const holder = node.field("argument")
    const receiver = node.hasToken("->") ? through(cx, "operator->", holder) : cx.visit(holder)
    const field = node.field("field")
    return field && named(cx, field, field.type === "qualified_identifier" ? undefined : receiver, node)
  },
  call_expression: callExpression,
  new_expression(cx, node) {
    cx.visitAll([...node.fields("placement"), ...node.fields("declarator")])
    return constructed(cx, node, cx.type(node.field("type")), node.field("arguments"))
  },
  compound_literal_expression: (cx, node) => constructed(cx, node, cx.type(node.field("type")), node.field("value")),
  pointer_expression(cx, node) {
    const operand = node.field("argument")
    const value = node.hasToken("*") ? through(cx, "operator*", operand) : cx.visit(operand)
    return cx.offer({ value, whole: node, at: node })
  },
  subscript_expression(cx, node) {
    cx.visit(node.field("indices"))
    return through(cx, "operator[]", node.field("argument"))
  },
  lambda_expression: (cx, node) => anonymousFunction(cx, node, { header: () => lambdaHeader(cx, node) }),
  for_range_loop: scoped(rangeLoop),
  catch_clause: scoped<CppWalk>((cx, node) => {
    bindParameters(cx, cx.parametersOf(node))
    cx.visit(node.field("body"))
  }),
  binary_expression(cx, node) {
    cx.visitAll(node.children)
    return COMPARISONS.has(node.field("operator")?.type ?? "") ? BOOL : UNKNOWN
  },
  "string_literal raw_string_literal concatenated_string": literal(C_STRING),
  char_literal: literal(builtin("char")),
  "true false": literal(BOOL),
  number_literal(_cx, { text }) {
    if (/^-?\d+$/.test(text)) return INT
    return /^-?\d*\.\d*$/.test(text) ? DOUBLE : UNKNOWN
  },
}

/** What an operator that a class may overload makes of its operand. */
function through(cx: CppWalk, operator: string, operand: SyntaxNode | undefined): Expr {
  const value = cx.visit(operand)
  return operand?.type === "this" || value.k === "unknown" ? value : call(member(value, operator), [])
}

export function trailingType(cx: CppWalk, signature: SyntaxNode | undefined): Expr | undefined {
  return cx.annotation(signature?.child("trailing_return_type")?.children[0])
}

function lambdaHeader(cx: CppWalk, node: SyntaxNode): Header {
  for (const capture of node.field("captures")?.children ?? []) {
    const name = capture.field("left")
    if (name) bindFixed(cx, name, cx.visit(capture.field("right")))
    else cx.visit(capture)
  }
  const signature = node.field("declarator")
  return { parameters: cx.parametersOf(signature), result: trailingType(cx, signature), body: node.field("body") }
}

function rangeLoop(cx: CppWalk, node: SyntaxNode): void {
  cx.visit(node.field("initializer"))
  const iterator = call(member(cx.visit(node.field("right")), "begin"), [])
  const element = call(member(iterator, "operator*"), [])
  const declarator = unwind(node.field("declarator"))
  const written = node.field("type")
  bindFixed(cx, declarator.name, isAuto(written) ? element : cx.shaped(cx.type(written), declarator))
  cx.visit(node.field("body"))
}

/** Binds a name, or each name of `[first, second]`, to a type that no assignment changes. */
export function bindFixed(cx: CppWalk, pattern: SyntaxNode | undefined, type: Expr): void {
  cx.destructure(pattern, type, (name, part) => cx.bind(name, part, part))
}
