import { builtin, call, type Expr, member, send, UNKNOWN } from "../../ir/expr"
import { scoped } from "../../lower/branches"
import { tentativeCall } from "../../lower/calls"
import { literal } from "../../lower/expressions"
import { anonymousFunction, bindParameters } from "../../lower/functions"
import type { Handler, Header, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { unwind } from "../c/declarator"
import { assignment } from "../c/expressions"
import { callExpression, constructed } from "./calls"
import { isAuto, named } from "./paths"
import { pointerTo } from "./qualifiers"
import { C_STRING, type CppWalk } from "./walk"

const BOOL = builtin("bool")
const INT = builtin("int")
const DOUBLE = builtin("double")
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">="])

/** What C++ adds to C's expressions, or reads in another way. */
export const CPP_EXPRESSIONS: Table<Handler<CppWalk>> = {
  this: (cx) => pointerTo(cx.self),
  "identifier qualified_identifier template_function operator_name": (cx, node) => named(cx, node),
  field_expression(cx, node) {
    const holder = node.field("argument")
    const receiver = node.hasToken("->") ? through(cx, holder) : cx.visit(holder)
    const field = node.field("field")
    return field && named(cx, field, field.type === "qualified_identifier" ? undefined : receiver, node)
  },
  call_expression: callExpression,
  new_expression(cx, node) {
    cx.visitAll([...node.fields("placement"), ...node.fields("declarator")])
    return pointerTo(constructed(cx, node, cx.type(node.field("type")), node.field("arguments")))
  },
  compound_literal_expression: (cx, node) => constructed(cx, node, cx.type(node.field("type")), node.field("value")),
  pointer_expression(cx, node) {
    const operand = cx.visit(node.field("argument"))
    const value = node.hasToken("*") ? operate(cx, node.tokens[0], "*", [operand]) : pointerTo(operand)
    return cx.offer({ value, whole: node, at: node })
  },
  subscript_expression(cx, node) {
    const indices = node.field("indices")
    return operate(cx, indices?.tokens[0], "[]", cx.values([...node.fields("argument"), ...(indices?.children ?? [])]))
  },
  unary_expression(cx, node) {
    const sign = node.field("operator")
    const result = operate(cx, sign, sign?.type ?? "", cx.values(node.children))
    return sign?.type === "!" ? BOOL : result
  },
  update_expression(cx, node) {
    const target = assignment(cx, node)
    const sign = node.field("operator")
    // The postfix form is told by an `int` that nobody passes.
    operate(cx, sign, sign?.type ?? "", sign?.start === node.start ? [target] : [target, INT])
    return target
  },
  assignment_expression(cx, node) {
    const sign = node.field("operator")
    return assignment(cx, node, (target, value) => operate(cx, sign, sign?.type ?? "", [target, value]))
  },
  lambda_expression: (cx, node) => anonymousFunction(cx, node, { header: () => lambdaHeader(cx, node) }),
  for_range_loop: scoped(rangeLoop),
  catch_clause: scoped<CppWalk>((cx, node) => {
    bindParameters(cx, cx.parametersOf(node))
    cx.visit(node.field("body"))
  }),
  binary_expression(cx, node) {
    const sign = node.field("operator")
    const symbol = sign?.type ?? ""
    const operands = cx.values(node.children)
    const result = symbol === "&&" || symbol === "||" ? BOOL : operate(cx, sign, symbol, operands)
    return COMPARISONS.has(symbol) ? BOOL : result
  },
  "string_literal raw_string_literal concatenated_string": literal(C_STRING),
  char_literal: literal(builtin("char")),
  "true false": literal(BOOL),
  number_literal(_cx, { text }) {
    if (/^-?\d+$/.test(text)) return INT
    return /^-?\d*\.\d*$/.test(text) ? DOUBLE : UNKNOWN
  },
}

/** What `->` leads to. Its overload is no call, since every use of a smart pointer would be one. */
function through(cx: CppWalk, operand: SyntaxNode | undefined): Expr {
  const value = cx.visit(operand)
  if (value.k === "refined" && value.how === "pointer") return value.of
  return value === UNKNOWN ? value : call(send("operator->", "explicit", [value]), [])
}

/** Applies an operator, which is a call if a class of one of its operands overloads it. */
function operate(cx: CppWalk, at: SyntaxNode | undefined, symbol: string, operands: Expr[]): Expr {
  const callee = send(`operator${symbol}`, "explicit", operands)
  if (at && operands.some(mayBeObject)) return tentativeCall(cx, at, callee, operands.slice(1))
  const isAccess = symbol === "[]" || (symbol === "*" && operands.length === 1)
  return isAccess && operands[0] !== UNKNOWN ? call(callee, operands.slice(1)) : UNKNOWN
}

function mayBeObject(value: Expr): boolean {
  return value.k !== "unknown" && value.k !== "builtin" && !(value.k === "refined" && value.how === "pointer")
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
  const element = call(send("operator*", "explicit", [iterator]), [])
  const declarator = unwind(node.field("declarator"))
  const written = node.field("type")
  bindFixed(cx, declarator.name, isAuto(written) ? element : cx.shaped(cx.specified(node), declarator))
  cx.visit(node.field("body"))
}

/** Binds a name, or each name of `[first, second]`, to a type that no assignment changes. */
export function bindFixed(cx: CppWalk, pattern: SyntaxNode | undefined, type: Expr): void {
  cx.destructure(pattern, type, (name, part) => cx.bind(name, part, part))
}
