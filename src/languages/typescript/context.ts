import { declared, type Expr } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { DeclareOptions } from "../legacy-builder"
import { type Expectation, Walk } from "../walk"

/** The function whose body is being walked. */
export interface Frame {
  returns: Expr[]
  yields: Expr[]
  expectation?: Expectation
}

export class Context extends Walk {
  /** TypeScript, where comments and assignments declare no types. */
  readonly isTyped = /\.[cm]?tsx?$/.test(this.facts.path)
  /** Whether the statements being walked stand directly in the file or a namespace. */
  topLevel = true
  /** Inside a declaration file or `declare`, where everything is public. */
  ambient = /\.d\.[cm]?ts$/.test(this.facts.path)
  /** The space in which top-level declarations are global, if they are. */
  globalSpace: string | undefined
  frame: Frame = { returns: [], yields: [] }
  /** The names of functions that are used as classes, through their `prototype`. */
  readonly constructors = new Set<string>()
  /** Members that code outside the project can reach if it can reach their parent. */
  readonly publicMembers = new Set<Declared>()
  /** What the file exports other than by an `export` before a declaration. */
  readonly exported: Expr[] = []

  /** Declares a name in the current block: the file's, a namespace's or a local one. */
  declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const outer = statementOf(node)
    const isExported = (outer.type === "export_statement" && !outer.hasToken("default")) || this.ambient
    const space = this.topLevel && this.namespace < 0 ? this.globalSpace : undefined
    const reach = !this.topLevel ? Flag.local : isExported ? Flag.exported : space ? 0 : Flag.private
    const decl = this.add(node, name, kind, { outer, space, ...options, flags: (options.flags ?? 0) | reach })
    if (!this.topLevel) this.flow.bind(decl.name, declared(decl.index))
    return decl
  }

  /** Declares a member of `holder`. Without one it is kept apart, where no bare name finds it. */
  declareMember(
    holder: Declared | undefined,
    node: SyntaxNode,
    name: SyntaxNode,
    kind: SymbolKind,
    options: DeclareOptions = {},
  ): Declared {
    const parent = holder ?? this.facts.enclosing
    const flags = (options.flags ?? 0) | ((parent?.flags ?? 0) & Flag.local)
    const isLoose = !holder && this.facts.scope === this.namespace
    const apart = isLoose ? { container: options.container ?? "", space: this.facts.path } : {}
    const decl = this.add(node, name, kind, { name: keyOf(name), ...options, ...apart, parent: holder?.index, flags })
    if (!isHidden(node, name)) this.publicMembers.add(decl)
    return decl
  }

  /** The declaration in this file that an expression names, if it has been met. */
  declarationOf(expr: Expr): Declared | undefined {
    if (expr.k === "decl") return this.facts.decls[expr.index]
    return expr.k === "name" ? (this.childOf(expr.scope, expr.name) ?? this.childOf(-1, expr.name)) : undefined
  }

  /** Walks statements whose declarations are locals. */
  block<T>(walk: () => T, kind: "block" | "function" = "block"): T {
    const { topLevel } = this
    this.topLevel = false
    const result = this.flow.within(kind, walk)
    this.topLevel = topLevel
    return result
  }
}

const WRAPPERS = new Set(["export_statement", "ambient_declaration", "expression_statement"])

/** The whole statement that makes a declaration, which carries its comment. */
export function statementOf(node: SyntaxNode): SyntaxNode {
  let statement = node.type === "variable_declarator" ? node.parent! : node
  while (statement.parent && WRAPPERS.has(statement.parent.type)) statement = statement.parent
  return statement
}

export const unquoted = (node: SyntaxNode): string => node.text.slice(1, -1)

/** A member's name. A private `#name` keeps its mark, and a computed one its brackets. */
export const keyOf = (node: SyntaxNode): string => (node.type === "string" ? unquoted(node) : node.text)

function isHidden(node: SyntaxNode, name: SyntaxNode): boolean {
  return name.type === "private_property_identifier" || node.child("accessibility_modifier")?.text === "private"
}

const TRANSPARENT = new Set(["parenthesized_expression", "non_null_expression", "satisfies_expression"])

/** An expression without the wrappers that leave its type as it is. */
export function unwrapped(node: SyntaxNode): SyntaxNode {
  let inner = node
  while (TRANSPARENT.has(inner.type) && inner.children[0]) inner = inner.children[0]
  return inner
}

const FUNCTION_VALUES = new Set(["arrow_function", "function_expression", "generator_function"])

/** The function that an expression is, if it is written out there. */
export function functionIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const inner = node?.type === "parenthesized_expression" ? node.children[0] : node
  return inner && FUNCTION_VALUES.has(inner.type) ? inner : undefined
}
