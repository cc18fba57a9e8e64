import { builtin, type Expr, Op } from "../../ir/expr"
import { Flag } from "../../ir/facts"
import { baseName } from "../../platform/paths"
import type { Resolver, Role, SourceFile, Sym, Value } from "../legacy-rules"
import { CORE_CLASSES, CORE_METHODS } from "./prelude"

/** The space of `Object`: top-level constants and methods. */
export const TOP = "ruby:"
export const spaceIn = (space: string, name: string): string => (space === TOP ? TOP + name : `${space}::${name}`)

/** How a class comes by another's methods. `#superclass` also serves for any instance of a constant. */
export type Link = "#prepend" | "#include" | "#extend" | "#superclass"
const IMPLICIT = builtin("#implicit")
const SUPER = builtin("#super")
const OBJECT = builtin("Object")

export const linked = (link: Link, constant: Expr): Expr => ({ k: "lookup", name: link, items: [constant] })
export const methodOf = (receiver: Expr, name: string): Expr => ({ k: "lookup", name, items: [receiver] })
export const ownMethod = (self: Expr, name: string): Expr => ({ k: "lookup", name, items: [self, IMPLICIT] })
export const superMethod = (self: Expr, name: string): Expr => ({ k: "lookup", name, items: [self, SUPER] })

/** A place where methods are sought: the instance methods of a class or module, or its singleton methods. */
interface Ancestor {
  space: string
  singleton: boolean
}

/** In the order of Ruby's method lookup. `library` is the first ancestor that the project does not declare. */
interface Ancestry {
  ancestors: Ancestor[]
  library?: Value
}

const UNKNOWN_VALUE: Value = { k: "unknown" }
const isNamespace = ({ decl }: Sym): boolean => decl.opens !== undefined
const named = (symbols: Sym[]): Value | undefined => (symbols.length > 0 ? { k: "symbols", symbols } : undefined)

export function lookUp(
  { name, items: [subject, form] }: Expr & { k: "lookup" },
  _role: Role,
  file: SourceFile,
  resolver: Resolver,
): Value | undefined {
  const value = resolver.evaluate(file, subject!)
  if (name.startsWith("#")) {
    const type = value.k === "symbols" && name !== "#extend" ? value.symbols.find(isNamespace) : undefined
    return type ? { k: "instance", type, items: [] } : name === "#extend" ? value : resolver.instanceOf(value, [])
  }
  const how = form?.k === "builtin" ? form.name : undefined
  const find = (receiver: Value): Value => findMethod(receiver, name, how, file, resolver)
  return value.k === "union" ? { k: "union", items: value.items.map(find) } : find(value)
}

function findMethod(
  receiver: Value,
  name: string,
  how: string | undefined,
  file: SourceFile,
  resolver: Resolver,
): Value {
  if (receiver.k === "external") return { k: "external", name }
  const type = receiver.k === "instance" ? receiver.type : receiver.k === "symbols" ? receiver.symbols[0] : undefined
  const singleton = receiver.k === "symbols"
  const { ancestors, library } = type ? ancestryOf(type, singleton, resolver) : { ancestors: [] }
  const own = how === "#super" ? ancestors.findIndex(({ space }) => space === type?.decl.opens) : -1
  const found = declaredBy(ancestors.slice(own + 1), name, receiver, resolver)
  if (found) return found
  if (type && singleton && name === "new") {
    const made = resolver.instanceOf(receiver, [])
    return declaredBy(ancestryOf(type, false, resolver).ancestors, "initialize", made, resolver) ?? receiver
  }
  const topLevel = how === "#implicit" ? named(nearest(resolver.inSpace(TOP, name).filter(isMethod), file)) : undefined
  if (topLevel) return topLevel
  if (!type) return how === "#implicit" && CORE_METHODS.has(name) ? { k: "external", name } : UNKNOWN_VALUE
  if (name === "class") return { k: "function", items: [], result: () => classOf(receiver, resolver) }
  const core = receiver.k === "instance" && !isNamespace(type) ? receiver : library
  return (
    coreMethod(receiver, core, name, file, resolver) ?? (how === "#super" ? { k: "external", name } : UNKNOWN_VALUE)
  )
}

const isMethod = ({ decl }: Sym): boolean => decl.kind === "function"

function classOf(receiver: Value, resolver: Resolver): Value {
  const isInstance = receiver.k === "instance" && receiver.type.decl.kind === "class"
  return (isInstance && resolver.member(receiver, Op.class, "value")) || UNKNOWN_VALUE
}

