// What expressions turn out to be, once their names are looked up. The expression `call(name Shop)` evaluates to an
// `instance` whose type is the declaration of `Shop`, in whichever file that is.
import type { Decl, Surface } from "../ir/facts"
import { isNonEmpty, type NonEmpty, onlyItem } from "../platform/lists"

export interface SourceFile {
  path: string
  surface: Surface
}

/** A declaration of a file. There is one object for each, so they compare by identity. */
export interface Sym {
  file: SourceFile
  index: number
  decl: Decl
}

/** Type parameters by name. */
export type TypeArgs = ReadonlyMap<string, Value>

export type Value =
  | { k: "unknown" }
  /** Something of the project that is no symbol, such as a parameter. */
  | { k: "local" }
  | External
  | { k: "module"; file: SourceFile }
  /** A package or namespace. Importing it brings in `files`, or those that give `folder` as their package. */
  | { k: "space"; name: string; files?(): string[]; folder?: string }
  | Symbols
  | Instance
  /** With `isClass` it is the parameter's class, as in `type[T]`, rather than a value of it. */
  | ({ k: "param"; name: string; bound: Value; isClass?: boolean } & Qualifiers)
  | Signature
  | { k: "tuple"; items: Value[] }
  | { k: "union"; items: Value[] }
  /** With `isView` its fields are another value's. */
  | { k: "record"; field(name: string): Value | undefined; isView?: boolean }

/** Known to come from outside the project. */
export interface External {
  k: "external"
  name: string
  /** The import through which it was reached. */
  from?: string
  /** A library's generic `type`, and so a `member` of one, may hold a value of the project. */
  generic?: "type" | "member"
}

/** The declarations that a name stands for, such as a class or a function's overloads. */
export interface Symbols {
  k: "symbols"
  symbols: NonEmpty<Sym>
  /** What they were found on. */
  receiver?: Value
  typeArgs?: TypeArgs
  /** Explicit type arguments. */
  given?: Value[]
  isGuess?: boolean
  /** What is really there, where a macro or an annotation makes up a member and the declaration only stands for it. */
  generated?: Value
}

/** A pointer has the members of what it points to. These tell the two apart, for overloads and operators. */
export interface Qualifiers {
  pointers?: number
  isConstant?: boolean
}

export interface Instance extends Qualifiers {
  k: "instance"
  type: Sym
  items: Value[]
  /** It is `super`: the type's own members are passed over. */
  basesOnly?: boolean
}

export interface Signature {
  k: "function"
  items: Value[]
  result(): Value
  receiver?: Value
}

export const UNKNOWN_VALUE: Value = { k: "unknown" }

export const external = (name = "", from?: string): Value => ({ k: "external", name, from })

export function symbolsOf(symbols: Sym[], receiver?: Value, typeArgs?: TypeArgs): Symbols | undefined {
  return isNonEmpty(symbols) ? { k: "symbols", symbols, receiver, typeArgs } : undefined
}

/** The first declaration that a value stands for, if it is a name's meaning. */
export const symbolIn = (value: Value | undefined): Sym | undefined =>
  value?.k === "symbols" ? value.symbols[0] : undefined

/** Those of the declarations in `found` that pass the test, if any do. */
export function filterSymbols(found: Value | undefined, test: (symbol: Sym) => boolean): Symbols | undefined {
  if (found?.k !== "symbols") return undefined
  const symbols = found.symbols.filter(test)
  return isNonEmpty(symbols) ? { ...found, symbols } : undefined
}

export const optionsOf = (value: Value): Value[] => (value.k === "union" ? value.items : [value])
export const isKnown = (value: Value): boolean => optionsOf(value).some(({ k }) => k !== "unknown")
export const isNothing = (value: Value): boolean => value.k === "union" && value.items.length === 0

/** A union that is wider than this tells nothing, and would only cost time. */
const MAX_OPTIONS = 256

