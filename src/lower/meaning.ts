// What a language says about its grammar: for each type of node, which of lowering's constructs it is.
//
//   nodes: {
//     identifier,
//     field_expression: memberAccess({ object: "value", name: "field" }),
//     "block for_statement": scoped(),
//   }
//
// One that lists only declarations gets an outline. Listing names, calls and scopes gives edges through scopes and
// imports, and listing types gives them through receivers too. `C` is the walk, with any state of the language's own.
import type { Expr } from "../ir/expr"
import type { SymbolKind } from "../ir/facts"
import type { SyntaxNode } from "../syntax/node"
import type { DeclareOptions } from "./builder"
import type { Test } from "./flow"

export interface Meaning<C> {
  /** Statements and expressions. The children of any other node are walked in turn. */
  nodes: Table<Handler<C>>
  /** Written types, each as a value of the type. They serve in `nodes` too. */
  types?: Table<TypeHandler<C>>
  /** What takes a value apart and binds names to its parts. Any other node hands the value on to its children. */
  patterns?: Table<PatternHandler<C>>
  /** Expressions that tell something about locals when they are tested. They serve in `nodes` too. */
  conditions?: Table<ConditionHandler<C>>
  /** The flags of a declaration, and where other files find it. */
  placement?(cx: C, node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions
  /** The annotations of a declaration, which are walked as a part of it. */
  annotations?(node: SyntaxNode): SyntaxNode[]
  typeParameters?(node: SyntaxNode): TypeParameter[]
  /** Reads a function's parameters and result, once its type parameters are in scope. */
  header?(cx: C, node: SyntaxNode): Header
  /** Takes apart one of a call's arguments, where it can be more than an expression. */
  argument?(node: SyntaxNode): Argument
}

/** By node type. A key may list several, with spaces between them, and `*` stands for all that no key lists. */
export type Table<H> = Record<string, H>

/** What the place of an expression says that it should be, which types a callback's parameters. */
export type Expectation = () => Expr

// biome-ignore lint/suspicious/noConfusingVoidType: a statement has no value
export type Handler<C> = (cx: C, node: SyntaxNode, expected: Expectation | undefined) => Expr | void
export type TypeHandler<C> = (cx: C, node: SyntaxNode) => Expr
export type PatternHandler<C> = (cx: C, node: SyntaxNode, value: Expr, bind: Binder) => void
export type ConditionHandler<C> = (cx: C, node: SyntaxNode, expected: Expectation | undefined) => Test

/** Declares a pattern's name, or assigns to it. */
export type Binder = (name: SyntaxNode, value: Expr) => void

/** The function whose body is being walked. */
export interface Frame {
  returns: Expr[]
  yields: Expr[]
  /** What it should return. */
  expected: Expectation | undefined
}

export interface TypeParameter {
  name: SyntaxNode | undefined
  bounds: (SyntaxNode | undefined)[]
  /** Its default, which is only walked. */
  fallback?: SyntaxNode
}

export interface Header {
  parameters: Parameter[]
  /** Its written result. Without one, it is whatever the body returns. It is read once the parameters are bound. */
  result?: Expr
  body: SyntaxNode | undefined
  /** What callers get, where that is more than the result: a promise of it, an iterator. */
  wrap?(result: Expr, frame: Frame): Expr
  /** Walks what stands between the parameters and the body, such as a call of another constructor. */
  prologue?(): void
}

export interface Parameter {
  /** Its name, or a pattern. */
  pattern: SyntaxNode | undefined
  /** Without one, it is what the function's place expects. */
  type?: Expr
  fallback?: SyntaxNode
  /** For one that takes any number of arguments of `type`: the collection in which the body gets them. */
  collection?: Expr
  /** It is bound in the body, but callers pass nothing for it. */
  isHidden?: boolean
  /** Runs once its type is known, to declare the field that it is too. */
  declares?(type: Expr): void
}

export interface Argument {
  value: SyntaxNode | undefined
  /** The name of its parameter. A labelled argument may stand anywhere, so its position says nothing. */
  label?: SyntaxNode
  /** What is expected of it, where the callee's parameter at its position is not. */
  expected?: Expectation
}