function coreMethod(
  receiver: Value,
  library: Value | undefined,
  name: string,
  file: SourceFile,
  resolver: Resolver,
): Value | undefined {
  const inherited = library?.k === "instance" ? resolver.member(library, name, "call") : undefined
  if (inherited?.k === "symbols") return inherited
  const common = resolver.member(resolver.evaluate(file, OBJECT), name, "call")
  if (common?.k === "symbols") return { ...common, typeArgs: new Map([["Self", receiver]]) }
  return library || CORE_METHODS.has(name) ? { k: "external", name } : undefined
}

function declaredBy(ancestors: Ancestor[], name: string, receiver: Value, resolver: Resolver): Value | undefined {
  for (const { space, singleton } of ancestors) {
    const symbols = resolver
      .inSpace(space, name)
      .filter((symbol) => Boolean(symbol.decl.flags & Flag.static) === singleton && !isNamespace(symbol))
    if (symbols.length > 0) return { k: "symbols", symbols, receiver, typeArgs: new Map([["Self", receiver]]) }
  }
  return undefined
}

function ancestryOf(type: Sym, singleton: boolean, resolver: Resolver, seen = new Set<string>()): Ancestry {
  const space = type.decl.opens
  if (space === undefined) {
    // A class of the prelude, which the project may have reopened.
    const ancestors = [{ space: spaceIn(TOP, type.decl.name), singleton }]
    return { ancestors, library: { k: "instance", type, items: [] } }
  }
  const ancestry: Ancestry = { ancestors: [] }
  if (seen.has(`${singleton}${space}`)) return ancestry
  seen.add(`${singleton}${space}`)
  const parts = type.decl.space === undefined ? [type] : resolver.inSpace(type.decl.space, type.decl.name)
  const follow = (link: Link, asSingleton: boolean): void => {
    for (const base of basesOf(parts, link, resolver).reverse()) {
      const next = base.k === "symbols" ? base.symbols[0] : undefined
      const above = next ? ancestryOf(next, asSingleton, resolver, seen) : { ancestors: [], library: base }
      ancestry.ancestors.push(...above.ancestors)
      ancestry.library ??= above.library?.k === "unknown" ? undefined : above.library
    }
  }
  if (!singleton) follow("#prepend", false)
  ancestry.ancestors.push({ space, singleton })
  follow(singleton ? "#extend" : "#include", false)
  // The convention by which a mixin brings singleton methods along.
  for (const base of singleton ? basesOf(parts, "#include", resolver) : []) {
    const mixin = base.k === "symbols" ? base.symbols[0]!.decl.opens : undefined
    if (mixin) ancestry.ancestors.push({ space: spaceIn(mixin, "ClassMethods"), singleton: false })
  }
  follow("#superclass", singleton)
  return ancestry
}

function basesOf(parts: Sym[], link: Link, resolver: Resolver): Value[] {
  return parts.flatMap(({ file, decl }) =>
    (decl.bases ?? []).flatMap((base) =>
      base.k === "lookup" && base.name === link ? [resolver.evaluate(file, base.items[0]!)] : [],
    ),
  )
}

/** The enclosing classes and modules, then the ancestors of the innermost, then the top level. */
export function findConstant(name: string, from: SourceFile, scope: number, resolver: Resolver): Value | undefined {
  const { decls } = from.surface
  const nesting: number[] = []
  for (let at = scope; at >= 0; at = decls[at]!.parent) if (decls[at]!.opens !== undefined) nesting.push(at)
  const among = (spaces: string[]): Value | undefined => {
    for (const space of spaces) {
      const symbols = resolver
        .inSpace(space, name)
        .filter((symbol) => isNamespace(symbol) || symbol.decl.kind === "constant")
      if (symbols.length > 0) return named(homeFirst(symbols.some(isNamespace) ? symbols : nearest(symbols, from)))
    }
    return undefined
  }
  const inherited = (): string[] =>
    nesting.length === 0
      ? []
      : ancestryOf(resolver.symbolAt(from, nesting[0]!), false, resolver).ancestors.map(({ space }) => space)
  return (
    among(nesting.map((at) => decls[at]!.opens!)) ??
    among(inherited()) ??
    (CORE_CLASSES.has(name) ? undefined : among([TOP]))
  )
}

/** Scripts that never run together reuse names, so a file's own declaration wins. */
function nearest(symbols: Sym[], from: SourceFile): Sym[] {
  const own = symbols.filter(({ file }) => file === from)
  return own.length > 0 ? own : symbols.filter(({ decl }) => !(decl.flags & Flag.private))
}

/** Of the places that open a class, the file that is named after it stands for it. */
function homeFirst(symbols: Sym[]): Sym[] {
  if (symbols.length < 2) return symbols
  const expected = `${symbols[0]!.decl.name.toLowerCase()}.rb`
  const home = symbols.find(({ file }) => baseName(file.path).replaceAll("_", "") === expected)
  return home ? [home, ...symbols.filter((symbol) => symbol !== home)] : symbols
}
