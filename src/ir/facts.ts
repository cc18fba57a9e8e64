import type { Expr } from "./expr"
import type { Layout, Occurrence } from "./occurrence"
import type { Text, Wiring } from "./wiring"

export const TYPE_KINDS = ["class", "interface", "struct", "enum", "trait", "type"] as const
export const CALLABLE_KINDS = ["function", "method", "constructor", "macro"] as const
export const VALUE_KINDS = ["variable", "constant", "field", "property", "variant"] as const
/**
 * `impl` adds members to a type that is declared elsewhere; `section` and `key` outline documents and data; a `test`
 * is a case that has a title instead of a name; a `route` is named by its method and path.
 */
export const SYMBOL_KINDS = [
  ...TYPE_KINDS,
  ...CALLABLE_KINDS,
  ...VALUE_KINDS,
  "module",
  "impl",
  "section",
  "key",
  "test",
  "route",
] as const
export type SymbolKind = (typeof SYMBOL_KINDS)[number]

const among = (kinds: readonly string[]): ((kind: string) => boolean) => {
  const set = new Set(kinds)
  return (kind) => set.has(kind)
}
export const isTypeKind = among(TYPE_KINDS)
export const isCallableKind = among(CALLABLE_KINDS)
export const isValueKind = among(VALUE_KINDS)

export const has = ({ flags }: { flags: number }, flag: number): boolean => (flags & flag) !== 0

export const Flag = {
  /** Part of the public interface, so code outside the project may use it. */
  exported: 1,
  /** Declared inside a function body. */
  local: 2,
  decorated: 4,
  /** A signature without a body: an interface's method, an overload, a prototype. */
  abstract: 8,
  /** Other files cannot name it. */
  private: 16,
  static: 32,
  /** Its last parameter takes any number of arguments. */
  variadic: 64,
  /** Its first parameter is the receiver, which a call on an instance does not pass. */
  explicitSelf: 128,
  /** Left out of the default build, as by a build tag or `cfg`. */
  inactive: 256,
  /** A function that is told from its namesakes by its arguments. */
  overloaded: 512,
  /** A type whose members can be named without a receiver inside it. */
  membersInScope: 1024,
  /** A module that does not see the names around it. */
  sealed: 2048,
  /** An interface for which a function may stand in, if it has one abstract method. */
  functional: 4096,
  /** A type that converts a value when it is called, which is a mention of the type and no call. */
  converts: 8192,
  /** A type whose bases are embedded, so that of two inherited members the shallower wins. */
  embeds: 16384,
  /** A field that a constructor's parameter declares, so that an argument's label names it. */
  parameter: 32768,
  /** A method that calling an instance runs, such as Python's `__call__`. */
  callOperator: 65536,
  /** The language itself uses it without naming it, as it does a destructor, an operator or `main`. */
  implicit: 131072,
  /** A test, or a part of one, whatever file it is in. */
  test: 262144,
  /** A member of an object or a type that has no name. Only the expression that holds it leads to it. */
  anonymous: 524288,
  /** A field that an assignment declares, and that is the same as any of its name in a base. */
  mayBeInherited: 1048576,
  /** A method that can be called on a constant, or a field that is constant whenever its holder is. */
  constant: 2097152,
  /** It has a namesake in another branch of the same `#if`. */
  conditional: 4194304,
} as const

/** A declaration, as resolution sees it. It holds no position, so moving it changes nothing for other files. */
export interface Decl {
  name: string
  kind: SymbolKind
  /** The index of the enclosing declaration, or -1. */
  parent: number
  flags: number
  /** A variable's value, a function's result or an alias's target. */
  type?: Expr
  params?: Expr[]
  /** How many of `params` have no default. */
  required?: number
  /** The argument label of each parameter; one that may be left out ends in "?". */
  labels?: string[]
  typeParams?: string[]
  bases?: Expr[]
  /** The shared space, such as a package, in which other files find it by name. */
  space?: string
  /** For a type or module whose members may be declared elsewhere, as a Go struct's methods are: the space they are in. */
  opens?: string
  /** For a member or `impl` declared outside its type: that type. It tells apart types that open the same space. */
  owner?: Expr
  /** What its qualified name starts with, where `parent` does not say. */
  container?: string
  /** The short string that a constant holds. */
  text?: Text
}

export interface Located {
  /** Its position in the file's declarations. */
  index: number
  /** The line of its name. */
  line: number
  startLine: number
  endLine: number
  /** Offsets of its text, doc comment included. */
  start: number
  end: number
  signature: string
  doc: string | undefined
}

export type Declared = Decl & Located

/** A name that an import or export introduces. The name `*` brings in every member of `value`. */
export interface Binding {
  name: string
  value: Expr
  /** The index of the declaration in which it stands, or -1. */
  scope: number
  visible: "inside" | "outside" | "both"
}

/** All that other files can see of a file. */
export interface Surface {
  language: string
  decls: Decl[]
  bindings: Binding[]
  /** Shared spaces whose names are in scope throughout the file, nearest first. */
  spaces: string[]
  wiring?: Wiring
}

/** The module or package that a statement loads. */
export interface Import {
  line: number
  /** The index of the enclosing declaration, or -1. */
  source: number
  target: Expr
}

/** What only the file's own resolution needs. */
export interface Body {
  /** In the order of the text. */
  occurrences: Occurrence[]
  imports: Import[]
  /** The line of each declaration. */
  lines: number[]
}

/** All that is kept of a parsed file. */
export interface Facts extends Surface, Body {
  decls: Declared[]
  layout: Layout
}

/** A declaration and those around it, innermost first. */
export function* enclosing<D extends Decl>(decls: D[], index: number): Generator<[index: number, decl: D]> {
  for (let at = index, decl = decls[at]; decl; at = decl.parent, decl = decls[at]) yield [at, decl]
}

/** Each declaration's qualified name, less its own name. */
export function containersOf(decls: Decl[]): string[] {
  const containers: string[] = []
  for (const decl of decls) {
    const parent = decls[decl.parent]
    const inherited = parent ? qualify(containers[decl.parent] ?? "", parent.name) : ""
    containers.push(decl.container ?? inherited)
  }
  return containers
}

export function qualify(container: string, name: string): string {
  return container ? `${container}.${name}` : name
}
