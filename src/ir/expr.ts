/**
 * What is written about a value or a type, before any name is looked up. An annotation and an expression both say
 * what a value is, so one form serves for both. Locals do not appear: a use of one is the expression bound to it.
 */
export type Expr =
  | { k: "unknown" }
  /** A name that no local binds, looked up from inside the declaration `scope`. */
  | { k: "name"; name: string; scope: number }
  /** A declaration of the same file. */
  | { k: "decl"; index: number }
  /** The receiver inside the type, or the `impl`, at `index`. */
  | { k: "self"; index: number }
  /** What the language's `resolveModule` makes of `name`. */
  | { k: "module"; name: string; scope: number }
  /** A type that the language has built in: one of its prelude, or else an external one. */
  | { k: "builtin"; name: string; items: Expr[] }
  /** A lookup of `name` that only the language's own `Rules.lookUp` understands. */
  | { k: "lookup"; name: string; items: Expr[] }
  /** A function or class with explicit type arguments. */
  | { k: "applied"; of: Expr; items: Expr[] }
  /** Operators are members too; see `Op`. */
  | { k: "member"; of: Expr; name: string }
  /** The result of calling, or constructing, `of` with `items`. */
  | { k: "call"; of: Expr; items: Expr[] }
  /** A value of the type that `of` names, with type arguments `items`. */
  | { k: "instance"; of: Expr; items: Expr[] }
  /** What the callee `of` expects for the argument after `items`, in a call with `count` arguments. */
  | { k: "expected"; of: Expr; items: Expr[]; count: number }
  /** A type parameter, with its bound. `Self` stands for the receiver's own type. */
  | { k: "param"; name: string; of: Expr }
  /** A function from `items` to `of`. */
  | { k: "function"; of: Expr; items: Expr[] }
  | { k: "tuple"; items: Expr[] }
  /** Any of `items`. An intersection is written the same way: a member of one counts. */
  | { k: "union"; items: Expr[] }
  | { k: "record"; names: string[]; items: Expr[] }

/** Members that stand for operations. A prelude declares them for its containers. */
export const Op = {
  /** What a loop over it yields. */
  element: "#element",
  index: "#index",
  key: "#key",
  await: "#await",
  /** The bases, seen from an instance. Calling it runs the first one's constructor. */
  super: "#super",
  /** The class of an instance. */
  class: "#class",
  /** What calling an instance runs. */
  call: "#call",
  /** A smart pointer's content, whose members it offers too. */
  deref: "#deref",
  /** What an import of the whole module yields, where it replaces the module: `module.exports = …`. */
  whole: "#whole",
  /** A function type's parameter. */
  param: (position: number): string => `#param${position}`,
  /** A tuple's item. */
  item: (position: number): string => String(position),
} as const

export const UNKNOWN: Expr = { k: "unknown" }
/** Null, and other values that have no members to call. A union leaves it out. */
export const NOTHING: Expr = { k: "union", items: [] }
export const SELF_TYPE: Expr = { k: "param", name: "Self", of: UNKNOWN }

export const declared = (index: number): Expr => ({ k: "decl", index })
export const self = (index: number): Expr => ({ k: "self", index })
export const builtin = (name: string, ...items: Expr[]): Expr => ({ k: "builtin", name, items })
export const member = (of: Expr, name: string): Expr => ({ k: "member", of, name })
export const call = (of: Expr, items: Expr[]): Expr => ({ k: "call", of, items })
export const instance = (of: Expr, items: Expr[] = []): Expr => ({ k: "instance", of, items })
export const lookup = (name: string, ...items: Expr[]): Expr => ({ k: "lookup", name, items })
export const applied = (of: Expr, items: Expr[]): Expr => (items.length > 0 ? { k: "applied", of, items } : of)
export const expected = (of: Expr, items: Expr[], count: number): Expr => ({ k: "expected", of, items, count })
export const typeParam = (name: string, bound: Expr = UNKNOWN): Expr => ({ k: "param", name, of: bound })
export const functionOf = (items: Expr[], of: Expr): Expr => ({ k: "function", of, items })
export const tuple = (items: Expr[]): Expr => ({ k: "tuple", items })
export const record = (names: string[], items: Expr[]): Expr => ({ k: "record", names, items })

/** Whether an expression only names something, and computes nothing. */
export const isAlias = (expr: Expr | undefined): boolean =>
  expr?.k === "decl" || expr?.k === "name" || (expr?.k === "member" && !expr.name.startsWith("#"))

const MAX_UNION = 12

export function union(options: Expr[]): Expr {
  const items = [...new Set(options.flatMap((option) => (option.k === "union" ? option.items : [option])))]
  if (items.length > MAX_UNION) return UNKNOWN
  return items.length === 1 ? items[0]! : { k: "union", items }
}
