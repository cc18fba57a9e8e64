import { builtin, type Expr, type Send } from "../../ir/expr"
import { Flag, has, isCallableKind, isTypeKind } from "../../ir/facts"
import { firstOf } from "../../platform/lists"
import { type Fits, fittingMember, isSameType, typeArgsFrom } from "../../resolve/extensions"
import { Fit, type Rules, type Site } from "../../resolve/rules"
import {
  filterSymbols,
  type Sym,
  type Symbols,
  typeName,
  UNKNOWN_VALUE,
  type Value,
  withSelf,
} from "../../resolve/values"
import { resolveImport } from "./packages"
import { PRELUDE } from "./prelude"

const ANY = builtin("Any")

export const kotlinRules: Rules = {
  prelude: PRELUDE,
  choose: (symbols, role) =>
    symbols.filter(({ decl: { kind } }) => kind !== "constructor" && (role !== "type" || isTypeKind(kind))),
  fit(param, argument) {
    if (param.k !== "function" || argument.k !== "function") return undefined
    // A lambda that names no parameter may still have `it`.
    const usesIt = param.items.length === 1 && argument.items.length === 0
    return usesIt || param.items.length === argument.items.length ? Fit.exact : Fit.never
  },
  resolveModule: resolveImport,
  dispatch: (sent, site) => new NameSearch(sent, site).run(),
}

/** For each receiver in turn: its members, then the extensions in sight. After them, the name on its own. */
class NameSearch {
  constructor(
    private readonly sent: Send,
    private readonly site: Site,
  ) {}

  run(): Value | undefined {
    const { sent, site } = this
    const { from, resolver, role } = site
    const receivers = sent.receivers.map((expr) => resolver.evaluate(from, expr))
    const [nearest] = receivers
    const onReceiver = firstOf(receivers, (receiver) => this.on(receiver))
    if (onReceiver) return onReceiver
    if (nearest && sent.via === "explicit") return this.universal(nearest) ?? this.absent(nearest)
    const alone = resolver.find(from, sent.plain, role)
    const found = this.inSight((symbol) => !symbol.decl.owner && this.fits(symbol))
    return found ?? (nearest && this.universal(nearest)) ?? (alone.k === "symbols" ? UNKNOWN_VALUE : alone)
  }

  private readonly fits: Fits = ({ file, decl }) => {
    const { labels, typeArgCount } = this.sent
    const { kind, params, required, typeParams, owner } = decl
    if (has(decl, Flag.private) && file !== this.site.from) return false
    if (!isCallableKind(kind)) return true
    if (this.site.role !== "call") return false
    // The prelude lists only the parameters through which types flow.
    if (!params || file.surface.language === "") return true
    if (typeArgCount > 0 && !owner && typeParams?.length !== typeArgCount) return false
    return labels.length >= (required ?? params.length) && (labels.length <= params.length || has(decl, Flag.variadic))
  }

  private on(receiver: Value): Value | undefined {
    if (receiver.k === "unknown") return undefined
    const { role, resolver } = this.site
    return (
      fittingMember(receiver, this.sent.name, role, this.fits, resolver) ??
      this.getter(receiver) ??
      this.extension(receiver)
    )
  }

  /** A Java getter, read as a property. */
  private getter(receiver: Value): Value | undefined {
    const { role, resolver } = this.site
    if (role !== "value") return undefined
    const found = resolver.member(
      receiver,
      `get${this.sent.name.replace(/^./, (first) => first.toUpperCase())}`,
      "call",
    )
    const getter = filterSymbols(found, ({ file, decl }) => file.surface.language === "java" && !decl.params?.length)
    return getter && resolver.resultOfCalling(getter, [])
  }

  /** Those that pass the test among the nearest declarations of the name, or else among the top-level ones. */
  private inSight(test: Fits): Symbols | undefined {
    const { from, resolver, role } = this.site
    const topLevel: Expr = { k: "name", name: this.sent.name, scope: -1 }
    return firstOf([this.sent.plain, topLevel], (expr) => filterSymbols(resolver.find(from, expr, role), test))
  }

  /** The extensions of the nearest type in the receiver's lineage that has any. */
  private extension(receiver: Value): Symbols | undefined {
    const { from, resolver } = this.site
    const visible = this.inSight((symbol) => symbol.decl.owner !== undefined && this.fits(symbol))
    if (!visible) return undefined
    const extended = ({ file, decl }: Sym): Value => resolver.evaluate(file, decl.owner)
    return firstOf([...resolver.lineage(receiver), resolver.evaluate(from, ANY)], (type) => {
      const found = filterSymbols(visible, (symbol) => isExtended(extended(symbol), type))
      return found && { ...found, typeArgs: typeArgsFrom(extended(found.symbols[0]), type, receiver) }
    })
  }

  /** The scope functions, and what else every value has. */
  private universal(receiver: Value): Value | undefined {
    const { from, resolver, role } = this.site
    const found = resolver.member(resolver.evaluate(from, ANY), this.sent.name, role)
    return found?.k === "symbols" ? withSelf(found, receiver) : undefined
  }

  private absent(receiver: Value): Value | undefined {
    const { name } = this.sent
    // An extension in sight may be meant, for a library's type whose supertypes are not known.
    if (this.inSight(({ decl }) => decl.owner !== undefined)) return UNKNOWN_VALUE
    if (/^\d/.test(name)) return UNKNOWN_VALUE // a part of a destructured value
    const found = this.site.resolver.member(receiver, name, this.site.role)
    return found?.k === "symbols" ? undefined : found
  }
}

function isExtended(extended: Value, type: Value): boolean {
  return extended.k === "param" && extended.bound.k === "unknown"
    ? typeName(type) === "Any"
    : isSameType(extended, type)
}
