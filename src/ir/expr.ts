/**
 * What is written about a value or a type, before any name is looked up. An annotation and an expression both say
 * what a value is, so one form serves for both. Locals do not appear: a use of one is the expression bound to it.
 * After `const shop = new Shop()`, the code `shop.open()` is `call(member(call(name Shop), "open"))`.
 */
export type Expr =
  | { k: "unknown" }
  /** A name that no local binds, looked up from inside the declaration `scope`. */
  | { k: "name"; name: string; scope: number }
  /** A declaration of the same file. */
  | { k: "decl"; index: number }
  /** The receiver inside the type, or the `impl`, at `index`. */
  | { k: "self"; index: number }
  /** An import's specifier or a fully qualified name, which the language's module rules resolve. */
  | { k: "module"; name: string; scope: number }
  /** A type that the language has built in: one of its prelude, or else an external one. */
  | { k: "builtin"; name: string; items: Expr[] }
  /** A function or class with explicit type arguments. */
  | { k: "applied"; of: Expr; items: Expr[] }
  /** Operators are members too; see `Op`. */
  | { k: "member"; of: Expr; name: string }
  /** The result of calling, or constructing, `of` with `items`. */
  | { k: "call"; of: Expr; items: Expr[] }
  /** A value of the type that `of` names, with type arguments `items`. */
  | { k: "instance"; of: Expr; items: Expr[] }
  /** What the callee `of` expects for the argument after `items`, in a call with `count` arguments or `TRAILING`. */
  | { k: "expected"; of: Expr; items: Expr[]; count: number }
  /** What the label of an argument to `of` names: a parameter, or the field that it fills. */
  | { k: "label"; of: Expr; name: string }
  /** A type parameter, with its bound. `Self` stands for the receiver's own type. */
  | { k: "param"; name: string; of: Expr }
  /** A function from `items` to `of`. Its body may see a `receiver`, as in Kotlin's `Shop.() -> Unit`. */
  | { k: "function"; of: Expr; items: Expr[]; receiver?: Expr }
  | { k: "tuple"; items: Expr[] }
  /** Any of `items`. An intersection is written the same way: a member of one counts. */
  | { k: "union"; items: Expr[] }
  | { k: "record"; names: string[]; items: Expr[] }
  /** The members of `of`, less these. */
  | { k: "without"; of: Expr; names: string[] }
  /** `of` as it is looked up in one role, however it is then used: the `io` of Rust's `io::Error` is no function. */
  | { k: "as"; role: Role; of: Expr }
  /** `of[index]`: type arguments if `of` is a function or a type, and else an element. */
  | { k: "subscript"; of: Expr; index: Expr }
  /** `of`, unless nothing is known of it. */
  | { k: "fallback"; of: Expr; otherwise: Expr }
  /** `yes` if `test` names something that the project or the prelude declares, and else `no`. */
  | { k: "ifDeclared"; test: Expr; yes: Expr; no: Expr }
  /** What is left of `of` after a test of its type, or an assignment. */
  | { k: "refined"; how: Refinement; of: Expr; by: Expr }
  /** The alternatives of `of` whose member `key` can be `tag`, or with `equal` false, something else. */
  | { k: "tagged"; of: Expr; key: string; tag: Expr; equal: boolean }
  /** A callee that is held in a local or computed, and so proves less than a name does. */
  | { k: "held"; of: Expr }
  /** A base that lends its methods without being the superclass. */
  | { k: "mixin"; how: Mixing; of: Expr }
  | Send

/** A name whose meaning depends on several receivers, or on the shape of its call. `Rules.dispatch` finds it. */
export interface Send {
  k: "send"
  name: string
  via: Via
  /** Nearest first. */
  receivers: Expr[]
  /** The name as the scopes around it see it. */
  plain: Expr
  /** One for each argument: its label, or `_`. */
  labels: string[]
  typeArgCount: number
}

/** How a name is used, which decides between declarations that share it. */
export const ROLES = ["value", "type", "call"] as const
export type Role = (typeof ROLES)[number]

/**
 * Where a send's receivers come from: the code before a dot, the scopes around it, `super`, the type that its place
 * expects, or its own arguments, as in C++.
 */
export const VIAS = ["explicit", "implicit", "super", "context", "arguments"] as const
export type Via = (typeof VIAS)[number]

/**
 * `is` and `isNot` follow a test. After an assignment to an annotated variable, `picks` keeps the alternatives of the
 * annotation that the value fits, and `becomes` takes the value's own class. The rest are what C++
 * makes of a type or a value with `const` and `*`.
 */
export const REFINEMENTS = ["is", "isNot", "picks", "becomes", "constant", "pointer"] as const
export type Refinement = (typeof REFINEMENTS)[number]

/** Before the class's own methods, after them, or among the methods of the class itself. */
export const MIXINGS = ["prepend", "include", "extend"] as const
export type Mixing = (typeof MIXINGS)[number]

