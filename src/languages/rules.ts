import type { Expr } from "./expr"
import type { Decl, Surface } from "./facts"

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
  /** Declarations that a name stands for, such as a class or overloads, and the receiver they were found on. */
  | { k: "symbols"; symbols: Sym[]; receiver?: Value; typeArgs?: TypeArgs }
  | { k: "instance"; type: Sym; items: Value[] }
  | { k: "param"; name: string; bound: Value }
  | { k: "function"; items: Value[]; result(): Value }
  | { k: "tuple"; items: Value[] }
  | { k: "union"; items: Value[] }
  | { k: "record"; field(name: string): Value | undefined }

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
  /** The module that a parsed file is. */
  moduleAt(path: string): Value | undefined
  /** What is declared as `name` in a shared space. */
  inSpace(space: string, name: string): Sym[]
  /** Whether any file declares something in this space. */
  hasSpace(space: string): boolean
  evaluate(file: SourceFile, expr: Expr): Value
  /** A member, or undefined if there is known to be none. */
  member(of: Value, name: string, role: Role): Value | undefined
  /** The types that an instance's type directly extends or implements. */
  basesOf(value: Value): Value[]
  membersOf(type: Sym): Sym[]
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
  /** The last resort for a name, before the prelude. */
  missingName?(name: string, from: SourceFile, resolver: Resolver, scope: number): Value | undefined
  /** The last resort for a member: a submodule, an extension method. `from` is the file that asks. */
  missingMember?(of: Value, name: string, resolver: Resolver, from: SourceFile): Value | undefined
  /** The files that importing a space brings in. */
  filesOfSpace?(space: string, resolver: Resolver): string[]
  /** The interfaces that a type implements without saying so. */
  implicitBases?(type: Sym, resolver: Resolver): Sym[]
}
