import { declared, type Expr } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import { redeclare } from "../../lower/assignments"
import { extendOver } from "../../lower/builder"
import type { Table } from "../../lower/meaning"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import { defineClass } from "./classes"
import { defineMethod } from "./functions"
import { keyOf, statementOf } from "./nodes"
import { AMBIENT_SPACE } from "./rules"
import { functionKind, hoistVariables, receiverIn, variable } from "./variables"
import type { ScriptHandler, ScriptWalk } from "./walk"

const KINDS = expand<SymbolKind>({
  "function_declaration generator_function_declaration function_signature": "function",
  "class_declaration abstract_class_declaration": "class",
  interface_declaration: "interface",
  enum_declaration: "enum",
  type_alias_declaration: "type",
})

/** The declarations that make one symbol: a function and its overloads, or a class and its interfaces. */
interface Group {
  kind: SymbolKind
  name: SyntaxNode
  first: SyntaxNode
  /** The one that the symbol is declared by. */
  main: SyntaxNode
  others: SyntaxNode[]
}

export const DECLARATIONS: Table<ScriptHandler> = {
  [[...KINDS.keys()].join(" ")](cx, node) {
    const [group] = groupsOf([node]).values()
    return group ? define(cx, group) : cx.visitAll(node.children)
  },
  statement_block: (cx, node) => cx.block(() => statements(cx, node.children)),
  variable_declarator: variable,
  "internal_module module": namespace,
  ambient_declaration: ambientDeclaration,
}

/** Walks the statements of a block, whose declarations are in scope from its start. */
export function statements(cx: ScriptWalk, nodes: SyntaxNode[]): void {
  const groups = groupsOf(nodes.map(declarationIn))
  if (!cx.topLevel) {
    for (const group of new Set(groups.values())) cx.hoisted.set(group.main, declareGroup(cx, group))
    for (const statement of nodes) hoistVariables(cx, statement)
  }
  const deferred: Group[] = []
  for (const node of nodes) {
    const inner = declarationIn(node)
    const group = groups.get(inner)
    if (!group) cx.visit(node)
    else if (inner !== group.main) continue
    // A local function may use variables that are declared below it.
    else if (!cx.topLevel && group.kind === "function") deferred.push(group)
    else define(cx, group)
  }
  for (const group of deferred) define(cx, group)
}

/** The group of each declaration among `nodes`. */
function groupsOf(nodes: SyntaxNode[]): Map<SyntaxNode, Group> {
  const byName = new Map<string, Group>()
  const groups = new Map<SyntaxNode, Group>()
  for (const node of nodes) {
    const kind = KINDS.get(node.type)
    const name = kind && node.field("name")
    if (!kind || !name) continue
    const key = `${kind === "interface" ? "class" : kind} ${name.text}`
    const group = byName.getOrInsert(key, { kind, name, first: node, main: node, others: [] })
    groups.set(node, group)
    if (group.main === node) continue
    const takesOver = kind === "function" || (kind === "class" && group.kind !== "class")
    group.others.push(takesOver ? group.main : node)
    if (takesOver) Object.assign(group, { kind, name, main: node })
  }
  return groups
}

function declareGroup(cx: ScriptWalk, { kind, name, first, main }: Group): Declared {
  if (kind !== "function") return cx.declareName(main, name, kind)
  const decl = cx.declareName(main, name, functionKind(cx, name), { outer: statementOf(first) })
  extendOver(decl, main)
  return decl
}

function define(cx: ScriptWalk, group: Group): Expr {
  const { kind, main, others } = group
  const decl = cx.hoisted.get(main) ?? declareGroup(cx, group)
  if (kind === "function") defineMethod(cx, decl, main, { overloads: others, receiver: receiverIn(decl) })
  else {
    for (const other of others) redeclare(cx, other.field("name"), decl)
    for (const part of [main, ...others]) defineClass(cx, decl, part)
  }
  if (statementOf(main).hasToken("default")) cx.exportAs("default", declared(decl.index))
  return declared(decl.index)
}

function declarationIn(statement: SyntaxNode): SyntaxNode {
  const exported = statement.type === "export_statement" ? statement.field("declaration") : undefined
  if (exported) return declarationIn(exported)
  const inner = statement.type === "ambient_declaration" ? statement.children[0] : undefined
  return inner && KINDS.has(inner.type) ? inner : statement
}

function namespace(cx: ScriptWalk, node: SyntaxNode): void {
  const outer = cx.namespace
  const open = ([part, ...rest]: SyntaxNode[]): void => {
    if (!part) {
      statements(cx, node.field("body")?.children ?? [])
      return
    }
    const known = cx.childOf(cx.namespace, keyOf(part))
    const opened = known?.kind === "module" ? known : cx.declareName(node, part, "module", { name: keyOf(part) })
    if (opened === known) redeclare(cx, part, opened)
    if (cx.namespace !== outer) opened.flags &= ~Flag.private
    cx.namespace = opened.index
    cx.within(opened, () => open(rest))
  }
  open(partsOf(node.field("name")))
  cx.namespace = outer
}

function partsOf(name: SyntaxNode | undefined): SyntaxNode[] {
  if (!name) return []
  return name.type === "string" || name.children.length === 0 ? [name] : name.children.flatMap(partsOf)
}

function ambientDeclaration(cx: ScriptWalk, node: SyntaxNode): void {
  const { ambient, globalSpace } = cx
  const block = node.hasToken("global") ? node.child("statement_block") : undefined
  cx.ambient ||= block !== undefined || ["module", "internal_module"].includes(node.children[0]?.type ?? "")
  if (block) cx.globalSpace = AMBIENT_SPACE
  statements(cx, (block ?? node).children)
  cx.ambient = ambient
  cx.globalSpace = globalSpace
}
