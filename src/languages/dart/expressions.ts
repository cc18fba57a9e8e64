import { builtin, type Expr, instance, member, NOTHING, Op, tuple, UNKNOWN, union } from "../../ir/expr"
import { annotate, namedCallee } from "../../lower/calls"
import { type Construct, identifier, literal, localName, superReceiver, thisReceiver } from "../../lower/expressions"
import { anonymousFunction } from "../../lower/functions"
import type { Lowering } from "../../lower/lowering"
import type { Table } from "../../lower/meaning"
import { typeMention } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import { callWith, operandsIn, valueIn } from "./chains"
import { headerOf } from "./functions"
import { typeIn, typesIn } from "./types"

const valuesIn = (cx: Lowering, nodes: SyntaxNode[]): Expr[] => operandsIn(cx, nodes).map(({ value }) => value)

const lastValue: Construct = (cx, node, expected) => valueIn(cx, node.children, expected)

export const EXPRESSIONS: Table<Construct> = {
  "*"(cx, node) {
    // Nothing says that its children all run, so a `return` among them ends nothing.
    const { exit } = cx.flow
    operandsIn(cx, node.children)
    cx.flow.exit = exit
  },
  "identifier identifier_dollar_escaped": identifier,
  this: thisReceiver,
  super: superReceiver,
  label: (cx, node) => localName(cx, node.children[0] ?? node, undefined),
  null_literal: () => NOTHING,
  string_literal: literal(builtin("String")),
  "function_body function_expression_body record_field": lastValue,
  assignable_expression(cx, node) {
    const target = operandsIn(cx, node.children).at(-1)
    if (target?.occurrence) target.occurrence.role = "write"
    // What a test showed about a local holds no longer.
    if (target?.slot?.annotation) cx.flow.assign(target.slot, target.slot.annotation)
    return target?.slot?.annotation ?? target?.value
  },
  "assignment_expression assignment_expression_without_cascade"(cx, { children: [left, ...right] }) {
    const type = cx.visit(left)
    return valueIn(cx, right, () => type)
  },
  await_expression: (cx, node) => member(valueIn(cx, node.children), Op.await),
  type_cast_expression(cx, node) {
    valueIn(cx, node.children.slice(0, -1))
    return typeIn(cx, node.children.at(-1)?.children)
  },
  conditional_expression: (cx, node, expected) =>
    union(
      operandsIn(cx, node.children, expected)
        .slice(1)
        .map(({ value }) => value),
    ),
  if_null_expression: (cx, node) => union(valuesIn(cx, node.children)),
  "new_expression const_object_expression constructor_invocation": creation,
  function_expression: (cx, node, expected) =>
    anonymousFunction(cx, node, { expected, header: () => headerOf(cx, node, node.field("body")) }),
  list_literal(cx, node) {
    const written = typeIn(cx, node.child("type_arguments")?.children)
    const items = valuesIn(
      cx,
      node.children.filter(({ type }) => type !== "type_arguments" && type !== "const_builtin"),
    )
    return builtin("List", written ?? union(items))
  },
  set_or_map_literal(cx, node) {
    const written = typesIn(cx, node.child("type_arguments")?.children)
    operandsIn(cx, node.children)
    return written.length === 0 ? UNKNOWN : builtin(written.length === 1 ? "Set" : "Map", ...written)
  },
  record_literal: (cx, node) => tuple(cx.values(node.children)),
  annotation(cx, node) {
    const name = node.field("name")
    if (name?.type === "identifier") annotate(cx, name, cx.lookup(name.text), [], () => UNKNOWN)
    cx.visit(node.child("arguments"))
  },
}

/** `new shop.Cart<Item>.empty()` */
function creation(cx: Lowering, node: SyntaxNode): Expr {
  const [first, ...rest] = node.childrenOf("type_identifier", "identifier")
  if (!first) return UNKNOWN
  const typeArgs = typesIn(cx, node.child("type_arguments")?.children)
  const last = rest.pop()
  let holder = last ? typeMention(cx, first) : UNKNOWN
  for (const part of rest) holder = cx.mention(part, member(holder, part.text), "type", node)
  const callee = last
    ? namedCallee(cx, last, member(holder, last.text), true)
    : namedCallee(cx, first, cx.lookup(first.text))
  const result = callWith(cx, callee, node.child("arguments"))
  return typeArgs.length > 0 && !node.child("identifier") ? instance(callee.value, typeArgs) : result
}
