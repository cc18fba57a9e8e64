import type { SymbolKind } from "../../ir/facts"
import type { Workspace } from "../../resolve/rules"
import type { SyntaxNode } from "../../syntax/node"
import type { Selector } from "../../syntax/select"
import type { Recognition } from "../language"

/** A definition in short, for a language that is known down to its scopes. `define.ts` expands its tables. */
export interface Description extends Recognition {
  grammar: string
  prepare?(source: string): string
  /** The first shape that fits a node declares it. */
  declarations: Record<string, Shape | Shape[]>
  /** Where a call's callee is. */
  calls: Record<string, Selector | CallReader>
  imports?: Record<string, (node: SyntaxNode) => Import[]>
  /** Names that the file offers to its importers besides its declarations, each with the path that it stands for. */
  exports?: Record<string, (node: SyntaxNode) => [name: string, path: string][]>
  /** The patterns in a node whose names become locals, from the start of that node. */
  locals?: Record<string, Selector>
  /** The leaves of those patterns that are names; `identifier` by default. */
  names?: string[]
  /** Anonymous functions and blocks, with which their locals end. */
  scopes?: string[]
  /** Nodes that hold nothing of interest, such as type signatures that look like calls. */
  opaque?(node: SyntaxNode): boolean
  /** Where a package clause has its name. Files of one package see each other's declarations. */
  packages?: Record<string, Selector>
  /** The package of a file that has no such clause. */
  packageOf?(path: string): string | undefined
  /** What stands between a receiver and its member; a dot by default. */
  separator?: RegExp
  /** Matches a path that starts with the name of a module, and captures that name and the rest. */
  qualified?: RegExp
  /** Matches an expression that starts by loading a module, and captures the specifier. */
  loads?: RegExp
  /** The names of the receiver. */
  self?: string[]
  /** Captures the text of a docstring that stands before its declaration. */
  docstring?: RegExp
  /** The paths that a specifier may stand for, tried from the importing file's folder upwards. */
  files?(specifier: string, workspace: Workspace): string[]
  /** Modules are found through a search path, so a file elsewhere counts if it alone ends with such a path. */
  searchPath?: boolean
  manifests?: RegExp
  /** Top-level modules are known by name throughout the project. */
  globalModules?: boolean
  /** A type's members may be declared in several blocks and files. */
  openTypes?: boolean
  /** Consecutive functions of one name and arity are clauses of one function. */
  clauses?: boolean
  /** Whether a declaration sees itself, in a language where otherwise it sees only what precedes it. */
  recursive?(node: SyntaxNode): boolean
  /** Whether the code around a declaration cannot name it. */
  unseen?(node: SyntaxNode): boolean
  implicitReceiver?: boolean
  /** Functions of one name are told apart by `Shape.arity` and `WrittenCall.count`. */
  overloads?: boolean
}

export interface Shape {
  kind: SymbolKind
  /** Without a match the shape does not fit. */
  name: Selector
  /** A further condition: something to find, or a test. */
  when?: Selector | ((node: SyntaxNode) => boolean)
  /** The name, where it is not just the text of `name`. */
  spell?(node: SyntaxNode, name: SyntaxNode): string
  /** The table or type to which it is added from outside. */
  owner?: Selector
  /** Where its signature ends; the `body` field by default. */
  body?: Selector
  /** The part that only repeats its name and parameters, and so holds no calls. */
  head?: Selector
  value?: Selector
  bases?: Selector
  arity?(node: SyntaxNode): [required: number, all: number]
  /** Matches the start of a declaration that other files cannot name. */
  private?: RegExp
  abstract?: boolean
  /** The siblings after it that belong to it: one of the type `next`, or all up to another like it. */
  takes?: { next: string } | "rest"
  /** Inside a function it assigns to something further out, and so is no local. */
  topLevel?: boolean
}

export interface WrittenCall {
  at: SyntaxNode
  /** The callee as written, or its receiver and name. */
  path: string | [receiver: string, name: string]
  count?: number
}

export type CallReader = (
  node: SyntaxNode,
  place: () => { siblings: SyntaxNode[]; position: number },
) => WrittenCall | undefined

export interface Import {
  from: string
  /** The name under which the module itself is known. */
  as?: string
  /** The members that it brings in; `*` is all of them. */
  names?: (string | [name: string, alias: string])[]
  /** Whoever imports this file gets them too. */
  passedOn?: boolean
}
