import { builtin, type Expr, type Mixing, type Send, type Via } from "../../ir/expr"
import { enclosing, Flag } from "../../ir/facts"
import { firstOf } from "../../platform/lists"
import { baseName } from "../../platform/paths"
import type { Resolver, Site } from "../../resolve/rules"
import {
  anyOf,
  classOf,
  external,
  optionsOf,
  type SourceFile,
  type Sym,
  symbolIn,
  symbolsOf,
  UNKNOWN_VALUE,
  type Value,
  withSelf,
} from "../../resolve/values"
import { CORE_CLASSES, CORE_METHODS } from "./prelude"

/** The space of `Object`: top-level constants and methods. */
export const TOP = "ruby:"
export const spaceIn = (space: string, name: string): string => (space === TOP ? TOP + name : `${space}::${name}`)

/** Where a mixin keeps the singleton methods that it brings along. */
export const classMethodsOf = (mixin: string): string => spaceIn(mixin, "ClassMethods")

const OBJECT = builtin("Object")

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

const isNamespace = ({ decl }: Sym): boolean => decl.opens !== undefined

export function dispatch({ name, via, receivers: [receiver] }: Send, site: Site): Value {
  return anyOf(optionsOf(site.resolver.evaluate(site.from, receiver)).map((each) => findMethod(each, name, via, site)))
}

export function findMethod(receiver: Value, name: string, via: Via, site: Site): Value {
  const { from, resolver } = site
  if (receiver.k === "external") return external(name, receiver.from)
  const type = receiver.k === "instance" ? receiver.type : symbolIn(receiver)
  const singleton = receiver.k === "symbols"
  const { ancestors, library }: Ancestry = type ? lookupOrder(type, singleton, resolver) : { ancestors: [] }
  const own = via === "super" ? ancestors.findIndex(({ space }) => space === type?.decl.opens) : -1
  const found = declaredBy(ancestors.slice(own + 1), name, receiver, resolver)
  if (found) return found
  if (type && singleton && name === "new") {
    const made = resolver.instanceOf(receiver)
    return declaredBy(lookupOrder(type, false, resolver).ancestors, "initialize", made, resolver) ?? receiver
  }
  const topLevel =
    via === "implicit" ? symbolsOf(nearest(resolver.inSpace(TOP, name).filter(isMethod), from)) : undefined
  if (topLevel) return topLevel
  if (!type) return via === "implicit" && CORE_METHODS.has(name) ? external(name) : UNKNOWN_VALUE
  if (name === "class") return { k: "function", items: [], result: () => classOfInstance(receiver) }
  const finder = singleton && library?.k === "external" ? finderOf(receiver, name, site) : undefined
  if (finder) return finder
  const core = receiver.k === "instance" && !isNamespace(type) ? receiver : library
  return coreMethod(receiver, core, name, site) ?? (via === "super" ? external(name) : UNKNOWN_VALUE)
}

function finderOf(model: Value, name: string, { from, resolver }: Site): Value | undefined {
  const type = symbolIn(resolver.inPrelude(from, "#Model"))
  const relation: Value | undefined = type && { k: "instance", type, items: [resolver.instanceOf(model), model] }
  const found = relation && resolver.member(relation, name.replace(/^find_by_\w+/, "find_by"), "call")
  return found?.k === "symbols" ? found : undefined
}

const isMethod = ({ decl }: Sym): boolean => decl.kind === "function"

/** That of a module's instance is whichever class includes it. */
function classOfInstance(receiver: Value): Value {
  return receiver.k === "instance" && receiver.type.decl.kind === "class" ? classOf(receiver) : UNKNOWN_VALUE
}

function coreMethod(
  receiver: Value,
  library: Value | undefined,
  name: string,
  { from, resolver }: Site,
): Value | undefined {
  const inherited = library?.k === "instance" ? resolver.member(library, name, "call") : undefined
  if (inherited?.k === "symbols") return inherited
  const common = resolver.member(resolver.evaluate(from, OBJECT), name, "call")
  if (common?.k === "symbols") return withSelf(common, receiver)
  return library || CORE_METHODS.has(name) ? external(name) : undefined
}

function declaredBy(ancestors: Ancestor[], name: string, receiver: Value, resolver: Resolver): Value | undefined {
  for (const { space, singleton } of ancestors) {
    const symbols = resolver
      .inSpace(space, name)
      .filter((symbol) => Boolean(symbol.decl.flags & Flag.static) === singleton && !isNamespace(symbol))
    if (symbols.length > 0) return symbolsOf(symbols, receiver, new Map([["Self", receiver]]))
  }
  return undefined
}

const lookupOrders = new WeakMap<Resolver, Map<string, Ancestry>>()

