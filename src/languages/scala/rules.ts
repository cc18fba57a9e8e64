import type { Role, Send } from "../../ir/expr"
import { Flag, has, isCallableKind, isTypeKind } from "../../ir/facts"
import { firstOf, preferring } from "../../platform/lists"
import { extensionsOf } from "../../resolve/extensions"
import { takesCount } from "../../resolve/overloads"
import type { Resolver, Rules, Site } from "../../resolve/rules"
import {
  external,
  filterSymbols,
  type Instance,
  type Sym,
  type Symbols,
  symbolIn,
  symbolsOf,
  typeArgsOf,
  UNKNOWN_VALUE,
  type Value,
} from "../../resolve/values"
import { packageSpace } from "../java/rules"
import { SCALA_PRELUDE } from "./prelude"

/** The space of the members of every implicit class. */
export const IMPLICIT_MEMBERS = "scala implicit members"
/** Starts a specifier that is a package of the project, or else unknown. */
export const PACKAGE_ONLY = "package "

const ANY_MEMBERS = new Set(["toString", "equals", "hashCode", "getClass", "asInstanceOf", "isInstanceOf", "eq", "ne"])

export const scalaRules: Rules = {
  prelude: SCALA_PRELUDE,
  resolveModule,
  choose,
  dispatch(sent, site) {
    const found =
      sent.via === "explicit" ? onReceiver(sent, site) : site.resolver.find(site.from, sent.plain, site.role)
    if (found?.k !== "symbols") return found
    return site.role === "call" ? applied(found, sent.labels.length, site.resolver) : evaluated(found, site.resolver)
  },
  generatedMember,
  findMember: (of, name) => (ANY_MEMBERS.has(name) && of.k === "instance" ? external(name) : undefined),
}

/** A class and its companion share a name: as a type it is the class, and as a value the object. */
function choose(symbols: Sym[], role: Role): Sym[] {
  const named = symbols.filter(({ decl }) => decl.kind !== "constructor")
  if (role === "type") return preferring(named, ({ decl }) => isTypeKind(decl.kind))
  // An enum's cases are found in the enum, so it stays behind its companion.
  return named.toSorted((one, other) => Number(isTypeKind(one.decl.kind)) - Number(isTypeKind(other.decl.kind)))
}

function resolveModule(specifier: string, site: Site): Value | undefined {
  const { from, resolver } = site
  const path = specifier.replace(PACKAGE_ONLY, "").replace(/^_root_\./, "")
  // A path may start in any package that the file's clauses open.
  const spaces = [packageSpace(path), ...from.surface.spaces.map((space) => `${space}.${path}`)]
  const name = spaces.find(resolver.hasSpace)
  if (name) return { k: "space", name }
  if (specifier.startsWith(PACKAGE_ONLY)) return UNKNOWN_VALUE
  const dot = path.lastIndexOf(".")
  const outer = dot < 0 ? undefined : resolveModule(path.slice(0, dot), site)
  const inner = outer && resolver.member(resolver.valueOf(outer), path.slice(dot + 1), "value")
  if (dot < 0) return resolver.inSight(path, { ...site, role: "value" })
  return inner?.k === "symbols" ? inner : undefined
}

function onReceiver({ name, receivers: [written], plain }: Send, { from, resolver, role }: Site): Value | undefined {
  const receiver = resolver.evaluate(from, written)
  const own = resolver.member(receiver, name, role)
  if (own && own.k !== "external") return own
  const inSight = filterSymbols(resolver.find(from, plain, "call"), ({ decl }) => decl.owner !== undefined)
  const inCompanions = resolver
    .lineage(receiver)
    .flatMap((type) =>
      type.k === "instance" ? resolver.declaredIn(type.type.file, type.type.decl.parent, type.type.decl.name) : [],
    )
    .flatMap(({ file, index }) => resolver.declaredIn(file, index, name).filter(({ decl }) => decl.owner))
  const methods = [...new Set([...(inSight?.symbols ?? []), ...inCompanions])]
  const isImported = (member: Sym): boolean => {
    const wrapper = resolver.parentOf(member)
    const scope = plain.k === "name" ? plain.scope : -1
    return symbolIn(wrapper && resolver.inSight(wrapper.decl.name, { from, resolver, scope, role: "type" })) === wrapper
  }
  const wrapped = resolver.inSpace(IMPLICIT_MEMBERS, name).filter(isImported)
  return extensionsOf(receiver, [...methods, ...wrapped], (one) => extendedBy(one, resolver), resolver) ?? own
}

/** An `extension`'s parameter, or that of the implicit class around a member. */
function extendedBy(extension: Sym, resolver: Resolver): Value {
  const wrapper = extension.decl.owner ? undefined : resolver.parentOf(extension)
  const primary = wrapper && resolver.membersOf(wrapper).find(({ decl }) => decl.kind === "constructor")
  return resolver.evaluate(extension.file, extension.decl.owner ?? primary?.decl.params?.[0])
}

/** Calling an object runs its `apply`. Without one that fits, it constructs the companion class. */
function applied(found: Symbols, count: number, resolver: Resolver): Value {
  const object = filterSymbols(found, ({ decl }) => decl.kind === "module")
  if (!object) return found
  const type = filterSymbols(found, ({ decl }) => isTypeKind(decl.kind))
  const apply = resolver.member(object, "apply", "call")
  return filterSymbols(apply, (symbol) => takesCount(symbol, count)) ?? type ?? apply ?? UNKNOWN_VALUE
}

/** A method that needs no arguments has run once it is named. */
function evaluated(found: Symbols, resolver: Resolver): Value {
  const run = filterSymbols(found, ({ decl }) => isCallableKind(decl.kind) && !decl.required)
  return run ? { ...run, generated: resolver.resultOfCalling(run, []) } : found
}

/** What a class has through `export`, and a case class's `copy` and the parts that a pattern takes out of it. */
function generatedMember(of: Instance, name: string, { resolver, role }: Site): Value | undefined {
  const { file, index } = of.type
  if (name === "copy" || /^\d+$/.test(name)) {
    const fields = resolver.membersOf(of.type).filter(({ decl }) => has(decl, Flag.parameter))
    if (name !== "copy") return symbolsOf(fields.slice(Number(name), Number(name) + 1), of, typeArgsOf(of))
    if (fields.length > 0) return { k: "function", items: [], result: () => of }
  }
  const [exported] = resolver.boundIn(file, index, name)
  if (exported) return resolver.guarded(exported, () => resolver.find(file, exported.value, role))
  return firstOf(resolver.boundIn(file, index, "*"), (wildcard) => {
    const found = resolver.guarded(wildcard, () => resolver.member(resolver.evaluate(file, wildcard.value), name, role))
    return found?.k === "symbols" ? found : undefined
  })
}
