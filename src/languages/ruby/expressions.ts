import {
  builtin,
  type Expr,
  elementOf,
  ifDeclared,
  instance,
  member,
  NOTHING,
  Op,
  tuple,
  UNKNOWN,
  union,
} from "../../ir/expr"
import { attempt, cases, conditional, leaving, logical, sameTest, whileLoop } from "../../lower/branches"
import { invoke, namedCallee } from "../../lower/calls"
import { applying, literal, thisReceiver } from "../../lower/expressions"
import { plainTest } from "../../lower/flow"
import { returning } from "../../lower/functions"
import type { ConditionHandler, PatternHandler, Table } from "../../lower/meaning"
import { boundName, comparedValue, opaque } from "../../lower/patterns"
import { onlyItem } from "../../platform/lists"
import type { SyntaxNode } from "../../syntax/node"
import { CLASS_FACTORY, methodCall } from "./calls"
import { assignInstanceVariable, declareConstant } from "./declarations"
import { blockValue, defineNamespace } from "./definitions"
import { methodOf, type RubyHandler, type RubyWalk } from "./walk"

const STRING = builtin("String")
const CORE_VALUE = builtin("#core")

export const EXPRESSIONS: Table<RubyHandler> = {
  identifier: (cx, node) => (cx.locals.find(node.text) ? cx.use(node) : methodCall(cx, node)),
  "call super": methodCall,
  constant: (cx, node) => cx.mention(node, cx.lookup(node.text)),
  scope_resolution(cx, node) {
    const scope = node.field("scope")
    const name = node.field("name") ?? node
    const plain: Expr = scope ? member(cx.visit(scope), name.text) : { k: "name", name: name.text, scope: -1 }
    const spelledOut = cx.module(node.text.replace(/^(::)?/, "::"))
    const target = scope ? ifDeclared(plain, plain, ifDeclared(spelledOut, spelledOut, plain)) : plain
    return cx.mention(name, target, "read", node)
  },
  self: thisReceiver,
  instance_variable: (cx, node) => cx.mention(node, methodOf(cx.self, node.text)),
  "assignment operator_assignment": assignmentOf,
  lambda: (cx, node) => blockValue(cx, node.field("parameters"), node.field("body")?.field("body"), UNKNOWN, cx.self),
  return: returning(),
  "break next redo retry": leaving("jumps"),
  "argument_list right_assignment_list": (cx, node) => onlyOrTuple(cx.values(node.children)),
  "body_statement begin": bodyStatement,
  "block_body then else do ensure": (cx, node) => (node.children.length > 0 ? cx.visitAll(node.children) : NOTHING),
  "if elsif conditional": conditional({ condition: "condition", yes: "consequence", no: "alternative" }),
  unless: conditional({ condition: "condition", yes: "alternative", no: "consequence" }),
  if_modifier: conditional({ condition: "condition", yes: "body", no: "alternative" }),
  unless_modifier: conditional({ condition: "condition", yes: "alternative", no: "body" }),
  "while until while_modifier until_modifier": whileLoop({ condition: "condition", body: "body" }),
  "case case_match"(cx, node) {
    const subject = node.field("value")
    cx.visit(subject)
    return cases(
      cx,
      node.children.filter((child) => child !== subject),
      node.child("else") !== undefined,
      cx.visit,
    )
  },
  "when rescue in_clause": clause,
  for(cx, node) {
    assignTo(cx, node.field("pattern"), elementOf(cx.visit(node.field("value")?.children[0])))
    cx.flow.maybe(() => cx.visit(node.field("body")))
  },
  element_reference: applying(Op.index),
  array: (cx, node) => builtin("Array", node.children.length > 0 ? union(cx.values(node.children)) : UNKNOWN),
  hash: literal(builtin("Hash", UNKNOWN, UNKNOWN)),
  "string heredoc_beginning": literal(STRING),
  string_array: literal(builtin("Array", STRING)),
  "integer float simple_symbol": literal(CORE_VALUE),
  "nil false": literal(NOTHING),
}

export const CONDITIONS: Table<ConditionHandler<RubyWalk>> = {
  parenthesized_statements: sameTest,
  binary(cx, node) {
    const operator = node.field("operator")?.type ?? ""
    if (/^(&&|and|\|\||or)$/.test(operator)) return logical(cx, node, operator === "&&" || operator === "and")
    cx.visitAll(node.children)
    return plainTest(UNKNOWN)
  },
}

