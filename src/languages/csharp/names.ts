import type { Role } from "../../ir/expr"
import { type Decl, enclosing, Flag, isCallableKind, isTypeKind, qualify } from "../../ir/facts"
import { firstOf, preferring } from "../../platform/lists"
import type { Resolver, Site } from "../../resolve/rules"
import {
  external,
  type SourceFile,
  type Sym,
  symbolIn,
  symbolsOf,
  UNKNOWN_VALUE,
  type Value,
} from "../../resolve/values"
import { compiledWith, homeOf, impliedUsings, type ProjectUsing, razorImportsOf, sees } from "./projects"
import { blocksOf, GLOBAL_USINGS, typesIn } from "./spaces"

const NAMESPACE = "cs namespace:"
export const GLOBAL_NAMESPACE: Value = { k: "space", name: NAMESPACE }

/** The path of the namespace that a value is, if it is one. */
export function namespaceOf(value: Value): string | undefined {
  return value.k === "space" && value.name.startsWith(NAMESPACE) ? value.name.slice(NAMESPACE.length) : undefined
}

export const isBlock = ({ kind, name }: Decl): boolean => kind === "module" && name !== GLOBAL_USINGS
export const pathOfBlock = ({ space }: Decl): string => space?.slice(blocksOf("").length) ?? ""

/** Enclosing types, then each enclosing namespace followed by its using directives. */
export function findName(name: string, site: Site): Value | undefined {
  const { from, resolver, scope, role } = site
  const inBlock = (path: string, usings: () => Directives): Value | undefined =>
    inNamespace(path, name, from, resolver) ?? throughUsings(usings(), name, site)
  for (const [index, decl] of enclosing(from.surface.decls, scope)) {
    const holder = resolver.symbolAt(from, index)
    if (decl.name === GLOBAL_USINGS) return inNamespace("", name, from, resolver)
    const found = isBlock(decl)
      ? inBlock(pathOfBlock(decl), () => directivesOf([holder], resolver))
      : inType(holder, name, role, resolver)
    if (found) return found
  }
  return inBlock("", () => outermostDirectives(from, resolver))
}

/** Scopes with using directives, and what those bring in whole. */
interface Directives {
  scopes: Usings[]
  used(): Value[]
}

function directivesOf(scopes: Usings[], resolver: Resolver): Directives {
  let used: Value[] | undefined
  return { scopes, used: () => (used ??= usedIn(scopes, resolver)) }
}

/** Kept while one file is resolved, since most of its names come to them. */
const outermost = new WeakMap<Resolver, Map<SourceFile, Directives>>()

function outermostDirectives(from: SourceFile, resolver: Resolver): Directives {
  const byFile = outermost.getOrInsertComputed(resolver, () => new Map())
  return byFile.getOrInsertComputed(from, () => directivesOf(outermostUsings(from, resolver), resolver))
}

/** A type or namespace inside a namespace. */
export function inNamespace(path: string, name: string, from: SourceFile, resolver: Resolver): Value | undefined {
  return typeIn(path, name, from, resolver) ?? namespaceAt(qualify(path, name), resolver)
}

function namespaceAt(path: string, resolver: Resolver): Value | undefined {
  return resolver.hasSpace(blocksOf(path)) ? { k: "space", name: NAMESPACE + path } : undefined
}

function typeIn(path: string, name: string, from: SourceFile, resolver: Resolver): Value | undefined {
  const { workspace } = resolver
  const declared = resolver.inSpace(typesIn(path), name)
  const symbols = reachable(declared, from, resolver).filter(
    ({ file, decl }) => file === from || !(decl.flags & Flag.private),
  )
  if (symbols.length <= 1) return symbolsOf(symbols)
  // Projects may each have a type of the same full name.
  const project = homeOf(from.path, workspace)
  const referred = preferring(symbols, ({ file }) => sees(from.path, file.path, workspace))
  const own = symbols.filter(({ file }) => homeOf(file.path, workspace) === project)
  const arity = ({ decl }: Sym): number => decl.typeParams?.length ?? 0
  const found = (own.length > 0 ? own : referred).toSorted(
    (one, other) => arity(one) - arity(other) || baseCount(other) - baseCount(one),
  )
  const areRivals = found.some((one, at) => {
    const before = found[at - 1]
    return before && !one.decl.opens && arity(one) === arity(before) && one.file !== before.file
  })
  return symbolsOf(areRivals ? found.filter(({ file }) => file === from) : found) ?? UNKNOWN_VALUE
}

