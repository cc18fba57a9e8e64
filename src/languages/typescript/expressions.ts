import { builtin, type Expr, member, NOTHING, Op, self, tuple, UNKNOWN, union } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { Expectation } from "../walk"
import { assignment, assignName } from "./assignments"
import { callExpression, implicitCall, jsxTag, memberAccess } from "./calls"
import { defineType } from "./classes"
import { slotOf, test } from "./conditions"
import { type Context, keyOf } from "./context"
import { anonymousFunction } from "./functions"
import { objectLiteral } from "./objects"
import { typeArguments, typeOf } from "./types"

const STRING = builtin("string")
const NUMBER = builtin("number")
const REGEXP = builtin("RegExp")

/** What an expression is, or undefined if `node` is not one. */
export function expression(cx: Context, node: SyntaxNode, expectation: Expectation | undefined): Expr | undefined {
  const { children } = node
  switch (node.type) {
    case "identifier":
      return node.text === "exports" ? cx.facts.module("") : cx.use(node)
    case "this":
      return cx.flow.find("this")?.value ?? UNKNOWN
    case "super":
      return superOf(cx)
    case "member_expression":
      return memberRead(cx, node)
    case "subscript_expression":
      return subscript(cx, node)
    case "call_expression":
    case "new_expression":
      return callExpression(cx, node)
    case "decorator":
      return children[0] && implicitCall(cx, children[0])
    case "jsx_opening_element":
    case "jsx_self_closing_element":
      return jsxTag(cx, node)
    case "jsx_closing_element":
      return UNKNOWN
    case "template_string":
      cx.visitAll(children)
      return STRING
    case "string":
      return STRING
    case "number":
      return NUMBER
    case "regex":
      return REGEXP
    case "null":
    case "undefined":
      return NOTHING
    case "unary_expression":
      cx.visitAll(children)
      return node.hasToken("void") ? NOTHING : UNKNOWN
    case "arrow_function":
    case "function_expression":
    case "generator_function":
      return anonymousFunction(cx, node, { expectation })
    case "class":
      return classExpression(cx, node)
    case "object":
      return objectLiteral(cx, node, expectation)
    case "array":
      return arrayLiteral(cx, node, expectation)
    case "await_expression":
      return member(cx.visit(children[0], expectation), Op.await)
    case "yield_expression": {
      const value = cx.visit(children[0])
      cx.frame.yields.push(node.hasToken("*") ? member(value, Op.element) : value)
      return UNKNOWN
    }
    case "parenthesized_expression":
      return cx.visit(children[0], expectation)
    case "non_null_expression":
      return lastOperand(cx, children[0])
    case "sequence_expression":
      return children.map((child) => cx.visit(child)).at(-1)
    case "instantiation_expression":
      typeArguments(cx, node)
      return cx.visit(children[0])
    case "as_expression":
    case "satisfies_expression":
      return cast(cx, children[0], children[1], node.type === "as_expression")
    case "type_assertion":
      return cast(cx, children[1], children[0]?.children[0], true)
    case "binary_expression":
      return test(cx, node, expectation).value
    case "ternary_expression": {
      const { yes, no } = test(cx, node.field("condition"))
      return union([
        cx.flow.assuming(yes, () => cx.visit(node.field("consequence"), expectation)),
        cx.flow.assuming(no, () => cx.visit(node.field("alternative"), expectation)),
      ])
    }
    case "assignment_expression":
      return assignment(cx, node)
    case "augmented_assignment_expression":
      return logicalAssignment(cx, node)
    default:
      return undefined
  }
}

function memberRead(cx: Context, node: SyntaxNode): Expr {
  const access = memberAccess(cx, node)
  if (access.k === "member" && access.of !== UNKNOWN) cx.facts.reference(node.field("property") ?? node, access)
  return slotOf(cx, node)?.value ?? access
}

/** The grammar reads `a - b!.c` as `(a - b)!.c`, though the `!` belongs to `b`. */
function lastOperand(cx: Context, node: SyntaxNode | undefined): Expr {
  if (node?.type !== "binary_expression" && node?.type !== "unary_expression") return cx.visit(node)
  cx.visit(node.field("left"))
  return lastOperand(cx, node.children.at(-1))
}

function superOf(cx: Context): Expr {
  const receiver = cx.flow.find("this")?.value ?? UNKNOWN
  return member(receiver.k === "decl" ? self(receiver.index) : receiver, Op.super)
}

function subscript(cx: Context, node: SyntaxNode): Expr {
  const [object, index] = [cx.visit(node.field("object")), node.field("index")]
  cx.visit(index)
  if (index?.type === "string" || index?.type === "number") return member(object, keyOf(index))
  // A constant may be a symbol, which names a member as `[constant]` does in a class.
  const isNamed = index?.type === "identifier" ? !cx.flow.find(index.text) : index?.field("object")?.text === "Symbol"
  return member(object, isNamed ? `[${index!.text}]` : Op.index)
}

function classExpression(cx: Context, node: SyntaxNode): Expr {
  const name = node.field("name")
  const options = name ? {} : { name: "(anonymous)", signature: "class" }
  return defineType(cx, cx.declareMember(undefined, node, name ?? node, "class", options), node)
}

function arrayLiteral(cx: Context, node: SyntaxNode, expectation: Expectation | undefined): Expr {
  const expected = expectation && (() => member(expectation(), Op.element))
  const items = node.children.map((item) =>
    item.type === "spread_element" ? member(cx.visit(item.children[0]), Op.element) : cx.visit(item, expected),
  )
  const isFixed = node.parent?.type === "as_expression" && node.parent.hasToken("const")
  return isFixed && !node.child("spread_element") ? tuple(items) : builtin("Array", union(items))
}

function cast(cx: Context, operand: SyntaxNode | undefined, written: SyntaxNode | undefined, converts: boolean): Expr {
  if (!written) return cx.visit(operand)
  const type = typeOf(cx, written)
  const value = cx.visit(operand, () => type)
  return converts ? type : value
}

function logicalAssignment(cx: Context, node: SyntaxNode): Expr {
  const left = node.field("left")
  const value = union([cx.visit(left), cx.visit(node.field("right"))])
  if (!node.hasToken("??=") && !node.hasToken("||=")) return UNKNOWN
  if (left?.type === "identifier") assignName(cx, left, value)
  return value
}
