import { isCallableKind, isTypeKind } from "../languages/facts"
import type { Role, Sym, TypeArgs, Value } from "../languages/rules"

export const UNKNOWN_VALUE: Value = { k: "unknown" }
export const external = (name = ""): Value => ({ k: "external", name })

export function unionOf(options: Value[]): Value {
  const flat = options.flatMap((option) => (option.k === "union" ? option.items : [option]))
  const items = flat.filter((option, at) => flat.findIndex((other) => isSame(option, other)) === at)
  return items.length === 1 ? items[0]! : { k: "union", items }
}

function isSame(one: Value, other: Value): boolean {
  if (one.k === "instance" && other.k === "instance") return one.type === other.type && one.items.length === 0
  if (one.k === "external" && other.k === "external") return one.name === other.name
  return one === other
}

/** The declarations among `symbols` that a name can mean in this role, if any. */
export function symbolsFor(symbols: Sym[], role: Role): Value | undefined {
  if (symbols.length === 0) return undefined
  const fitting = symbols.length === 1 ? symbols : symbols.filter(({ decl }) => suits(decl.kind, role))
  return { k: "symbols", symbols: fitting.length > 0 ? fitting : symbols }
}

function suits(kind: string, role: Role): boolean {
  if (role === "type") return isTypeKind(kind) || kind === "module"
  if (role === "call") return isCallableKind(kind)
  return !isCallableKind(kind) && kind !== "interface" && kind !== "type"
}

export function typeArgsOf({ type, items }: Value & { k: "instance" }): Map<string, Value> {
  return new Map(type.decl.typeParams?.map((name, at) => [name, items[at] ?? UNKNOWN_VALUE]))
}

export function substitute(value: Value, typeArgs: TypeArgs | undefined): Value {
  if (!typeArgs?.size) return value
  const inner = (item: Value): Value => substitute(item, typeArgs)
  switch (value.k) {
    case "param": {
      const given = typeArgs.get(value.name)
      return given?.k === "unknown" ? value.bound : (given ?? value)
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
