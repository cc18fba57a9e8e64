import { type Expr, member, Op, typeParam, UNKNOWN } from "../../ir/expr"
import { Flag, isCallableKind, isTypeKind, type SymbolKind } from "../../ir/facts"
import type { DeclareOptions } from "../../lower/builder"
import { addBases, defineType } from "../../lower/classes"
import { localName } from "../../lower/expressions"
import { bindParameters, defineFunction, functionDeclaration } from "../../lower/functions"
import type { Handler, Table } from "../../lower/meaning"
import { folderOf } from "../../platform/paths"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { packageNameSpace, packageSpace, UNNAMED_IMPORT } from "./packages"
import { interfaceMembers, parametersIn, structFields } from "./types"
import type { GoWalk } from "./walk"

const TEST_FUNCTION = /^(Test|Benchmark|Fuzz|Example)(\P{Ll}|$)/u
const TYPE_KINDS = new Map<string, SymbolKind>([
  ["struct_type", "struct"],
  ["interface_type", "interface"],
])

export const DECLARATIONS: Table<Handler<GoWalk>> = {
  "package_identifier label_name": localName,
  import_spec: importSpec,
  function_declaration: functionDeclaration("function"),
  method_declaration: method,
  "type_spec type_alias": typeDeclaration,
  "var_spec const_spec": (cx, node) => variables(cx, node, node.fields("name"), node.field("value")),
  "short_var_declaration receive_statement": (cx, node) =>
    variables(cx, node, node.field("left")?.children ?? [], node.field("right")),
}

export function sourceFile(cx: GoWalk, root: SyntaxNode): void {
  const name = root.child("package_clause")?.children[0]?.text ?? ""
  cx.space = packageSpace(folderOf(cx.facts.path)) + (name.endsWith("_test") ? " test" : "")
  cx.facts.spaces.push(cx.space, packageNameSpace(name))
  cx.visit(root)
}

export function placement(cx: GoWalk, node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions {
  let flags = cx.buildFlags
  if (/^\p{Lu}/u.test(name)) flags |= Flag.exported
  if (isTypeKind(kind)) flags |= Flag.converts | Flag.embeds
  if (kind === "function" && (name === "main" || name === "init")) flags |= Flag.implicit
  if (cx.isTestFile && isCallableKind(kind) && TEST_FUNCTION.test(name)) flags |= Flag.test
  const isOnlySpec = node.parent?.children.length === 1 && node.parent.type.endsWith("_declaration")
  return { flags, outer: isOnlySpec ? node.parent : node, space: cx.facts.scope < 0 ? cx.space : undefined }
}

function importSpec(cx: GoWalk, node: SyntaxNode): void {
  const path = stringValue(node.field("path")) ?? ""
  const imported = cx.facts.import(node, cx.module(path))
  const name = node.field("name")
  if (name) cx.facts.markLocal(name)
  else cx.alias(UNNAMED_IMPORT, imported)
  const usualName = path.replace(/[/.]v\d+$/, "").replace(/.*\/(go-)?/, "")
  cx.alias(name?.text === "." ? "*" : (name?.text ?? usualName), imported)
}

function method(cx: GoWalk, node: SyntaxNode): void {
  const name = node.field("name")
  if (!name) return
  const receiver = node.field("receiver")
  const [owner, ...typeParams] = receiver?.children[0]?.field("type")?.text.match(/[\p{L}\p{N}_]+/gu) ?? []
  const decl = cx.declare(node, name, "method", owner ? { container: owner, space: `${cx.space}.${owner}` } : {})
  cx.block(() => {
    for (const param of typeParams) cx.locals.bindType(param, typeParam(param))
    decl.owner = cx.attributeTo(decl, () => bindParameters(cx, parametersIn(cx, receiver)))[0]
    defineFunction(cx, decl, node)
  })
}

function typeDeclaration(cx: GoWalk, node: SyntaxNode): void {
  const name = node.field("name")
  const type = node.field("type")
  if (!name || !type) return
  const kind = TYPE_KINDS.get(type.type) ?? "type"
  const hasMethods = node.type === "type_spec" && kind !== "interface" && cx.functionDepth === 0
  const decl = cx.declare(node, name, kind, { opens: hasMethods ? `${cx.space}.${name.text}` : undefined })
  const members = (): void => {
    if (kind === "struct")
      addBases(
        decl,
        structFields(cx, type, 0).flatMap(({ embeds }) => embeds ?? []),
      )
    else if (kind === "interface") interfaceMembers(cx, type, decl)
    else decl.type = cx.type(type)
  }
  defineType(cx, decl, node, { members })
}

function variables(cx: GoWalk, node: SyntaxNode, names: SyntaxNode[], written: SyntaxNode | undefined): void {
  const nodes = written?.type === "expression_list" ? written.children : [written]
  const [name] = names
  const isLocal = cx.functionDepth > 0
  const isClosure = names.length === 1 && nodes[0]?.type === "func_literal" && !node.field("type")
  if (isLocal && name && isClosure) {
    namedClosure(cx, node, name, nodes[0] ?? node)
    return
  }

  const isConstant = node.type === "const_spec"
  const kind = isConstant ? "constant" : "variable"
  const decls = names.map((each) => (isLocal || each.text === "_" ? undefined : cx.declare(node, each, kind)))
  const repeated = isConstant && !written ? cx.constantType : undefined
  const annotation = cx.attributeTo(decls[0], () => cx.annotation(node.field("type"))) ?? repeated
  const values = nodes.map((value, at) => cx.attributeTo(decls[at], () => cx.visit(value)))
  const valueAt = (at: number): Expr =>
    values.length === names.length ? (values[at] ?? UNKNOWN) : member(values[0] ?? UNKNOWN, Op.item(at))
  for (const [at, each] of names.entries()) {
    const decl = decls[at]
    const type = annotation ?? valueAt(at)
    if (isConstant) cx.constantType = type
    if (decl) decl.type = type
    else if (each.type === "identifier") cx.bind(each, type)
    else cx.visit(each)
  }
}

/** Its name is in scope only after it. */
function namedClosure(cx: GoWalk, node: SyntaxNode, name: SyntaxNode, literal: SyntaxNode): void {
  const decl = cx.facts.declare(node, name, "function", { flags: Flag.local, body: literal.field("body") })
  cx.bindSymbol(name.text, defineFunction(cx, decl, literal), false)
}
