import { builtin, classOf, type Expr, member, NOTHING, Op, orElse, tuple, UNKNOWN, union } from "../../ir/expr"
import { written } from "../../lower/assignments"
import { conditional } from "../../lower/branches"
import { applying, identifier, literal } from "../../lower/expressions"
import type { Table } from "../../lower/meaning"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { addPublicNames, assign, assignmentExpression } from "./assignments"
import { walkCall } from "./calls"
import { lambda } from "./functions"
import { itemOf, iterated, keyMember, operated } from "./protocols"
import { offerInAssignment } from "./templates"
import type { PythonHandler, PythonWalk } from "./walk"

const STRING = builtin("str")
const MAX_TUPLE = 16
const OPERATORS = expand({
  "+": "__add__",
  "-": "__sub__",
  "*": "__mul__",
  "/": "__truediv__",
  "@": "__matmul__",
  "%": "__mod__",
  "|": "__or__",
  "&": "__and__",
  "^": "__xor__",
})

export const EXPRESSIONS: Table<PythonHandler> = {
  identifier,
  attribute,
  call: (cx, node) => walkCall(cx, node).value,
  subscript,
  "string concatenated_string": literal(STRING),
  "integer float": literal(builtin("int")),
  none: literal(NOTHING),
  "list set": (cx, node) => builtin(node.type, union(itemsOf(cx, node))),
  "tuple expression_list"(cx, node) {
    const items = itemsOf(cx, node)
    return node.child("list_splat") || items.length > MAX_TUPLE ? builtin("tuple", union(items)) : tuple(items)
  },
  dictionary(cx, node) {
    const pairs = node.children.map((entry) => pairOf(cx, entry))
    return builtin("dict", union(pairs.map(([key]) => key)), union(pairs.map(([, value]) => value)))
  },
  list_comprehension: comprehension("list"),
  set_comprehension: comprehension("set"),
  dictionary_comprehension: comprehension("dict"),
  generator_expression: comprehension("Iterator"),
  lambda,
  await: applying(Op.await),
  yield(cx, node) {
    const value = node.children[0] ? cx.visit(node.children[0]) : NOTHING
    cx.frame.yields.push(node.hasToken("from") ? iterated(value) : value)
  },
  conditional_expression: conditional({ condition: 1, yes: 0, no: 2 }),
  binary_operator(cx, node) {
    const left = cx.visit(node.field("left"))
    const right = cx.visit(node.field("right"))
    const method = OPERATORS.get(node.field("operator")?.type ?? "")
    return method ? operated(left, method, right) : UNKNOWN
  },
  assignment(cx, node) {
    const value = assignmentExpression(cx, node)
    offerInAssignment(cx, node)
    return value
  },
  augmented_assignment(cx, { children: [target, value] }) {
    if (cx.holder === -1 && target?.text === "__all__") addPublicNames(cx, value)
    if (target) written(cx, target)
    cx.visit(value)
  },
  named_expression(cx, node) {
    const name = node.field("name") ?? node
    const value = cx.visit(node.field("value"))
    assign(cx, node.field("name"), value)
    return cx.offer({ value, whole: node, at: name, slot: cx.locals.find(name.text) })
  },
}

function attribute(cx: PythonWalk, node: SyntaxNode): Expr {
  const object = node.field("object")
  const name = node.field("attribute")
  if (!object || !name) return cx.visit(object)
  return name.text === "__class__" ? classOf(cx.visit(object)) : cx.access(cx.operand(object), name, node)
}

function subscript(cx: PythonWalk, node: SyntaxNode): Expr {
  const container = cx.visit(node.field("value"))
  const keys = node.fields("subscript")
  cx.visitAll(keys)
  const [key] = keys
  if (key?.type === "slice") return cx.offer({ value: container, whole: node, at: node })
  const name = stringValue(key)
  if (name) return orElse(member(container, keyMember(name)), itemOf(container))
  return itemOf(container, key?.type === "integer" ? key.text : undefined)
}

function itemsOf(cx: PythonWalk, node: SyntaxNode): Expr[] {
  return node.children.map((item) =>
    item.type === "list_splat" ? iterated(cx.visit(item.children[0])) : cx.visit(item),
  )
}

function pairOf(cx: PythonWalk, entry: SyntaxNode): [key: Expr, value: Expr] {
  if (entry.type === "pair") return [cx.visit(entry.field("key")), cx.visit(entry.field("value"))]
  const other = cx.visit(entry.children[0])
  return [iterated(other), itemOf(other)]
}

function comprehension(container: string): PythonHandler {
  return (cx, { children: [body, ...clauses] }) => {
    const from = (at: number): Expr[] => {
      const clause = clauses[at]
      if (!clause) return body?.type === "pair" ? pairOf(cx, body) : [cx.visit(body)]
      if (clause.type === "if_clause") return cx.flow.assuming(cx.test(clause.children[0]).yes, () => from(at + 1))
      const item = iterated(cx.visit(clause.field("right")), clause.hasToken("async"))
      const inside = (): Expr[] => {
        assign(cx, clause.field("left"), item)
        return from(at + 1)
      }
      return cx.inBodyOf(undefined, () => cx.block(inside, "function"))
    }
    return builtin(container, ...from(0))
  }
}