/** The `count` of a trailing closure, which fills the last parameter however many defaults come before it. */
export const TRAILING = -1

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
  /** The receiver of a function type, if it has one. */
  receiver: "#receiver",
  /** What a function type returns. */
  result: "#result",
  /** A function type's parameter. */
  param: (position: number): string => `#param${position}`,
  /** A tuple's item. */
  item: (position: number): string => String(position),
  /** The type that a predicate's result vouches for in the argument at a position; -1 is the receiver. */
  vouched: (position: number): string => `#is${position}`,
} as const

export const UNKNOWN: Expr = { k: "unknown" }
/** Null, and other values that have no members to call. A union leaves it out. */
export const NOTHING: Expr = { k: "union", items: [] }
export const SELF_TYPE: Expr = { k: "param", name: "Self", of: UNKNOWN }

export const declared = (index: number): Expr => ({ k: "decl", index })
export const self = (index: number): Expr => ({ k: "self", index })
export const builtin = (name: string, ...items: Expr[]): Expr => ({ k: "builtin", name, items })
export const call = (of: Expr, items: Expr[]): Expr => ({ k: "call", of, items })
export const instance = (of: Expr, items: Expr[] = []): Expr => ({ k: "instance", of, items })
export const applied = (of: Expr, items: Expr[]): Expr => (items.length > 0 ? { k: "applied", of, items } : of)
export const expected = (of: Expr, items: Expr[], count: number): Expr => ({ k: "expected", of, items, count })
export const typeParam = (name: string, bound: Expr = UNKNOWN): Expr => ({ k: "param", name, of: bound })
export const functionOf = (items: Expr[], of: Expr, receiver?: Expr): Expr => ({ k: "function", of, items, receiver })
export const tuple = (items: Expr[]): Expr => ({ k: "tuple", items })
export const record = (names: string[], items: Expr[]): Expr => ({ k: "record", names, items })
export const without = (of: Expr, names: string[]): Expr => (names.length > 0 ? { k: "without", of, names } : of)
export const inRole = (role: Role, of: Expr): Expr => ({ k: "as", role, of })
export const ifDeclared = (test: Expr, yes: Expr, no: Expr): Expr => ({ k: "ifDeclared", test, yes, no })
export const refined = (how: Refinement, of: Expr, by: Expr): Expr => ({ k: "refined", how, of, by })

export const member = (of: Expr, name: string): Expr => (of === UNKNOWN ? of : { k: "member", of, name })
export const elementOf = (items: Expr): Expr => member(items, Op.element)
export const superOf = (receiver: Expr): Expr => member(receiver, Op.super)
export const classOf = (value: Expr): Expr => member(value, Op.class)
export const orElse = (of: Expr, otherwise: Expr): Expr =>
  of === UNKNOWN ? otherwise : { k: "fallback", of, otherwise }

/** A string as a type of its own, which tells the alternatives of a union apart. */
export const literalType = (text: string): Expr => builtin(`"${text}"`)

/** The result of a function that tells whether its argument at `position` is a `type`. */
export const predicate = (position: number, type: Expr): Expr => record([Op.vouched(position)], [type])

export function send(name: string, via: Via, receivers: Expr[], shape: Partial<Send> = {}): Expr {
  const { plain = UNKNOWN, labels = [], typeArgCount = 0 } = shape
  return { k: "send", name, via, receivers, plain, labels, typeArgCount }
}

export const isOperation = (name: string): boolean => name.startsWith("#")

/** Whether an expression only names something, and computes nothing. */
export function isAlias(expr: Expr | undefined): boolean {
  return expr?.k === "decl" || expr?.k === "name" || (expr?.k === "member" && !isOperation(expr.name))
}

/** Whether a member is reached through `super`, so that no override takes its place. */
export function goesThroughSuper(expr: Expr): boolean {
  switch (expr.k) {
    case "call":
    case "applied":
    case "as":
      return goesThroughSuper(expr.of)
    case "member":
      return isSuper(expr.of)
    case "send":
      return expr.via === "super" || (expr.via === "explicit" && expr.receivers.some(isSuper))
    default:
      return false
  }
}

const isSuper = (expr: Expr): boolean => expr.k === "member" && expr.name === Op.super

const MAX_UNION = 12

/** One that is wider than `limit`, as of the items of a long list, is unknown. */
export function union(options: Expr[], limit = MAX_UNION): Expr {
  const items: Expr[] = []
  for (const option of options) {
    for (const item of alternativesOf(option)) if (!items.includes(item)) items.push(item)
    if (items.length > limit) return UNKNOWN
  }
  const [only] = items
  if (!only) return NOTHING
  return items.length === 1 ? only : { k: "union", items }
}

export const alternativesOf = (expr: Expr): Expr[] => (expr.k === "union" ? expr.items : [expr])