/** Without those of projects that a file's own is known not to refer to. */
export function reachable(symbols: Sym[], from: SourceFile, { workspace }: Resolver): Sym[] {
  return symbols.filter(({ file }) => sees(from.path, file.path, workspace) !== false)
}

const baseCount = ({ decl }: Sym): number => decl.bases?.length ?? 0

function inType(type: Sym, name: string, role: Role, resolver: Resolver): Value | undefined {
  if (!isTypeKind(type.decl.kind)) return undefined
  const found = resolver.guarded(type, () => resolver.member(resolver.selfOf(type), name, role))
  if (found?.k !== "symbols") return undefined
  const { kind, flags } = found.symbols[0].decl
  if (kind === "constructor" || (role === "type" && !isTypeKind(kind))) return undefined
  return isCallableKind(kind) && flags & Flag.static ? { ...found, receiver: { k: "symbols", symbols: [type] } } : found
}

/** A scope with using directives. */
export interface Usings extends Pick<Sym, "file" | "index"> {
  /** Those that the build adds. */
  implied?: ProjectUsing[]
}

/** The file's own, and the global ones of its project. */
export function outermostUsings(from: SourceFile, resolver: Resolver): Usings[] {
  const global = resolver.inSpace(GLOBAL_USINGS, GLOBAL_USINGS)
  const own = { file: from, index: -1, implied: impliedUsings(from.path, resolver.workspace) }
  const shared = razorImportsOf(from.path).flatMap((path) => {
    const module = resolver.moduleAt(path)
    return module?.k === "module" ? { file: module.file, index: -1 } : []
  })
  if (global.length === 0) return [own, ...shared]
  const isCompiledIn = compiledWith(from.path, resolver.workspace)
  return [own, ...shared, ...global.filter(({ file }) => isCompiledIn(file.path))]
}

/** The namespaces and static classes that directives bring in whole. */
export function usedIn(scopes: Usings[], resolver: Resolver): Value[] {
  return scopes.flatMap(({ file, index, implied = [] }) => [
    ...resolver.boundIn(file, index, "*").map(({ value }) => resolver.evaluate(file, value)),
    ...implied.flatMap(({ path, alias, isStatic }): Value | [] => {
      if (alias !== undefined) return []
      if (!isStatic) return namespaceAt(path, resolver) ?? []
      const type = atPath(path, file, resolver)
      return type ? resolver.instanceOf(type) : []
    }),
  ])
}

function throughUsings({ scopes, used }: Directives, name: string, { from, resolver, role }: Site): Value | undefined {
  for (const { file, index, implied = [] } of scopes) {
    const [alias] = resolver.boundIn(file, index, name)
    if (alias) return resolver.find(file, alias.value, role)
    const [aliased, rival] = new Set(implied.filter((using) => using.alias === name).map(({ path }) => path))
    if (aliased) return rival ? UNKNOWN_VALUE : (atPath(aliased, file, resolver) ?? external(name))
  }
  const inUsed = (used: Value): Value | undefined => {
    const path = namespaceOf(used)
    if (path !== undefined) return typeIn(path, name, from, resolver)
    return used.k === "instance" ? inType(used.type, name, role, resolver) : undefined
  }
  if (scopes.every(({ implied = [] }) => implied.every(({ isSure }) => isSure))) return firstOf(used(), inUsed)
  // Builds may differ in which of two usings they have.
  const [found, ...others] = used().flatMap((each) => inUsed(each) ?? [])
  return others.every((other) => symbolIn(other) === symbolIn(found)) ? found : UNKNOWN_VALUE
}

/** The namespace or type that a full name stands for. */
export function atPath(path: string, from: SourceFile, resolver: Resolver): Value | undefined {
  let found: Value | undefined = GLOBAL_NAMESPACE
  for (const name of path.split(".")) {
    const namespace: string | undefined = found && namespaceOf(found)
    if (namespace !== undefined) found = inNamespace(namespace, name, from, resolver)
    else found &&= resolver.member(found, name, "type")
  }
  return found
}
