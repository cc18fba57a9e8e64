import { isCallableKind, isTypeKind } from "../ir/facts"
import { preferring } from "../platform/lists"
import type { Instance, Role, SourceFile, Sym, Symbols, TypeArgs, Value } from "./rules"

export const UNKNOWN_VALUE: Value = { k: "unknown" }
export const external = (name = ""): Value => ({ k: "external", name })

export function unionOf(options: Value[]): Value {
  const flat = options.flatMap((option) => (option.k === "union" ? option.items : [option]))
  const items = flat.filter((option, at) => flat.findIndex((other) => isSame(option, other)) === at)
  return items.length === 1 ? items[0]! : { k: "union", items }
}

function isSame(one: Value, other: Value): boolean {
  if (one === other) return true
  if (one.k === "instance" && other.k === "instance") return one.type === other.type && one.items.length === 0
  if (one.k === "external" && other.k === "external") return one.name === other.name
  return false
}

/** The declarations among `symbols` that a name in the file `from` can mean in this role, if any. */
export function symbolsFor(symbols: Sym[], role: Role, from: SourceFile): Symbols | undefined {
  if (symbols.length === 0) return undefined
  const { rules } = symbols[0]!.file
  const possible = rules.suits ? symbols.filter(({ decl }) => rules.suits!(decl, role)) : symbols
  if (possible.length === 0) return undefined
  const fitting = preferring(possible, ({ decl }) => suits(decl.kind, role))
  return { k: "symbols", symbols: fitting.length > 1 && rules.narrow ? rules.narrow(fitting, from) : fitting }
}

function suits(kind: string, role: Role): boolean {
  if (role === "type") return isTypeKind(kind) || kind === "module"
  if (role === "call") return isCallableKind(kind)
  return !isCallableKind(kind) && kind !== "interface" && kind !== "type"
}

export function typeArgsOf({ type, items }: Instance): Map<string, Value> {
  return new Map(type.decl.typeParams?.map((name, at) => [name, items[at] ?? UNKNOWN_VALUE]))
}

export function classOf(value: Value): Value {
  if (value.k === "instance") return { k: "symbols", symbols: [value.type], given: value.items }
  if (value.k === "param") return { ...value, bound: classOf(value.bound), isClass: true }
  if (value.k === "union") return unionOf(value.items.map(classOf))
  return value.k === "external" ? value : UNKNOWN_VALUE
}

export function substitute(value: Value, typeArgs: TypeArgs | undefined): Value {
  if (!typeArgs?.size) return value
  const inner = (item: Value): Value => substitute(item, typeArgs)
  switch (value.k) {
    case "param": {
      const given = typeArgs.get(value.name)
      if (!given) return value
      if (given.k === "unknown") return inner(value.bound)
      return value.isClass ? classOf(given) : given
    }
    case "instance":
    case "tuple":
      return value.items.length === 0 ? value : { ...value, items: value.items.map(inner) }
    case "union":
      return unionOf(value.items.map(inner))
    case "function":
      return { k: "function", items: value.items.map(inner), result: () => inner(value.result()) }
    case "record":
      return { k: "record", field: (name) => mapDefined(value.field(name), inner) }
    default:
      return value
  }
}

export function mapDefined<T, U>(value: T | undefined, convert: (value: T) => U): U | undefined {
  return value === undefined ? undefined : convert(value)
}
