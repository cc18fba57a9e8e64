import { builtin, classOf, type Expr, inRole, member, NOTHING, Op, UNKNOWN, union } from "../../ir/expr"
import { OccurrenceFlag } from "../../ir/occurrence"
import { assignment } from "../../lower/assignments"
import { conditional } from "../../lower/branches"
import { argumentsIn, construct, impliedCallee, invoke, namedCallee } from "../../lower/calls"
import {
  applying,
  type Construct,
  identifier,
  literal,
  memberAccess,
  sameAs,
  superReceiver,
  thisReceiver,
} from "../../lower/expressions"
import { closure } from "../../lower/functions"
import type { Lowering } from "../../lower/lowering"
import type { Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { anonymousClass } from "./declarations"
import { arrayOf, fullName } from "./types"

const STRING = builtin("String")
const BOOLEAN = builtin("boolean")
const INT = builtin("int")
const LONG = builtin("long")
const FLOAT = builtin("float")
const DOUBLE = builtin("double")
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||"])
const FULL_TYPE_NAME = /^([a-z_]\w*\.)+[A-Z]\w*[a-z]\w*$/
const MAX_NAME_LENGTH = 200

const fieldOfObject = memberAccess({ object: "object", name: "field" })

export const EXPRESSIONS: Table<Construct> = {
  identifier,
  this: thisReceiver,
  super: superReceiver,
  field_access: fieldAccess,
  method_invocation: invocation,
  object_creation_expression: creation,
  explicit_constructor_invocation(cx, node) {
    const keyword = node.field("constructor") ?? node
    cx.visit(node.field("object"))
    return invoke(cx, impliedCallee(cx, keyword, classOf(cx.visit(keyword))), argumentsIn(cx, node.field("arguments")))
  },
  lambda_expression: closure,
  method_reference: methodReference,
  cast_expression(cx, node) {
    const type = union(node.fields("type").map(cx.type))
    cx.visit(node.field("value"), () => type)
    return type
  },
  parenthesized_expression: sameAs(0),
  update_expression: assignment({ target: 0 }),
  assignment_expression: assignment({ target: "left", value: "right" }),
  unary_expression(cx, node) {
    const operand = cx.visit(node.field("operand"))
    return node.hasToken("!") ? BOOLEAN : operand
  },
  binary_expression: binary,
  ternary_expression: conditional({ condition: "condition", yes: "consequence", no: "alternative" }),
  instanceof_expression(cx, node) {
    cx.visitAll([node.field("left"), node.field("pattern")])
    cx.bind(node.field("name"), cx.type(node.field("right")))
    return BOOLEAN
  },
  array_access: applying(Op.index, "array"),
  array_creation_expression(cx, node) {
    cx.visitAll(node.children.filter(({ role }) => role !== "type"))
    return node.fields("dimensions").reduce(arrayOf, cx.type(node.field("type")))
  },
  class_literal: (cx, node) => builtin("Class", cx.type(node.children[0])),
  "true false": literal(BOOLEAN),
  null_literal: literal(NOTHING),
  string_literal: () => STRING,
  character_literal: literal(builtin("char")),
  "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal": (_cx, { text }) =>
    /l$/i.test(text) ? LONG : INT,
  "decimal_floating_point_literal hex_floating_point_literal": (_cx, { text }) => (/f$/i.test(text) ? FLOAT : DOUBLE),
}

function fieldAccess(cx: Lowering, node: SyntaxNode): Expr {
  if (node.field("field")?.type === "this") return cx.type(node.field("object"))
  const isFullName = node.end - node.start < MAX_NAME_LENGTH && FULL_TYPE_NAME.test(node.text)
  return isFullName ? fullName(cx, node, "type") : (fieldOfObject(cx, node, undefined) ?? UNKNOWN)
}

function invocation(cx: Lowering, node: SyntaxNode): Expr {
  const name = node.field("name")
  if (!name) return UNKNOWN
  const object = node.field("object")
  const isQualifiedSuper = node.children.some((child) => child.type === "super" && child !== object)
  const receiver = object && (isQualifiedSuper ? cx.type(object) : cx.visit(object))
  // Methods are named apart from variables, so no local hides one.
  const callee = namedCallee(cx, name, receiver ? member(receiver, name.text) : cx.lookup(name.text), Boolean(object))
  if (isQualifiedSuper && callee.occurrence) callee.occurrence.flags |= OccurrenceFlag.super
  const typeArgs = node.field("type_arguments")?.children.map(cx.type)
  const result = invoke(cx, callee, argumentsIn(cx, node.field("arguments")), typeArgs)
  return name.text === "toString" ? STRING : result
}

function creation(cx: Lowering, node: SyntaxNode): Expr {
  const written = node.field("type")
  if (!written) return UNKNOWN
  const [outer] = node.children
  if (outer?.start === node.start) cx.visit(outer) // outer.new Inner()
  const type = cx.type(written)
  const created = construct(cx, written, type, argumentsIn(cx, node.field("arguments")))
  const body = node.child("class_body")
  return body ? anonymousClass(cx, body, written, type) : created
}

function methodReference(cx: Lowering, node: SyntaxNode): Expr {
  const receiver = cx.visit(node.children[0])
  const name = node.children.at(-1)
  if (node.hasToken("new") || !name) return receiver
  return cx.mention(name, inRole("call", member(receiver, name.text)), "read", node)
}

function binary(cx: Lowering, node: SyntaxNode): Expr {
  const left = cx.visit(node.field("left"))
  const right = cx.visit(node.field("right"))
  const operator = node.field("operator")?.type ?? ""
  if (COMPARISONS.has(operator)) return BOOLEAN
  if (operator.startsWith("<<") || operator.startsWith(">>")) return left
  const widest = [STRING, DOUBLE, FLOAT, LONG].find((type) => type === left || type === right)
  return widest ?? (left === INT ? right : left)
}
