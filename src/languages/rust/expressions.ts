import { builtin, type Expr, instance, member, NOTHING, Op, UNKNOWN, union } from "../../ir/expr"
import { Flag } from "../../ir/facts"
import { assignment, initialize } from "../../lower/assignments"
import { forEach, scoped } from "../../lower/branches"
import { argumentsIn, invoke } from "../../lower/calls"
import {
  applying,
  cast,
  identifier,
  ignored,
  literal,
  localName,
  memberAccess,
  sameAs,
  tupleOf,
  typedAs,
} from "../../lower/expressions"
import { closure, defineFunction, returning } from "../../lower/functions"
import type { Expectation, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { itemsAndStatements } from "./items"
import { macroCall } from "./macros"
import { fieldOf } from "./patterns"
import { pathOf, prefixOf, typeArguments } from "./types"
import type { RustHandler, RustWalk } from "./walk"

/** All arms have one type, so a few of them tell it. */
const ARMS_THAT_TELL = 3

export const EXPRESSIONS: Table<RustHandler> = {
  identifier: (cx, node) => (node.text === "None" ? NOTHING : cx.use(node)),
  self: identifier,
  scoped_identifier: pathOf,
  field_expression: memberAccess({ object: "value", name: "field" }),
  call_expression(cx, node) {
    const target = node.field("function")
    if (!target) return UNKNOWN
    const isGeneric = target.type === "generic_function"
    const callee = cx.operand(isGeneric ? (target.field("function") ?? target) : target)
    return invoke(cx, callee, argumentsIn(cx, node.field("arguments")), isGeneric ? typeArguments(cx, target) : [])
  },
  macro_invocation: macroCall,
  block: scoped(itemsAndStatements),
  "let_declaration let_condition": letBinding,
  closure_expression: closure,
  if_expression: (cx, node, expected) =>
    union([
      cx.block(() => {
        cx.visit(node.field("condition"))
        return cx.visit(node.field("consequence"), expected)
      }),
      cx.visit(node.field("alternative"), expected),
    ]),
  match_expression: matchExpression,
  for_expression: forEach({ pattern: "pattern", items: "value", body: "body" }),
  while_expression: scoped(),
  struct_expression: structExpression,
  type_cast_expression: cast({ type: "type", value: "value" }),
  try_expression: applying("#some"),
  await_expression: applying(Op.await),
  index_expression(cx, node) {
    const [items = UNKNOWN] = cx.values(node.children)
    return node.children[1]?.type === "range_expression" ? items : member(items, Op.index)
  },
  tuple_expression: tupleOf,
  array_expression: (cx, node) => builtin("Vec", cx.values(node.children)[0] ?? UNKNOWN),
  "assignment_expression compound_assignment_expr": assignment({ target: "left", value: "right" }),
  "expression_statement parenthesized_expression unsafe_block else_clause": sameAs(-1),
  "reference_expression unary_expression": typedAs(-1),
  return_expression: returning(),
  "break_expression continue_expression": literal(NOTHING),
  "attribute_item inner_attribute_item": ignored,
  label: localName,
  "string_literal raw_string_literal": literal(builtin("str")),
  char_literal: literal(builtin("char")),
  boolean_literal: literal(builtin("bool")),
}

function letBinding(cx: RustWalk, node: SyntaxNode): Expr {
  const pattern = node.field("pattern")
  const value = node.field("value")
  if (pattern?.type === "identifier" && value?.type === "closure_expression") {
    const decl = cx.facts.declare(node, pattern, "function", { flags: Flag.local, body: value.field("body") })
    cx.bindSymbol(decl.name, defineFunction(cx, decl, value), false)
    return NOTHING
  }
  const held = initialize(cx, { name: pattern, type: () => cx.annotation(node.field("type")), value })
  cx.visit(node.field("alternative"))
  cx.destructure(pattern, held)
  return NOTHING
}

function matchExpression(cx: RustWalk, node: SyntaxNode, expected: Expectation | undefined): Expr {
  const subject = cx.visit(node.field("value"))
  const results = (node.field("body")?.children ?? []).map((arm) =>
    cx.block(() => {
      const pattern = arm.field("pattern")
      const guard = pattern?.field("condition")
      cx.destructure(
        pattern?.children.find((part) => part !== guard),
        subject,
      )
      cx.visit(guard)
      return cx.visit(arm.field("value"), expected)
    }),
  )
  return union(results.filter((result) => result !== UNKNOWN && result !== NOTHING).slice(0, ARMS_THAT_TELL))
}

function structExpression(cx: RustWalk, node: SyntaxNode): Expr {
  const written = node.field("name") ?? node
  const named = written.field("type_arguments") ? prefixOf(cx, written) : pathOf(cx, written)
  for (const entry of node.field("body")?.children ?? []) {
    const name = entry.type === "shorthand_field_initializer" ? entry.children[0] : entry.field("field")
    const field = name && cx.mention(name, fieldOf(named, name.text), "write", entry)
    cx.visit(entry.field("value") ?? name ?? entry, field && (() => field))
  }
  return instance(named)
}
