import { type Expr, NOTHING, UNKNOWN } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import type { Exit } from "../legacy-flow"
import type { Expectation } from "../walk"
import { assign, defineAlias } from "./assignments"
import { ifChain, test } from "./conditions"
import { Context } from "./context"
import { declareDefinition, decoratorsOf, defineClass, defineFunction, definitionIn } from "./definitions"
import { expression } from "./expressions"
import { flagExports, importStatement } from "./imports"
import { matchStatement } from "./patterns"
import { elementOf, entered } from "./protocols"
import { typeOf } from "./types"

export function extractPython(root: SyntaxNode, facts: FactsBuilder): void {
  const cx: Context = new Context(facts, (node, expectation) => (node ? visit(cx, node, expectation) : UNKNOWN))
  block(cx, root)
  flagExports(cx)
}

function visit(cx: Context, node: SyntaxNode, expectation: Expectation | undefined): Expr {
  const value = expression(cx, node, expectation)
  if (value) return value
  statement(cx, node)
  return UNKNOWN
}

function block(cx: Context, node: SyntaxNode | undefined): Exit {
  const nodes = node?.children ?? []
  const owner = cx.holder === undefined ? undefined : cx.facts.decls[cx.holder]
  const isClassBody = node?.parent?.type === "class_definition"
  // Closures may call one another in any order.
  if (cx.holder === undefined)
    for (const each of nodes.map(definitionIn))
      if (each?.type === "function_definition" && !cx.flow.find(each.field("name")!.text))
        cx.hoisted.set(each, declareDefinition(cx, each))
  const methods: (() => void)[] = []
  let overloads: SyntaxNode[] = []
  let exit: Exit = "falls"
  for (const [at, child] of nodes.entries()) {
    const definition = definitionIn(child)
    if (!definition) exit = expression(cx, child, undefined) ? "falls" : statement(cx, child)
    else if (cx.holder !== undefined && isOverloadOf(definition, nodes[at + 1])) overloads.push(definition)
    else {
      const signatures = overloads
      const decl = cx.hoisted.get(definition) ?? declareDefinition(cx, definition, signatures[0])
      overloads = []
      if (decl.kind === "class") defineClass(cx, decl, definition)
      else if (isClassBody) methods.push(() => defineFunction(cx, decl, definition, owner, signatures))
      else defineFunction(cx, decl, definition, owner, signatures)
    }
  }
  // Every member is declared by now, so `self.x = …` in a body can tell whether it adds one.
  for (const walk of methods) walk()
  return exit
}

function isOverloadOf(definition: SyntaxNode, next: SyntaxNode | undefined): boolean {
  const following = next && definitionIn(next)
  return (
    following?.field("name")?.text === definition.field("name")!.text && decoratorsOf(definition).includes("overload")
  )
}

function statement(cx: Context, node: SyntaxNode): Exit {
  const { flow } = cx
  const [first] = node.children
  const walk = (body: SyntaxNode | undefined): Exit => block(cx, body)
  switch (node.type) {
    case "block":
    case "ERROR":
      return block(cx, node)
    case "if_statement":
      return ifChain(cx, [node, ...node.fields("alternative")], walk)
    case "try_statement":
      return tryStatement(cx, node)
    case "with_statement":
      for (const item of node.child("with_clause")?.children ?? [])
        withItem(cx, item.field("value"), node.hasToken("async"))
      return walk(node.field("body"))
    case "return_statement":
      cx.frame.returns.push(first ? cx.visit(first) : NOTHING)
      return "returns"
    case "raise_statement":
      cx.visitAll(node.children)
      return "returns"
    case "break_statement":
    case "continue_statement":
      return "jumps"
    case "for_statement":
    case "while_statement":
      loop(cx, node)
      break
    case "match_statement":
      matchStatement(cx, node, walk)
      break
    case "assert_statement":
      flow.narrow(test(cx, first).yes)
      cx.visit(node.children[1])
      break
    case "import_statement":
    case "import_from_statement":
      importStatement(cx, node)
      break
    case "global_statement":
    case "nonlocal_statement":
      cx.frame.outerNames = new Set([...(cx.frame.outerNames ?? []), ...node.children.map(({ text }) => text)])
      break
    case "type_alias_statement": {
      const name = first?.child("identifier") ?? first?.children[0]?.child("identifier")
      if (name) defineAlias(cx, node, name, node.children[1])
      break
    }
    case "future_import_statement":
      break
    default:
      cx.visitAll(node.children)
  }
  return "falls"
}

function loop(cx: Context, node: SyntaxNode): void {
  const { yes } = test(cx, node.field("condition"))
  assign(cx, node.field("left"), elementOf(cx.visit(node.field("right")), node.hasToken("async")))
  cx.flow.maybe(() => {
    cx.flow.narrow(yes)
    block(cx, node.field("body"))
  })
  cx.flow.maybe(() => block(cx, node.field("alternative")?.field("body")))
}

function withItem(cx: Context, item: SyntaxNode | undefined, isAsync: boolean): void {
  if (item?.type === "parenthesized_expression") withItem(cx, item.children[0], isAsync)
  else if (item?.type === "as_pattern") assign(cx, item.field("alias"), entered(cx.visit(item.children[0]), isAsync))
  else cx.visit(item)
}

function tryStatement(cx: Context, node: SyntaxNode): Exit {
  const attempt = (): Exit => {
    const exit = block(cx, node.field("body"))
    const otherwise = node.child("else_clause")
    return otherwise ? block(cx, otherwise.field("body")) : exit
  }
  const handlers = node.children
    .filter(({ type }) => type.startsWith("except"))
    .map((clause) => () => handler(cx, clause))
  const exit = cx.flow.alternatives([attempt, ...handlers])
  block(cx, node.child("finally_clause")?.child("block"))
  return exit
}

function handler(cx: Context, clause: SyntaxNode): Exit {
  const pattern = clause.child("as_pattern")
  if (pattern) assign(cx, pattern.field("alias"), typeOf(cx, pattern.children[0]))
  else cx.visitAll(clause.children.filter(({ type }) => type !== "block"))
  return block(cx, clause.child("block"))
}