export function unionOf(options: Value[]): Value {
  const items: Value[] = []
  for (const option of options) {
    for (const item of optionsOf(option)) if (!items.some((other) => isSame(item, other))) items.push(item)
    if (items.length > MAX_OPTIONS) return UNKNOWN_VALUE
  }
  return anyOf(items)
}

/** Like `unionOf`, for options that are known to differ. */
export const anyOf = (items: Value[]): Value => onlyItem(items) ?? { k: "union", items }

function isSame(one: Value, other: Value): boolean {
  if (one === other) return true
  if (one.k === "instance" && other.k === "instance") return one.type === other.type && one.items.length === 0
  if (one.k === "external" && other.k === "external") return one.name === other.name
  return false
}

/** The last part of the name of a value's type. */
export function typeName(value: Value): string | undefined {
  if (value.k === "instance") return value.type.decl.name
  return value.k === "external" ? value.name.slice(value.name.lastIndexOf(".") + 1) : undefined
}

export function typeArgsOf({ type, items }: Instance): Map<string, Value> {
  const typeArgs = new Map<string, Value>()
  type.decl.typeParams?.forEach((name, at) => {
    typeArgs.set(name, items[at] ?? UNKNOWN_VALUE)
  })
  return typeArgs
}

/** Adds to a value's qualifiers. A constant pointer still leads to what can be changed. */
export function qualified(value: Value, added: Qualifiers): Value {
  if (!added.pointers && !added.isConstant) return value
  if (value.k !== "instance" && value.k !== "param") return value
  const { pointers = 0 } = value
  const isConstant = value.isConstant || (added.isConstant && pointers === 0)
  return { ...value, pointers: Math.max(0, pointers + (added.pointers ?? 0)), isConstant }
}

export const qualifiersOf = (value: Value | undefined): Qualifiers =>
  value?.k === "instance" || value?.k === "param" ? value : {}

export function withSelf(found: Symbols, receiver: Value): Symbols {
  return { ...found, typeArgs: new Map(found.typeArgs).set("Self", receiver) }
}

export function classOf(value: Value | undefined): Value {
  switch (value?.k) {
    case "instance":
      return { k: "symbols", symbols: [value.type], given: value.items }
    case "param":
      return { ...value, bound: classOf(value.bound), isClass: true }
    case "union":
      return unionOf(value.items.map(classOf))
    case "external":
      return value
    default:
      return UNKNOWN_VALUE
  }
}

export function substitute(value: Value, typeArgs: TypeArgs | undefined): Value {
  if (!typeArgs?.size) return value
  const inner = (item: Value): Value => substitute(item, typeArgs)
  switch (value.k) {
    case "param": {
      const given = typeArgs.get(value.name)
      const isItself = given?.k === "param" && given.name === value.name && given.bound.k === "unknown"
      if (!given || isItself) return value
      if (given.k === "unknown") return inner(value.bound)
      return value.isClass ? classOf(given) : qualified(given, value)
    }
    case "instance":
    case "tuple":
      return value.items.length === 0 ? value : { ...value, items: value.items.map(inner) }
    case "union":
      return unionOf(value.items.map(inner))
    case "function":
      return {
        k: "function",
        items: value.items.map(inner),
        result: () => inner(value.result()),
        receiver: value.receiver && inner(value.receiver),
      }
    case "record":
      return {
        ...value,
        field(name) {
          const field = value.field(name)
          // A declared field's type is read later, and needs the arguments then.
          if (field?.k === "symbols") return { ...field, typeArgs: composed(field.typeArgs, typeArgs) }
          return field && inner(field)
        },
      }
    default:
      return value
  }
}

/** The type arguments that do what `first` and then `second` do. */
function composed(first: TypeArgs | undefined, second: TypeArgs): TypeArgs {
  if (!first) return second
  const typeArgs = new Map(second)
  for (const [name, value] of first) typeArgs.set(name, substitute(value, second))
  return typeArgs
}
