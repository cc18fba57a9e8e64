import { builtin, type Expr, elementOf, member, NOTHING, Op, record, UNKNOWN } from "../../ir/expr"
import { assignment, written } from "../../lower/assignments"
import { conditional } from "../../lower/branches"
import { argumentsIn, construct, invoke, passArguments } from "../../lower/calls"
import { applying, cast, identifier, literal } from "../../lower/expressions"
import { closure } from "../../lower/functions"
import type { Argument, Table } from "../../lower/meaning"
import { childOf } from "../../lower/parts"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import { namedTuple, simpleName, typeArguments, withArity } from "./types"
import type { CSharpHandler, CSharpWalk } from "./walk"

const BOOL = builtin("bool")
const STRING = builtin("string")
const NUMBER_SUFFIXES = expand({ l: "long", u: "uint", ul: "ulong", f: "float", d: "double", m: "decimal" })
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||"])

export const EXPRESSIONS: Table<CSharpHandler> = {
  identifier,
  "this base": (cx, node) => cx.valueOrKeyword(node, node),
  "member_access_expression conditional_access_expression": (cx, node) => memberOf(cx, node, []),
  invocation_expression: invocation,
  object_creation_expression: (cx, node) => creation(cx, node, cx.type(node.field("type"))),
  implicit_object_creation_expression: (cx, node, expected) => creation(cx, node, expected?.() ?? UNKNOWN),
  argument: (cx, node, expected) =>
    cx.valueOrKeyword(
      node,
      node.children.findLast(({ role }) => role !== "name"),
      expected,
    ),
  "parenthesized_expression arrow_expression_clause ref_expression checked_expression": (cx, node, expected) =>
    cx.valueOrKeyword(node, node.children[0], expected),
  "postfix_unary_expression prefix_unary_expression"(cx, node) {
    const [operand] = node.children
    const isStep = node.hasToken("++") || node.hasToken("--")
    const value = operand && isStep ? written(cx, operand).value : cx.valueOrKeyword(node, operand)
    return node.type === "prefix_unary_expression" && node.hasToken("!") ? BOOL : value
  },
  await_expression: applying(Op.await),
  element_access_expression(cx, node) {
    cx.visit(node.field("subscript"))
    return member(cx.valueOrKeyword(node, node.field("expression")), Op.index)
  },
  "cast_expression default_expression": cast({ type: "type", value: "value" }),
  array_creation_expression: cast({ type: "type", value: childOf("initializer_expression") }),
  as_expression: cast({ type: "right", value: "left" }),
  is_expression(cx, node) {
    cx.visit(node.field("left"))
    cx.type(node.field("right"))
    return BOOL
  },
  typeof_expression(cx, node) {
    cx.type(node.field("type"))
    return builtin("Type")
  },
  implicit_array_creation_expression: (cx, node) =>
    builtin("Array", cx.values(node.children[0]?.children ?? [])[0] ?? UNKNOWN),
  "initializer_expression collection_expression": (cx, node, expected) =>
    initializers(cx, node.children, expected?.() ?? UNKNOWN),
  with_expression: (cx, { children: [value, ...changes] }) => initializers(cx, changes, cx.visit(value)),
  tuple_expression: (cx, node) => namedTuple(cx, node.children, cx.visit),
  anonymous_object_creation_expression: anonymousObject,
  conditional_expression: conditional({ condition: 0, yes: 1, no: 2 }),
  binary_expression: binary,
  assignment_expression: assignment({ target: "left", value: "right" }),
  "lambda_expression anonymous_method_expression": closure,
  "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression": literal(STRING),
  character_literal: literal(builtin("char")),
  boolean_literal: literal(BOOL),
  "null_literal throw_expression": literal(NOTHING),
  "integer_literal real_literal"(_cx, { text, type }) {
    const [suffix = ""] = (/^0x/i.test(text) ? /[ul]*$/i : /[a-z]*$/i).exec(text) ?? []
    return builtin(NUMBER_SUFFIXES.get(suffix.toLowerCase()) ?? (type === "integer_literal" ? "int" : "double"))
  },
}

export function argumentOf(node: SyntaxNode): Argument {
  const value = node.children.findLast(({ role }) => role !== "name")
  return { label: node.field("name"), value: value ?? node }
}

/** `holder.Name` and `holder?.Name`, with as many type arguments as `given`. */
function memberOf(cx: CSharpWalk, node: SyntaxNode, given: Expr[]): Expr {
  const holder = cx.valueOrKeyword(node, node.field("expression") ?? node.field("condition"))
  const binding = node.type === "member_access_expression" ? node : node.child("member_binding_expression")
  if (!binding) {
    cx.visit(node.child("element_binding_expression"))
    return member(holder, Op.index)
  }
  const at = simpleName(binding)
  return cx.mention(at, withArity(at.text, member(holder, at.text), given.length), "read", node)
}

function invocation(cx: CSharpWalk, node: SyntaxNode): Expr {
  const target = node.field("function")
  const args = argumentsIn(cx, node.field("arguments"))
  if (!target) return UNKNOWN
  if (target.type === "identifier" && target.text === "nameof") {
    passArguments(cx, UNKNOWN, args)
    return STRING
  }
  const given = typeArguments(cx, target.child("member_binding_expression") ?? target)
  if (given.length === 0) return invoke(cx, cx.operand(target), args)
  const at = simpleName(target)
  const value =
    target.type === "generic_name"
      ? cx.mention(at, withArity(at.text, cx.name(at.text), given.length))
      : memberOf(cx, target, given)
  return invoke(cx, { value, whole: target, at, occurrence: cx.facts.occurrences.at(-1) }, args, given)
}

function creation(cx: CSharpWalk, node: SyntaxNode, type: Expr): Expr {
  const args = argumentsIn(cx, node.child("argument_list"))
  if (type.k === "unknown" || type.k === "function" || type.k === "builtin") passArguments(cx, UNKNOWN, args)
  else construct(cx, node.field("type") ?? node, type, args)
  return initializers(cx, node.child("initializer_expression")?.children ?? [], type)
}

/** Each entry sets a member of `type`, or else adds an element. */
function initializers(cx: CSharpWalk, entries: SyntaxNode[], type: Expr): Expr {
  for (const entry of entries) {
    const [name, value] =
      entry.type === "assignment_expression" || entry.type === "with_initializer" ? entry.children : []
    const field = name?.type === "identifier" ? cx.mention(name, member(type, name.text), "write", entry) : undefined
    cx.visit(field ? value : entry, () => field ?? elementOf(type))
  }
  return type
}

function anonymousObject(cx: CSharpWalk, node: SyntaxNode): Expr {
  const names: string[] = []
  const values: Expr[] = []
  let label: SyntaxNode | undefined
  for (const child of node.children) {
    const isLabel = node.tokens.find(({ start }) => start >= child.end)?.type === "="
    if (isLabel) cx.facts.markLocal(child)
    else {
      names.push(simpleName(label ?? child).text)
      values.push(cx.visit(child))
    }
    label = isLabel ? child : undefined
  }
  return record(names, values)
}

function binary(cx: CSharpWalk, node: SyntaxNode): Expr {
  const left = cx.visit(node.field("left"))
  const right = cx.visit(node.field("right"))
  const operator = node.field("operator")?.type ?? ""
  if (operator === "??") return left
  if (operator === "+" && (left === STRING || right === STRING)) return STRING
  return COMPARISONS.has(operator) ? BOOL : UNKNOWN
}
