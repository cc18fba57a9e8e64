import { isOperation, Op, type Role } from "../../ir/expr"
import { enclosing, Flag, has, isTypeKind, type SymbolKind } from "../../ir/facts"
import { preferring } from "../../platform/lists"
import type { Resolver, Rules, Site } from "../../resolve/rules"
import {
  external,
  type Instance,
  type SourceFile,
  type Sym,
  symbolIn,
  symbolsOf,
  typeName,
  type Value,
  withSelf,
} from "../../resolve/values"
import { crateNamed, crateRoot, parentModule, resolveModule } from "./modules"
import { RUST_PRELUDE } from "./prelude"

/** Where the `impl` blocks of every type with this name publish their members. */
export const implSpace = (type: string): string => `rust:${type}`
export const MACROS = "rust macros"

/** Associated types through which an operator reaches another type. */
const ASSOCIATED = new Map<string, string>([
  [Op.index, "Output"],
  [Op.element, "Item"],
])
/** Methods of the standard traits that are derived, or implemented for every type. */
const STANDARD_METHOD =
  /^(to_string|into|try_into|eq|ne|cmp|partial_cmp|hash|fmt|borrow|borrow_mut|min|max|clone_from)$/

export const rustRules: Rules = {
  prelude: RUST_PRELUDE,
  resolveModule,
  findName(name, site) {
    if (name.endsWith("!")) return macroNamed(name.slice(0, -1), site)
    const found = site.resolver.inSight(name, site) ?? crateNamed(name, site)
    return found ?? (site.role === "type" && /^[a-z]/.test(name) ? external(name, name) : undefined)
  },
  findMember,
  choose(symbols, role) {
    const possible = symbols.filter(({ decl }) => suits(decl.kind, role))
    const built = preferring(possible, ({ decl }) => !has(decl, Flag.inactive))
    const isInherent = ({ file, decl }: Sym): boolean => !file.surface.decls[decl.parent]?.bases
    return preferring(built, isInherent)
  },
}

function suits(kind: SymbolKind, role: Role): boolean {
  if (role === "type") return isTypeKind(kind) || kind === "module"
  return kind !== "module" && kind !== "macro" && !(role === "call" && kind === "field")
}

/** The file's own, else its crate's, else one that another crate exports and this file could have imported. */
function macroNamed(name: string, { from, resolver, scope }: Site): Value {
  const rootOf = ({ path }: SourceFile): string => crateRoot(path, resolver)
  const around = new Set([...enclosing(from.surface.decls, scope)].map(([index]) => index))
  // A module keeps its macros to itself, unless it has an attribute such as `#[macro_use]`.
  const isInScope = ({ file, decl }: Sym): boolean =>
    enclosing(file.surface.decls, decl.parent).every(
      ([index, holder]) =>
        (file === from && (holder.kind !== "module" || around.has(index))) || has(holder, Flag.decorated),
    )
  const all = resolver.inSpace(MACROS, name).filter((macro) => has(macro.decl, Flag.exported) || isInScope(macro))
  const ofCrate = all.filter(({ file }) => rootOf(file) === rootOf(from))
  const isImported = resolver.boundIn(from, -1, name).length > 0
  const imported = all.filter(({ decl }) => isImported && has(decl, Flag.exported))
  return symbolsOf(preferring(ofCrate, ({ file }) => file === from)) ?? symbolsOf(imported) ?? external(name)
}

function findMember(of: Value, name: string, site: Site): Value | undefined {
  const { resolver, from, role } = site
  if (of.k === "module" && name === "super") return parentModule(of.file.path, resolver)
  if (of.k !== "instance" && of.k !== "external") return undefined
  const isStandard = of.k === "external" && (role === "type" || (of.name === "mem" && /^(replace|take)$/.test(name)))
  if (isStandard) return resolver.inPrelude(from, name)
  const isOurs = of.k === "instance" && of.type.decl.opens !== undefined
  // A trait of the project, implemented for a type from elsewhere.
  const added = isOurs
    ? []
    : resolver.inSpace(implSpace(typeName(of) ?? ""), name).filter((one) => isForeign(one, resolver))
  return symbolsOf(added, of) ?? (of.k === "instance" && role !== "type" ? impliedMember(of, name, site) : undefined)
}

/** What a type has through the standard traits. */
function impliedMember(of: Instance, name: string, { resolver, from, role }: Site): Value | undefined {
  const associated = (item: string | undefined): Value | undefined => {
    const found = item && of.type.decl.opens !== undefined ? resolver.member(of, item, "type") : undefined
    return found?.k === "symbols" ? resolver.instanceOf(found) : undefined
  }
  if (isOperation(name)) return associated(ASSOCIATED.get(name))
  const holder = symbolIn(resolver.inPrelude(from, "Derived"))
  const derived = holder && symbolsOf(resolver.declaredIn(holder.file, holder.index, name))
  if (derived) return withSelf(derived, of)
  const target = associated("Target")
  const behind = target && resolver.guarded(of.type.decl, () => resolver.member(target, name, role))
  return behind ?? (STANDARD_METHOD.test(name) ? external(name) : undefined)
}

function isForeign({ file, decl }: Sym, resolver: Resolver): boolean {
  const owner = resolver.evaluate(file, file.surface.decls[decl.parent]?.owner)
  return owner.k === "external" || (owner.k === "instance" && owner.type.decl.opens === undefined)
}
