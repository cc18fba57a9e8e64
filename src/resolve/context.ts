// What the parts of the resolver share while one file is resolved. They call one another through it, so that none
// imports a part that imports it back.
import type { Expr, Role } from "../ir/expr"
import type { Binding } from "../ir/facts"
import type { ProjectView } from "./project-view"
import type { Resolver } from "./rules"
import type { FileScopes } from "./scopes"
import type { SourceFile, Sym, Value } from "./values"

export interface Context extends Resolver {
  workspace: ProjectView
  file: FileScopes
  memory: Memory
  /** Records that this file's edges depend on a declaration. */
  dependOn(symbol: Sym): Sym
  /** A member as the file `from` sees it. */
  memberFrom(from: SourceFile, of: Value, name: string, role: Role): Value | undefined
  /** A context that remembers nothing and builds no index, for work that other files will share. */
  detached(file: FileScopes): Context | undefined
}

/** What a call turns out to run. */
export interface Callee {
  targets: Sym[]
  /** With no target, only "external" or "unresolved". */
  confidence: "certain" | "guess" | "external" | "unresolved"
  result(): Value
  /** What it expects at an argument's position. */
  parameter?(position: number): Value
}

export interface Ancestor {
  base: Value
  distance: number
}

/** The overloads of one name by the class of their first parameter, and the rest, which any argument may fit. */
export interface OverloadIndex {
  byType: Map<Sym, Sym[]>
  rest: Sym[]
}

/** Answers that are kept while one file is resolved. */
export class Memory {
  readonly callees = new Map<Expr, Callee>()
  /** The bases that each type declares, and those that it has without saying so. */
  readonly bases = new Map<Sym, Value[]>()
  readonly implicitBases = new Map<Sym, Sym[]>()
  /** The members that an open type has in its space, by name. */
  readonly members = new Map<Sym, Map<string, Sym[]>>()
  /** What a long list of namesakes comes to in a role. */
  readonly chosen = new Map<Sym[], Partial<Record<Role, Sym[]>>>()
  readonly overloads = new Map<Sym[], OverloadIndex>()
  /** For each name that is being sought through wildcards, those that have been followed. */
  readonly followed = new Map<string, Set<Binding>>()
}
