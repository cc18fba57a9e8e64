import type { Expr } from "../ir/expr"
import type { Binding, Decl, Surface } from "../ir/facts"

/** A file's surface, as the resolver holds it. */
export interface SourceFile {
  path: string
  surface: Surface
  rules: Rules
}

/** A declaration of a file. There is one object for each, so they compare by identity. */
export interface Sym {
  file: SourceFile
  index: number
  decl: Decl
}

/** Type parameters by name. */
export type TypeArgs = ReadonlyMap<string, Value>

/** What an expression turns out to be. */
export type Value =
  | { k: "unknown" }
  /** Known to come from outside the project. */
  | { k: "external"; name: string }
  | { k: "module"; file: SourceFile }
  | { k: "space"; name: string }
  /** Declarations that a name stands for, such as a class or overloads, the receiver they were found on, and any explicit type arguments. */
  | { k: "symbols"; symbols: Sym[]; receiver?: Value; typeArgs?: TypeArgs; given?: Value[] }
  /** With `basesOnly` it is `super`: the type's own members are passed over. */
  | { k: "instance"; type: Sym; items: Value[]; basesOnly?: boolean }
  /** With `isClass` it is the parameter's class, as in `type[T]`, rather than a value of it. */
  | { k: "param"; name: string; bound: Value; isClass?: boolean }
  | { k: "function"; items: Value[]; result(): Value }
  | { k: "tuple"; items: Value[] }
  | { k: "union"; items: Value[] }
  | { k: "record"; field(name: string): Value | undefined }

export type Instance = Value & { k: "instance" }
export type Symbols = Value & { k: "symbols" }

/** How well an argument suits a parameter; less is better. A subtype costs one for each step up to the parameter. */
export const Fit = { exact: 0, converted: 20, possible: 40, anything: 60, never: Number.POSITIVE_INFINITY } as const

/** How a name is used, which decides between declarations that share it. */
export type Role = "value" | "type" | "call"

/** The project's files. Every question is recorded, so that a change resolves again just the files that asked. */
export interface Workspace {
  exists(path: string): boolean
  /** The text of a file that the language's `manifests` matches. */
  manifest(path: string): string | undefined
  /** The paths of all files with this base name, sorted. */
  named(basename: string): string[]
  /** The paths of the files directly in a folder, sorted. */
  filesIn(folder: string): string[]
  /** Keeps what `derive` makes of the workspace, across files. */
  memo<T>(key: string, derive: () => T): T
}

/** What a language's rules may ask of the resolver. */
export interface Resolver {
  workspace: Workspace
  /** The file that is being resolved. */
  file: SourceFile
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
  /** What the prelude of a file's language declares as `name`. */
  inPrelude(file: SourceFile, name: string): Value | undefined
  /** What `expr` is: a variable gives way to its value. */
  evaluate(file: SourceFile, expr: Expr): Value
  /** What `expr` names: a variable stays a declaration. */
  find(file: SourceFile, expr: Expr, role: Role): Value
  valueOf(found: Value): Value
  /** A value of the type that `found` names. */
  instanceOf(found: Value, items: Value[]): Value
  /** The receiver inside a type, or inside a declaration that has an `owner`. */
  selfOf(type: Sym): Value
  /** Runs `work` unless it is already running for `key`, which ends every cycle. */
  guarded<T>(key: object, work: () => T): T | undefined
  /** A member, or undefined if there is known to be none. */
  member(of: Value, name: string, role: Role): Value | undefined
  /** The types that an instance's type directly extends or implements. */
  basesOf(value: Value): Value[]
  membersOf(type: Sym): Sym[]
  /** Whether two functions take and return the same types, as far as those are known. */
  haveSameSignature(one: Sym, other: Sym): boolean
}

/** How a language's names resolve, beyond what its facts say. */
export interface Rules {
  /** What an import names: a module, a space, or undefined for something outside the project. */
  resolveModule?(specifier: string, from: SourceFile, resolver: Resolver, scope: number): Value | undefined
  /** The paths whose text `Workspace.manifest` may read. */
  manifests?: RegExp
  /** Standard containers and their members, in the notation of `resolve/prelude.ts`. */
  prelude?: string
  /** A type's members can be named without a receiver inside it. */
  implicitReceiver?: boolean
  /** Functions of one name are told apart by their arguments. */
  overloads?: boolean
  /** A name that is declared nowhere in sight may still be the project's, so it is unresolved rather than external. */
  openNames?: boolean
  /** A declaration of kind `module` does not see the names around it. */
  sealedModules?: boolean
  /** The member that calling an instance runs, where it is not `Op.call`. */
  callMember?: string
  /** A function stands in for an interface that has one abstract method. */
  functionalInterfaces?: boolean
  /** Calling a type converts a value to it, so it is a mention of the type and no call. */
  conversions?: boolean
  /** Of two inherited members, the one fewer bases away wins, rather than the first base's. */
  nearestBaseWins?: boolean
  /** The `Fit` of an argument to a parameter, or undefined to leave it to subtyping. Neither is unknown. */
  fit?(param: Value, argument: Value, resolver: Resolver): number | undefined
  /** Whether a name in this role can mean `decl` at all, where fields, methods and types are named apart. */
  suits?(decl: Decl, role: Role): boolean
  /** Chooses among several declarations of one name, such as twins for different platforms. */
  narrow?(symbols: Sym[], from: SourceFile): Sym[]
  /** Replaces the search of enclosing scopes, for a language with lookup rules of its own. The prelude still follows. */
  findName?(name: string, role: Role, from: SourceFile, scope: number, resolver: Resolver): Value | undefined
  /** What a `lookup` expression in `file` finds. */
  lookUp?(lookup: Expr & { k: "lookup" }, role: Role, file: SourceFile, resolver: Resolver): Value | undefined
  /** What runs when a call chooses `declaration`, where that is a prototype. */
  definitionsOf?(declaration: Sym, resolver: Resolver): Sym[]
  /** The last resort for a name, before the prelude. */
  missingName?(name: string, from: SourceFile, resolver: Resolver, scope: number): Value | undefined
  /** The last resort for a member: a submodule, an extension method. `from` is the file that asks. */
  missingMember?(of: Value, name: string, resolver: Resolver, from: SourceFile, role: Role): Value | undefined
  /** The files that importing a space brings in. */
  filesOfSpace?(space: string, resolver: Resolver): string[]
  /** The interfaces that a type implements without saying so. Its methods then override theirs alone. */
  implicitBases?(type: Sym, resolver: Resolver): Sym[]
}