/** An application's files ask for the same few ancestries, so each is worked out once for all of them. */
export function lookupOrder(type: Sym, singleton: boolean, resolver: Resolver): Ancestry {
  const { opens, space } = type.decl
  const key = `ancestry ${singleton} ${opens}`
  const known = lookupOrders.getOrInsertComputed(resolver, () => new Map())
  const remembered = known.get(key)
  if (remembered) return remembered
  // A constant may be sought while the ancestors are still being named, and what is found then is not kept.
  const shared = opens !== undefined && space !== undefined ? sharedResolver(resolver) : undefined
  if (!shared) return ancestryOf(type, singleton, resolver)
  return known.getOrInsert(
    key,
    resolver.workspace.memo(key, () => ancestryOf(type, singleton, shared)),
  )
}

/** One that records all that it asks of any file, since it stands in the prelude. */
export function sharedResolver(resolver: Resolver): Resolver | undefined {
  const prelude = resolver.inPrelude(resolver.file, "Object")?.symbols[0].file
  return prelude && resolver.detached(prelude)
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
  const follow = (link: Mixing | "superclass", asSingleton: boolean): void => {
    for (const base of basesOf(parts, link, resolver).reverse()) {
      const next = symbolIn(base)
      const above = next ? ancestryOf(next, asSingleton, resolver, seen) : { ancestors: [], library: base }
      ancestry.ancestors.push(...above.ancestors)
      ancestry.library ??= above.library?.k === "unknown" ? undefined : above.library
    }
  }
  if (!singleton) follow("prepend", false)
  ancestry.ancestors.push({ space, singleton })
  follow(singleton ? "extend" : "include", false)
  // The convention by which a mixin brings singleton methods along.
  for (const base of singleton ? basesOf(parts, "include", resolver) : []) {
    const mixin = symbolIn(base)?.decl.opens
    if (mixin) ancestry.ancestors.push({ space: classMethodsOf(mixin), singleton: false })
  }
  follow("superclass", singleton)
  return ancestry
}

function basesOf(parts: Sym[], link: Mixing | "superclass", resolver: Resolver): Value[] {
  return parts.flatMap(({ file, decl }) =>
    (decl.bases ?? []).flatMap((base) => {
      const isLinked = base.k === "mixin" ? base.how === link : link === "superclass"
      return isLinked && "of" in base ? resolver.evaluate(file, base.of) : []
    }),
  )
}

/** The enclosing classes and modules, then the ancestors of the innermost, then the top level. */
export function findConstant(name: string, { from, scope, resolver }: Site): Value | undefined {
  const nesting = [...enclosing(from.surface.decls, scope)]
    .map(([index]) => resolver.symbolAt(from, index))
    .filter(isNamespace)
  const inSpace = (space: string): Value | undefined => {
    const symbols = resolver
      .inSpace(space, name)
      .filter((symbol) => isNamespace(symbol) || symbol.decl.kind === "constant")
    return symbolsOf(homeFirst(name, symbols.some(isNamespace) ? symbols : nearest(symbols, from)))
  }
  const [innermost] = nesting
  return (
    firstOf(nesting, ({ decl }) => inSpace(decl.opens ?? TOP)) ??
    // The `Shop` of `include Shop::Tax` cannot wait for the ancestors that it is to name.
    (innermost?.decl.bases?.some((base) => rootOf(base) === name) ? inSpace(TOP) : undefined) ??
    (innermost && firstOf(lookupOrder(innermost, false, resolver).ancestors, ({ space }) => inSpace(space))) ??
    (CORE_CLASSES.has(name) ? undefined : inSpace(TOP))
  )
}

/** The first name of a mixin's path, if that has several. */
function rootOf(base: Expr): string | undefined {
  const holderOf = (path: Expr): Expr | undefined => {
    const written = path.k === "ifDeclared" ? path.test : path
    return written.k === "member" ? (holderOf(written.of) ?? written.of) : undefined
  }
  const root = base.k === "mixin" ? holderOf(base.of) : undefined
  return root?.k === "name" ? root.name : undefined
}

/** `::Admin::Users`, also where no file declares `Admin`, since an autoloader makes it from a folder's name. */
export function constantAt(path: string, resolver: Resolver): Value {
  const names = path.split("::").slice(1)
  const name = names.pop() ?? ""
  return symbolsOf(homeFirst(name, resolver.inSpace(names.reduce(spaceIn, TOP), name))) ?? UNKNOWN_VALUE
}

/** Scripts that never run together reuse names, so a file's own declaration wins. */
function nearest(symbols: Sym[], from: SourceFile): Sym[] {
  const own = symbols.filter(({ file }) => file === from)
  return own.length > 0 ? own : symbols.filter(({ decl }) => !(decl.flags & Flag.private))
}

/** Of the places that open a class, the file that is named after it stands for it. */
function homeFirst(name: string, symbols: Sym[]): Sym[] {
  if (symbols.length < 2) return symbols
  const fileName = `${name.toLowerCase()}.rb`
  const home = symbols.find(({ file }) => baseName(file.path).replaceAll("_", "") === fileName)
  return home ? [home, ...symbols.filter((symbol) => symbol !== home)] : symbols
}
