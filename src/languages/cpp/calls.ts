import { builtin, type Expr, send, UNKNOWN } from "../../ir/expr"
import { argumentsIn, construct, passArguments, recordCall, tentativeCall } from "../../lower/calls"
import type { Operand } from "../../lower/lowering"
import type { Argument, Expectation } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { calleeAt, initializeFields, isCast } from "../c/expressions"
import { CONSTRUCTOR } from "./operators"
import { lastNameOf } from "./paths"
import { withoutConst } from "./qualifiers"
import type { CppWalk } from "./walk"

const CASTS = new Set(["static_cast", "dynamic_cast", "reinterpret_cast", "const_cast", "safe_cast"])
/** Standard functions whose template argument is what their result points to. */
const POINTER_FUNCTION = /^(?:std::)?(?:make_(unique|shared|optional)|\w+_pointer_cast)</
const PASSES_THROUGH = /^std::(?:move|forward|ref|cref|as_const)\b/

export function callExpression(cx: CppWalk, node: SyntaxNode): Expr {
  const target = node.field("function")
  if (!target || isCast(node)) {
    cx.visitAll(node.children)
    return UNKNOWN
  }
  const list = node.field("arguments")
  if (target.type === "primitive_type") return constructed(cx, target, cx.type(target), list)
  const isPath = target.type === "template_function" || target.type === "qualified_identifier"
  const standard = isPath ? standardCall(cx, target, list) : undefined
  if (standard) return standard
  const callee = calleeAt(cx, target)
  const args = argumentsIn(cx, list)
  return finishCall(cx, callee, passArguments(cx, callee.value, args), args)
}

/** A plain name is also looked for beside the types of its arguments. */
export function finishCall(cx: CppWalk, callee: Operand, items: Expr[], args: Argument[] = []): Expr {
  const plain = callee.value
  const telling = items.filter(({ k }) => k !== "unknown" && k !== "builtin")
  const of = plain.k === "name" && telling.length > 0 ? send(plain.name, "arguments", telling, { plain }) : plain
  return recordCall(cx, callee, { k: "call", of, items }, args)
}

/** A cast, or a standard function whose result follows from how it is called. */
function standardCall(cx: CppWalk, target: SyntaxNode, list: SyntaxNode | undefined): Expr | undefined {
  const args = list?.children ?? []
  const typeArgument = lastNameOf(target).parent?.field("arguments")?.children[0]
  const pointer = typeArgument && POINTER_FUNCTION.exec(target.text)
  if (pointer?.[1]) return builtin("shared_ptr", constructed(cx, target, cx.visit(typeArgument), list))
  if (pointer || CASTS.has(lastNameOf(target).text)) {
    cx.visitAll(args)
    const type = cx.visit(typeArgument)
    return pointer ? builtin("shared_ptr", type) : type
  }
  return args.length === 1 && PASSES_THROUGH.test(target.text) ? cx.visit(args[0]) : undefined
}

/** Makes a `type` of the arguments in `list`, which may be in braces. */
export function constructed(cx: CppWalk, at: SyntaxNode, type: Expr, list: SyntaxNode | undefined): Expr {
  const nodes = list?.children ?? []
  const made = withoutConst(type)
  if (made.k !== "instance") cx.visitAll(nodes)
  else if (list?.type === "initializer_list" && list.parent?.type === "init_declarator") {
    constructImplicitly(cx, at, made, initializeFields(cx, nodes, made))
  } else {
    const expected = (value: SyntaxNode): Expectation | undefined =>
      value.type === "initializer_pair" ? () => made : undefined
    construct(
      cx,
      at,
      made,
      nodes.map((value) => ({ value, expected: expected(value) })),
    )
  }
  return type
}

/** `Shop shop;` and `Shop shop = name;` run a constructor, if the class has one that takes these arguments. */
export function constructImplicitly(cx: CppWalk, at: SyntaxNode, type: Expr, items: Expr[]): void {
  const made = withoutConst(type)
  if (made.k === "instance") tentativeCall(cx, at, send(CONSTRUCTOR, "explicit", [made, ...items]), items)
}
