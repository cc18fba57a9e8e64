import { builtin, type Expr } from "../../ir/expr"
import { Flag, isCallableKind, isTypeKind } from "../../ir/facts"
import {
  Fit,
  type Resolver,
  type Role,
  type Rules,
  type SourceFile,
  type Sym,
  type Symbols,
  type Value,
} from "../legacy-rules"
import { type Fits, fitting, fittingMember, lineage, trailingParameter, typeName, withSelf } from "../receivers"
import { resolveImport } from "./packages"
import { PRELUDE } from "./prelude"

/**
 * The items of a lookup by name are its form, the name as the scopes around see it, and its receivers, nearest
 * first. The form holds two tuples, as long as the call's arguments and its type arguments.
 */
export const Form = { implicit: "#implicit", explicit: "#explicit" } as const
/** Lookups that take a lambda's expected type apart. */
export const Lambda = {
  trailing: "#trailing",
  receiver: "#receiver",
  parameters: "#parameters",
  this: "#this",
} as const

const ANY = builtin("Any")
const UNKNOWN_VALUE: Value = { k: "unknown" }

export const kotlinRules: Rules = {
  prelude: PRELUDE,
  implicitReceiver: true,
  overloads: true,
  functionalInterfaces: true,
  suits: ({ kind }, role) => kind !== "constructor" && (role !== "type" || isTypeKind(kind)),
  fit(param, argument) {
    const wanted = lambdaPart(Lambda.parameters, param)
    if (wanted?.k !== "function" || argument.k !== "function") return undefined
    // A lambda that names no parameter may still have `it`.
    const [count, named] = [wanted.items.length, argument.items.length]
    return count === named || (count === 1 && named === 0) ? Fit.exact : Fit.never
  },
  callMember: "invoke",
  resolveModule: resolveImport,
  lookUp(lookup, role, file, resolver) {
    if (lookup.name === Lambda.trailing) return trailingParameter(lookup.items, file, resolver)
    if (lookup.name === Lambda.this) return nearestReceiver(lookup.items, file, resolver)
    if (lookup.name.startsWith("#")) return lambdaPart(lookup.name, resolver.evaluate(file, lookup.items[0]!))
    return new NameSearch(lookup, role, file, resolver).run()
  },
}

/** Passes over the lambdas that are not known to have a receiver. */
function nearestReceiver(receivers: Expr[], file: SourceFile, resolver: Resolver): Value | undefined {
  const nearest = receivers.find((receiver) => {
    if (receiver.k !== "lookup" || receiver.name !== Lambda.receiver) return true
    const type = resolver.evaluate(file, receiver.items[0]!)
    return lambdaPart(Lambda.receiver, type) !== undefined
  })
  return nearest && resolver.evaluate(file, nearest)
}

function lambdaPart(part: string, type: Value): Value | undefined {
  if (type.k !== "function") return undefined
  const receiver = type.items[0]?.k === "tuple" ? type.items[0].items[0] : undefined
  return part === Lambda.receiver ? receiver : { ...type, items: type.items.slice(receiver ? 1 : 0) }
}

/** For each receiver in turn: its members, then the extensions in sight. After them, the name on its own. */
class NameSearch {
  private readonly name: string
  private readonly form: Expr & { k: "builtin" }
  private readonly plain: Expr
  private readonly receivers: Expr[]

  constructor(
    { name, items: [form, plain, ...receivers] }: Expr & { k: "lookup" },
    private readonly role: Role,
    private readonly file: SourceFile,
    private readonly resolver: Resolver,
  ) {
    this.name = name
    this.form = form as Expr & { k: "builtin" }
    this.plain = plain!
    this.receivers = receivers
  }

  run(): Value | undefined {
    const { file, resolver, role } = this
    for (const expr of this.receivers) {
      const receiver = resolver.evaluate(file, expr)
      const found = this.on(receiver)
      if (found) return found
      if (this.form.name === Form.explicit) return this.universal(receiver) ?? this.absent(receiver)
    }
    const alone = resolver.find(file, this.plain, role)
    const fits: Fits = (symbol) => !symbol.decl.owner && this.fits(symbol)
    const found = fitting(alone, fits) ?? fitting(this.atTopLevel(), fits)
    if (found) return found
    const [nearest] = this.receivers
    const universal = nearest && this.universal(resolver.evaluate(file, nearest))
    return universal ?? (alone.k === "symbols" ? UNKNOWN_VALUE : alone)
  }