/** What can be assigned to, and what `in` matches. */
export const TARGETS: Table<PatternHandler<RubyWalk>> = {
  "identifier hash_key_symbol": boundName,
  instance_variable: (cx, node, value) => assignInstanceVariable(cx, node, value),
  call(cx, node) {
    const name = node.field("method") ?? node
    invoke(cx, namedCallee(cx, name, methodOf(cx.visit(node.field("receiver")), `${name.text}=`), true), [])
  },
  "left_assignment_list destructured_left_assignment"(cx, node, value, bind) {
    for (const [at, item] of node.children.entries())
      cx.destructure(item, (value.k === "tuple" && value.items[at]) || UNKNOWN, bind)
  },
  "rest_assignment destructured_parameter splat_parameter hash_splat_parameter array_pattern hash_pattern find_pattern":
    opaque,
  "alternative_pattern parenthesized_pattern": opaque,
  keyword_pattern: (cx, { children }, _value, bind) => cx.destructure(children.at(-1), UNKNOWN, bind),
  as_pattern(cx, { children: [inner, name] }, value, bind) {
    const isClass = inner?.type === "constant" || inner?.type === "scope_resolution"
    if (!isClass) cx.destructure(inner, value, bind)
    cx.destructure(name, isClass ? instance(cx.visit(inner)) : UNKNOWN, bind)
  },
  "*": comparedValue,
}

const onlyOrTuple = (values: Expr[]): Expr => onlyItem(values) ?? tuple(values)

const withRescues = attempt({ handlers: ["rescue"], atLast: "ensure" })

function bodyStatement(cx: RubyWalk, node: SyntaxNode): Expr {
  // The grammar leaves the comments of a body's first statement outside the body.
  const [first] = node.children
  if (first?.comments.length === 0) first.comments = node.comments
  if (!first) return NOTHING
  return node.child("rescue") || node.child("ensure")
    ? (withRescues(cx, node, undefined) ?? UNKNOWN)
    : cx.visitAll(node.children)
}

function clause(cx: RubyWalk, node: SyntaxNode): Expr {
  const caught = node.field("exceptions")?.children.map((type) => instance(cx.visit(type)))
  assignTo(cx, node.field("variable")?.children[0], caught ? union(caught) : CORE_VALUE)
  for (const pattern of node.fields("pattern")) {
    if (node.type === "in_clause") assignTo(cx, pattern, UNKNOWN)
    else cx.visit(pattern)
  }
  cx.visit(node.field("guard"))
  return node.field("body") ? cx.visit(node.field("body")) : NOTHING
}

/** A block sees the variables around it, and makes its own of any other name. */
function assignTo(cx: RubyWalk, target: SyntaxNode | undefined, value: Expr): void {
  cx.destructure(target, value, (name, part) => {
    cx.facts.markLocal(name)
    cx.flow.assign(cx.locals.find(name.text) ?? cx.locals.hoisted(name.text), part)
  })
}

function assignmentOf(cx: RubyWalk, node: SyntaxNode): Expr {
  const left = node.field("left")
  const right = node.field("right")
  if (left?.type === "constant" || left?.type === "scope_resolution") return assignConstant(cx, node, left, right)
  const held = left?.type === "identifier" ? (cx.locals.find(left.text)?.value ?? NOTHING) : undefined
  const given = cx.visit(right)
  let value = given
  if (node.hasToken("||=")) value = union([held ?? NOTHING, given])
  else if (node.type === "operator_assignment") value = held ?? UNKNOWN
  // `a.size += 1` calls the reader as well as the writer.
  if (node.type === "operator_assignment" && left?.type === "call") cx.visit(left)
  assignTo(cx, left, value)
  return value
}

function assignConstant(cx: RubyWalk, node: SyntaxNode, path: SyntaxNode, value: SyntaxNode | undefined): Expr {
  const factory = value?.type === "call" ? value.field("receiver") : undefined
  if (factory?.type === "constant" && CLASS_FACTORY.test(factory.text)) {
    const args = value?.field("arguments")?.children ?? []
    const body = value?.field("block")?.field("body")
    const made = factory.text === "Class" ? { superclass: args[0] } : { superclass: factory, fields: args }
    defineNamespace(cx, node, { path, body, ...made })
    return UNKNOWN
  }
  const decl = declareConstant(cx, node, path, "constant")
  decl.type = cx.attributeTo(decl, () => cx.visit(value))
  return decl.type
}
