import { elementOf, ifDeclared, member, UNKNOWN } from "../../ir/expr"
import { localVariable } from "../../lower/assignments"
import { iterate, leaving, scoped } from "../../lower/branches"
import type { Construct } from "../../lower/expressions"
import { once, returning } from "../../lower/functions"
import type { Lowering } from "../../lower/lowering"
import type { Expectation, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { withDimensions } from "./types"

export const STATEMENTS: Table<Construct> = {
  "block for_statement catch_clause switch_block try_with_resources_statement": (cx, node) =>
    void cx.inFunction(() => cx.visitAll(node.children), "block"),
  local_variable_declaration(cx, node) {
    cx.visit(node.child("modifiers"))
    const written = once(() => cx.type(node.field("type")))
    for (const declarator of node.fields("declarator")) {
      const type = isInferred(node) ? undefined : () => withDimensions(written(), declarator)
      localVariable(cx, { name: declarator.field("name"), type, value: declarator.field("value") })
    }
  },
  resource(cx, node) {
    const type = isInferred(node) ? undefined : () => cx.type(node.field("type"))
    localVariable(cx, { name: node.field("name"), type, value: node.field("value") ?? node.children[0] })
  },
  enhanced_for_statement: scoped((cx, node) => {
    const element = elementOf(cx.visit(node.field("value")))
    const type = isInferred(node) ? element : withDimensions(cx.type(node.field("type")), node)
    iterate(cx, node.field("name"), type, node.field("body"))
  }),
  catch_formal_parameter: (cx, node) => cx.bind(node.field("name"), cx.type(node.child("catch_type"))),
  "type_pattern record_pattern_component": (cx, node) => cx.bind(node.children.at(-1), cx.type(node.children[0])),
  switch_expression: switchExpression,
  switch_label: switchLabel,
  return_statement: returning(),
  "break_statement continue_statement": leaving("jumps"),
  labeled_statement(cx, node) {
    cx.facts.markLocal(node.children[0] ?? node)
    cx.visitAll(node.children.slice(1))
  },
}

const isInferred = (declaration: SyntaxNode): boolean => declaration.field("type")?.text === "var"

function switchExpression(cx: Lowering, node: SyntaxNode): void {
  const subject = cx.visit(node.field("condition"))
  const parts = node.field("body")?.children.flatMap(({ children }) => children) ?? []
  cx.inFunction(() => {
    for (const part of parts) cx.visit(part, part.type === "switch_label" ? () => subject : undefined)
  }, "block")
}

/** An enum's constant is written bare, wherever the enum is declared. */
function switchLabel(cx: Lowering, node: SyntaxNode, subject: Expectation | undefined): void {
  for (const label of node.children) {
    if (label.type !== "identifier" || cx.locals.find(label.text)) cx.visit(label)
    else {
      const constant = member(subject?.() ?? UNKNOWN, label.text)
      cx.mention(
        label,
        ifDeclared(constant, constant, ifDeclared(cx.lookup(label.text), cx.lookup(label.text), constant)),
      )
    }
  }
}
