import { builtin, type Expr, member, NOTHING, Op, UNKNOWN } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import type { Expectation } from "../walk"
import { assignName } from "./assignments"
import { assertion, ifStatement, switchStatement, test } from "./conditions"
import { Context } from "./context"
import {
  ambientDeclaration,
  bindVariable,
  define,
  isDeclaration,
  namespace,
  statements,
  variable,
} from "./declarations"
import { expression } from "./expressions"
import { exportStatement, flagExports, importAlias, importStatement } from "./imports"
import { importTypedefs } from "./jsdoc"
import { destructure } from "./patterns"
import { AMBIENT_SPACE, SCRIPT_SPACE } from "./rules"
import { typeOf } from "./types"

const PROTOTYPE_USE = /\.prototype(?:\.[\w$]+)?\s*=[^=]|\binherits\(([\w$]+)/g
const MAX_NAME = 80

export function extractTypeScript(root: SyntaxNode, facts: FactsBuilder): void {
  const cx: Context = new Context(facts, (node, expectation) => (node ? visit(cx, node, expectation) : UNKNOWN))
  const isScript = !isModule(root, facts)
  if (isScript) cx.globalSpace = cx.ambient ? AMBIENT_SPACE : SCRIPT_SPACE
  facts.spaces.push(...(isScript ? [SCRIPT_SPACE, AMBIENT_SPACE] : [AMBIENT_SPACE]))
  if (!cx.isTyped) findConstructors(facts.source, cx.constructors)
  statements(cx, root.children)
  importTypedefs(cx)
  flagExports(cx)
}

/** The top-level names of a script are global; those of a module are its own. */
function isModule(root: SyntaxNode, { path, source }: FactsBuilder): boolean {
  if (!/\.(js|ts)$/.test(path) || source.startsWith("#!")) return true
  const hasStatement = root.child("import_statement") ?? root.child("export_statement")
  return hasStatement !== undefined || /\brequire\(|\bexports\b/.test(source)
}

function findConstructors(source: string, names: Set<string>): void {
  for (const { 1: derived, index } of source.matchAll(PROTOTYPE_USE)) {
    let start = index
    while (start > Math.max(0, index - MAX_NAME) && /[\w$]/.test(source[start - 1]!)) start--
    names.add(derived ?? source.slice(start, index))
  }
}

function visit(cx: Context, node: SyntaxNode, expectation: Expectation | undefined): Expr {
  const value = expression(cx, node, expectation)
  if (value) return value
  statement(cx, node)
  return UNKNOWN
}

function statement(cx: Context, node: SyntaxNode): unknown {
  const [first] = node.children
  switch (node.type) {
    case "expression_statement":
      return first?.type === "call_expression" ? assertion(cx, first) : cx.visit(first)
    case "variable_declarator":
      return variable(cx, node)
    case "statement_block":
      return cx.block(() => statements(cx, node.children))
    case "return_statement":
      return cx.frame.returns.push(first ? cx.visit(first, cx.frame.expectation) : NOTHING)
    case "if_statement":
      return ifStatement(cx, node)
    case "switch_statement":
      return switchStatement(cx, node, (body) => statements(cx, body))
    case "for_statement":
    case "while_statement":
      return cx.block(() => loop(cx, node))
    case "for_in_statement":
      return cx.block(() => iteration(cx, node))
    case "catch_clause":
      return cx.flow.maybe(() => cx.block(() => catchClause(cx, node)))
    case "import_statement":
      return importStatement(cx, node)
    case "import_alias":
      return importAlias(cx, node)
    case "export_statement":
      return exportStatement(cx, node)
    case "internal_module":
    case "module":
      return namespace(cx, node)
    case "ambient_declaration":
      return ambientDeclaration(cx, node)
    case "type_annotation":
    case "type_arguments":
      return typeOf(cx, node)
    default:
      return isDeclaration(node) ? define(cx, [node]) : cx.visitAll(node.children)
  }
}

function loop(cx: Context, node: SyntaxNode): void {
  cx.visit(node.field("initializer"))
  const { yes } = test(cx, node.field("condition"))
  cx.flow.maybe(() => {
    cx.flow.narrow(yes)
    cx.visit(node.field("body"))
    cx.visit(node.field("increment"))
  })
}

function iteration(cx: Context, node: SyntaxNode): void {
  const element = member(cx.visit(node.field("right")), Op.element)
  const item = node.hasToken("in") ? builtin("string") : node.hasToken("await") ? member(element, Op.await) : element
  destructure(cx, node.field("left"), item, (name, value) =>
    node.field("kind") ? bindVariable(cx, node, name.text, value) : assignName(cx, name, value),
  )
  cx.flow.maybe(() => cx.visit(node.field("body")))
}

function catchClause(cx: Context, node: SyntaxNode): void {
  destructure(cx, node.field("parameter"), UNKNOWN, (name, value) => cx.flow.bind(name.text, value))
  cx.visit(node.field("body"))
}
