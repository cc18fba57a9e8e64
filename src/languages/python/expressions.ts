import { builtin, type Expr, member, NOTHING, Op, tuple, UNKNOWN, union } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { orElse } from "../narrowing"
import type { Expectation } from "../walk"
import { addPublicNames, assign, assignment } from "./assignments"
import { attributeAccess, callExpression } from "./calls"
import { slotOf, test } from "./conditions"
import { type Context, stringValue } from "./context"
import { lambda } from "./definitions"
import { elementOf, itemOf, keyMember, operated } from "./protocols"

const STRING = builtin("str")
const NUMBER = builtin("int")
const MAX_TUPLE = 16
const COMPREHENSIONS = new Map([
  ["list_comprehension", "list"],
  ["set_comprehension", "set"],
  ["dictionary_comprehension", "dict"],
  ["generator_expression", "Iterator"],
])
const OPERATORS = new Map(
  Object.entries({
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "truediv",
    "@": "matmul",
    "%": "mod",
    "|": "or",
    "&": "and",
    "^": "xor",
  }),
)

/** What an expression is, or undefined if `node` is not one. */
export function expression(cx: Context, node: SyntaxNode, expectation: Expectation | undefined): Expr | undefined {
  const { children } = node
  switch (node.type) {
    case "identifier":
      return cx.use(node)
    case "attribute":
      return attributeRead(cx, node)
    case "call":
      return callExpression(cx, node)
    case "subscript":
      return subscript(cx, node)
    case "string":
    case "concatenated_string":
      for (const part of children) if (part.children.length > 0) cx.visit(part)
      return STRING
    case "integer":
    case "float":
      return NUMBER
    case "none":
      return NOTHING
    case "list":
    case "set":
      return builtin(node.type, union(itemsOf(cx, node)))
    case "tuple":
    case "expression_list": {
      const items = itemsOf(cx, node)
      return node.child("list_splat") || items.length > MAX_TUPLE ? builtin("tuple", union(items)) : tuple(items)
    }
    case "dictionary": {
      const pairs = children.map((entry) => pairOf(cx, entry))
      return builtin("dict", ...[0, 1].map((side) => union(pairs.map((pair) => pair[side]!))))
    }
    case "lambda":
      return lambda(cx, node, expectation)
    case "parenthesized_expression":
      return cx.visit(children[0], expectation)
    case "await":
      return member(cx.visit(children[0]), Op.await)
    case "yield": {
      const value = children[0] ? cx.visit(children[0]) : NOTHING
      cx.frame.yields.push(node.hasToken("from") ? elementOf(value) : value)
      return UNKNOWN
    }
    case "boolean_operator":
      return test(cx, node).value
    case "conditional_expression": {
      const { yes, no } = test(cx, children[1])
      return union([
        cx.flow.assuming(yes, () => cx.visit(children[0])),
        cx.flow.assuming(no, () => cx.visit(children[2])),
      ])
    }
    case "binary_operator":
      return operate(cx, node)
    case "assignment":
      return assignment(cx, node)
    case "augmented_assignment":
      if (cx.holder === -1 && children[0]?.text === "__all__") addPublicNames(cx, children[1])
      return cx.visitAll(children)
    case "named_expression": {
      const value = cx.visit(node.field("value"))
      assign(cx, node.field("name"), value)
      return value
    }
    default:
      return COMPREHENSIONS.has(node.type) ? comprehension(cx, node) : undefined
  }
}

function attributeRead(cx: Context, node: SyntaxNode): Expr {
  const access = attributeAccess(cx, node)
  if (access.k === "member" && access.of !== UNKNOWN) cx.facts.reference(node.field("attribute") ?? node, access)
  return slotOf(cx, node)?.value ?? access
}

function subscript(cx: Context, node: SyntaxNode): Expr {
  const container = cx.visit(node.field("value"))
  const keys = node.fields("subscript")
  cx.visitAll(keys)
  const [key] = keys
  if (key?.type === "slice") return container
  const name = stringValue(key)
  if (name && container !== UNKNOWN) return orElse(member(container, keyMember(name)), itemOf(container))
  return itemOf(container, key?.type === "integer" ? key.text : undefined)
}

function itemsOf(cx: Context, node: SyntaxNode): Expr[] {
  return node.children.map((item) =>
    item.type === "list_splat" ? elementOf(cx.visit(item.children[0])) : cx.visit(item),
  )
}

function pairOf(cx: Context, entry: SyntaxNode): Expr[] {
  if (entry.type === "pair") return [cx.visit(entry.field("key")), cx.visit(entry.field("value"))]
  const other = cx.visit(entry.children[0])
  return [elementOf(other), itemOf(other)]
}

function operate(cx: Context, node: SyntaxNode): Expr {
  const [left, right] = [cx.visit(node.field("left")), cx.visit(node.field("right"))]
  const name = OPERATORS.get(node.field("operator")?.type ?? "")
  return name ? operated(left, `__${name}__`, right) : UNKNOWN
}

function comprehension(cx: Context, node: SyntaxNode): Expr {
  const [body, ...clauses] = node.children
  const from = (at: number): Expr[] => {
    const clause = clauses[at]
    if (!clause) return body?.type === "pair" ? pairOf(cx, body) : [cx.visit(body)]
    if (clause.type === "if_clause") return cx.flow.assuming(test(cx, clause.children[0]).yes, () => from(at + 1))
    const items = elementOf(cx.visit(clause.field("right")), clause.hasToken("async"))
    return cx.inScope(undefined, () => {
      assign(cx, clause.field("left"), items)
      return from(at + 1)
    })
  }
  return builtin(COMPREHENSIONS.get(node.type)!, ...from(0))
}
