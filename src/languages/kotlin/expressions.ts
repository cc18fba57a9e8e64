import { builtin, ifDeclared, instance, member, NOTHING, Op, orElse, superOf, UNKNOWN } from "../../ir/expr"
import { sequence } from "../../lower/branches"
import { annotate, invoke, namedCallee } from "../../lower/calls"
import { applying } from "../../lower/expressions"
import type { Table } from "../../lower/meaning"
import { expand } from "../../lower/tables"
import { callExpression, lambda } from "./calls"
import { PACKAGE_ONLY } from "./packages"
import { hiddenArguments } from "./prepare"
import { typeIn } from "./types"
import type { KotlinHandler } from "./walk"

const PACKAGE = /^([a-z]\w*)(?:\.[a-z]\w*)+$/
const MAX_PACKAGE = 200
const KEYWORDS = expand({ null: NOTHING, "true false": builtin("boolean"), "break continue": NOTHING })

export const EXPRESSIONS: Table<KotlinHandler> = {
  identifier(cx, node) {
    if (node.text === "break" || node.text === "continue") cx.flow.exit = "jumps"
    return KEYWORDS.get(node.text) ?? cx.use(node, (name) => cx.sendOf(name))
  },
  navigation_expression(cx, node) {
    const [object, name] = node.children
    if (!object || !name || name.text === "class") return void cx.visit(object)
    if (node.hasToken("::")) return void cx.mention(name, member(cx.visit(object), name.text), "read", node)
    const holder = cx.operand(object)
    const value = cx.access(holder, name, node, cx.sendOf(name.text, holder.value))
    // `org.shop.ui` may be a package, unless its first part names something.
    const root = node.end - node.start < MAX_PACKAGE ? PACKAGE.exec(node.text)?.[1] : undefined
    const isPrefix = root && node.parent?.type === "navigation_expression" && !cx.locals.find(root)
    return isPrefix ? ifDeclared(cx.sendOf(root), value, orElse(cx.module(PACKAGE_ONLY + node.text), value)) : value
  },
  callable_reference(cx, node) {
    const [name, object] = node.children.toReversed()
    if (name && name.text !== "class")
      cx.mention(name, object ? member(cx.visit(object), name.text) : cx.name(name.text), "read", node)
  },
  this_expression: (cx, node) => cx.this(node.children[0]?.text),
  super_expression: (cx, node) => cx.annotation(typeIn(node)) ?? superOf(cx.self),
  property_delegate: (cx, { children: [delegate] }) =>
    member(cx.visit(delegate), delegate?.text.startsWith("lazy") ? "value" : "#delegated"),
  call_expression: callExpression,
  annotation(cx, node) {
    const invocation = node.child("constructor_invocation")
    const at = typeIn(invocation ?? node)
      ?.childrenOf("identifier")
      .at(-1)
    const args = (invocation?.child("value_arguments")?.children ?? []).map(({ children }) => ({
      label: children.at(-2),
      value: children.at(-1),
    }))
    const type = cx.lookup(at?.text ?? "")
    if (at)
      annotate(cx, at, type, invocation ? args : hiddenArguments(cx.facts.source, node), (name) =>
        member(instance(type), name),
      )
  },
  infix_expression(cx, { children: [left, name, right] }) {
    return name
      ? invoke(cx, namedCallee(cx, name, cx.sendOf(name.text, cx.visit(left), 1), true), [{ value: right }])
      : UNKNOWN
  },
  lambda_literal: (cx, node, expected) => lambda(cx, node, expected?.() ?? UNKNOWN),
  "function_body annotated_expression labeled_expression as_expression": sequence,
  value_argument: (cx, node, expected) => cx.visit(node.children.at(-1), expected),
  index_expression: applying(Op.index),
  "string_literal multiline_string_literal"(cx, node) {
    cx.visitAll(node.children)
    // The grammar leaves `$name` as text.
    for (const { 1: name = "", index } of node.text.matchAll(/(?<!\\)\$([A-Za-z_]\w*)/g)) {
      cx.use(node.slice(index + 1, name.length), () => cx.sendOf(name))
    }
    return builtin("String")
  },
  number_literal: (_cx, node) => builtin(node.text.endsWith("L") ? "long" : "int"),
  float_literal: (_cx, node) => builtin(/f$/i.test(node.text) ? "float" : "double"),
}