  private readonly fits: Fits = ({ file, decl: { kind, params, required, flags, typeParams, owner } }) => {
    if (flags & Flag.private && file !== this.file) return false
    if (!isCallableKind(kind)) return true
    const [count = 0, typeCount = 0] = this.form.items.map((list) => (list.k === "tuple" ? list.items.length : 0))
    if (this.role !== "call") return false
    // The prelude lists only the parameters through which types flow.
    if (!params || file.surface.language === "") return true
    if (typeCount > 0 && !owner && typeParams?.length !== typeCount) return false
    return count >= (required ?? params.length) && (count <= params.length || Boolean(flags & Flag.variadic))
  }

  private on(receiver: Value): Value | undefined {
    if (receiver.k === "unknown") return undefined
    const { name, role, resolver } = this
    return fittingMember(receiver, name, role, this.fits, resolver) ?? this.getter(receiver) ?? this.extension(receiver)
  }

  /** A Java getter, read as a property. */
  private getter(receiver: Value): Value | undefined {
    if (this.role !== "value") return undefined
    const found = this.resolver.member(receiver, `get${this.name[0]?.toUpperCase()}${this.name.slice(1)}`, "call")
    const getter = fitting(found, ({ file, decl }) => file.surface.language === "java" && !decl.params?.length)
      ?.symbols[0]
    return getter?.decl.type && this.resolver.evaluate(getter.file, getter.decl.type)
  }

  private atTopLevel(): Value {
    return this.resolver.find(this.file, { k: "name", name: this.name, scope: -1 }, this.role)
  }

  /** The extensions of the nearest type in the receiver's lineage that has any. */
  private extension(receiver: Value): Symbols | undefined {
    const { resolver } = this
    const fits: Fits = (symbol) => symbol.decl.owner !== undefined && this.fits(symbol)
    const visible = fitting(resolver.find(this.file, this.plain, this.role), fits) ?? fitting(this.atTopLevel(), fits)
    if (!visible) return undefined
    const extended = ({ file, decl }: Sym): Value => resolver.evaluate(file, decl.owner!)
    for (const type of [...lineage(receiver, resolver), resolver.evaluate(this.file, ANY)]) {
      const found = fitting(visible, (symbol) => isSameType(extended(symbol), type))
      if (found) return { ...found, typeArgs: typeArgsFrom(extended(found.symbols[0]!), type, receiver) }
    }
    return undefined
  }

  /** The scope functions, and what else every value has. */
  private universal(receiver: Value): Value | undefined {
    const found = this.resolver.member(this.resolver.evaluate(this.file, ANY), this.name, this.role)
    return found?.k === "symbols" ? withSelf(found, receiver) : undefined
  }

  private absent(receiver: Value): Value | undefined {
    // An extension in sight may be meant, for a library's type whose supertypes are not known.
    if (fitting(this.atTopLevel(), ({ decl }) => decl.owner !== undefined)) return UNKNOWN_VALUE
    if (/^\d/.test(this.name)) return UNKNOWN_VALUE // a part of a destructured value
    const found = this.resolver.member(receiver, this.name, this.role)
    return found?.k === "symbols" ? undefined : found
  }
}

function isSameType(extended: Value, type: Value): boolean {
  if (extended.k === "param")
    return extended.bound.k === "unknown" ? typeName(type) === "Any" : isSameType(extended.bound, type)
  if (extended.k === "instance") return type.k === "instance" && type.type === extended.type
  return extended.k === "external" && type.k === "external" && typeName(extended) === typeName(type)
}

function typeArgsFrom(extended: Value, type: Value, receiver: Value): Map<string, Value> {
  const typeArgs = new Map<string, Value>()
  if (extended.k === "param") typeArgs.set(extended.name, receiver)
  if (extended.k !== "instance" || type.k !== "instance") return typeArgs
  for (const [position, item] of extended.items.entries())
    if (item.k === "param") typeArgs.set(item.name, type.items[position] ?? UNKNOWN_VALUE)
  return typeArgs
}
