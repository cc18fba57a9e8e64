// The contract between the resolver and a language. Most of what a language means is in its facts; `Rules` holds the
// searches that only it knows, such as where `import "./shop"` leads or which extension methods are in sight.
import type { Expr, Role, Send } from "../ir/expr"
import type { Binding } from "../ir/facts"
import type { Instance, SourceFile, Sym, Symbols, Value } from "./values"

export interface Rules {
  /** Standard containers and their members, in the notation of `prelude.ts`. */
  prelude?: string
  /** What an import names: a module, a space, declarations, or undefined for something outside the project. */
  resolveModule?(specifier: string, site: Site): Value | undefined
  /** Takes the place of `Resolver.inSight`. The prelude still follows, and after it the name is a library's. */
  findName?(name: string, site: Site): Value | undefined
  /** The last resort for a member: a submodule, an extension method. */
  findMember?(of: Value, name: string, site: Site): Value | undefined
  /** A member that a macro or an annotation adds to this very type. */
  generatedMember?(of: Instance, name: string, site: Site): Value | undefined
  dispatch?(send: Send, site: Site): Value | undefined
  /** Which of the declarations of one name it can mean: types named apart from values, twins for other platforms. */
  choose?(symbols: Sym[], role: Role, from: SourceFile): Sym[]
  /** The `Fit` of an argument to a parameter, or undefined to leave it to subtyping. Neither is unknown. */
  fit?(param: Value, argument: Value, resolver: Resolver): number | undefined
  /** Of the overloads that a call's arguments fit equally well, those that the language prefers. */
  prefer?(tied: Sym[], callee: Symbols, argumentsOf: (overload: Sym) => Value[], resolver: Resolver): Sym[]
  /** Whether these definitions are one function, written once for each configuration. A call reaches them all. */
  areVariants?(definitions: Sym[]): boolean
  /** Whether a call may also mean the namesakes in the bases of a member's type. By default it may. */
  inheritsOverloads?(member: Sym, resolver: Resolver): boolean
  /** What runs when a call chooses `declaration`, where that is a prototype. */
  definitionsOf?(declaration: Sym, resolver: Resolver): Sym[]
  /** The interfaces that a type implements without saying so. Its methods then override theirs alone. */
  implicitBases?(type: Sym, resolver: Resolver): Sym[]
}

/** Where a name is written, and how it is used. */
export interface Site {
  resolver: Resolver
  from: SourceFile
  /** The index of the enclosing declaration, or -1. Only names and imports have one. */
  scope: number
  role: Role
}

/** How well an argument suits a parameter; less is better. A subtype costs one for each step up to the parameter. */
export const Fit = { exact: 0, converted: 20, possible: 40, anything: 60, never: Number.POSITIVE_INFINITY } as const

/** The project's files. Every question is recorded, so that a change resolves again just the files that asked. */
export interface Workspace {
  exists(path: string): boolean
  /** The text of a file that the language's `manifests` matches. */
  manifest(path: string): string | undefined
  /** The paths of all files with this base name, sorted. */
  named(basename: string): string[]
  /** The paths of the files directly in a folder that have an extension, such as `.go`, sorted. */
  filesIn(folder: string, extension: string): string[]
  /** Whether a folder has a file with this extension, at any depth. */
  hasFilesUnder(folder: string, extension: string): boolean
  /** Keeps what `derive` makes of the workspace, across files. */
  memo<T>(key: string, derive: () => T): T
}

/** What a language's rules may ask of the resolver. */
export interface Resolver {
  workspace: Workspace
  /** The file that is being resolved. */
  file: SourceFile
  /** One that remembers nothing, and so records all that it asks, for work that a `memo` shares with other files. */
  detached(file: SourceFile): Resolver | undefined
  /** The module that a parsed file is. */
  moduleAt(path: string): Value | undefined
  /** What is declared as `name` in a shared space. */
  inSpace(space: string, name: string): Sym[]
  /** Whether any file declares something in this space. */
  hasSpace(space: string): boolean
  /** The paths of the files that may declare `name` in `space`. It loads none of them. */
  providers(space: string, name: string): string[]
  publishedBy(path: string, space: string, name: string): Sym[]
  /** The names that the files of a folder declare in `space`. */
  namesIn(space: string, folder: string): string[]
  declaredIn(file: SourceFile, scope: number, name: string): Sym[]
  boundIn(file: SourceFile, scope: number, name: string): Binding[]
  symbolAt(file: SourceFile, index: number): Sym
  /** The declaration around another. */
  parentOf(symbol: Sym): Sym | undefined
  /** A name among the enclosing declarations, the file's own, its imports, its spaces and its wildcards. */
  inSight(name: string, site: Site): Value | undefined
  /** What the prelude of a file's language declares as `name`. */
  inPrelude(file: SourceFile, name: string): Symbols | undefined
  /** What `expr` is: a variable gives way to its value. */
  evaluate(file: SourceFile, expr: Expr | undefined): Value
  /** What `expr` names: a variable stays a declaration. */
  find(file: SourceFile, expr: Expr, role: Role): Value
  valueOf(found: Value): Value
  /** A value of the type that `found` names. */
  instanceOf(found: Value, items?: Value[]): Value
  /** The receiver inside a type, or inside a declaration that has an `owner`. */
  selfOf(type: Sym): Value
  resultOfCalling(callee: Value, args: Value[]): Value
  /** The `Fit` of an argument to a parameter. */
  fit(param: Value, argument: Value): number
  /** Runs `work` unless it is already running for `key`, which ends every cycle. */
  guarded<T>(key: object, work: () => T): T | undefined
  /** A member, or undefined if there is known to be none. */
  member(of: Value, name: string, role: Role): Value | undefined
  /** The types that an instance's type directly extends or implements. */
  basesOf(value: Value): Value[]
  /** A value, then each type that it extends or is bounded by, nearest first. A type stands for its instances. */
  lineage(value: Value): Value[]
  membersOf(type: Sym): Sym[]
  /** Whether two functions take and return the same types, as far as those are known. */
  haveSameSignature(one: Sym, other: Sym): boolean
}
