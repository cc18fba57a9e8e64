import { type Expr, Op } from "../../ir/expr"
import { Flag, isTypeKind } from "../../ir/facts"
import { preferring } from "../../platform/lists"
import type { Resolver, Role, Rules, SourceFile, Symbols, Value } from "../legacy-rules"
import { crateNamed, crateRoot, parentModule, resolveModule } from "./modules"
import { RUST_PRELUDE } from "./prelude"

/** Where the `impl` blocks of every type with this name publish their members. */
export const implSpace = (typeName: string): string => `rust:${typeName}`
export const MACROS = "rust macros"

/** Associated types through which an operator, or a missing member, reaches another type. */
const ASSOCIATED: Record<string, string> = { [Op.index]: "Output", [Op.element]: "Item" }
/** Methods of the standard traits that are derived, or implemented for every type. */
const STANDARD_METHOD =
  /^(to_string|into|try_into|eq|ne|cmp|partial_cmp|hash|fmt|borrow|borrow_mut|min|max|clone_from)$/

export const rustRules: Rules = {
  manifests: /(^|\/)Cargo\.toml$/,
  prelude: RUST_PRELUDE,
  sealedModules: true,
  resolveModule,
  missingName: (name, from, resolver) => crateNamed(name, from, resolver),
  missingMember,
  lookUp,
  suits({ kind }, role) {
    if (role === "type") return isTypeKind(kind) || kind === "module"
    return kind !== "module" && kind !== "macro" && !(role === "call" && kind === "field")
  },
  narrow(symbols) {
    const built = preferring(symbols, ({ decl }) => !(decl.flags & Flag.inactive))
    return preferring(built, ({ file, decl }) => !file.surface.decls[decl.parent]?.bases) // inherent before a trait's
  },
}

function lookUp(
  { name, items: [of, other] }: Expr & { k: "lookup" },
  role: Role,
  file: SourceFile,
  resolver: Resolver,
): Value | undefined {
  if (name.endsWith("!")) return macroNamed(name.slice(0, -1), file, resolver)
  if (name === "module" && role !== "type") return undefined // a function may have the same name
  if (name === "either")
    return [of!, other!].map((item) => resolver.evaluate(file, item)).find(({ k }) => k !== "unknown")
  const found = resolver.find(file, of!, name === "type" ? "type" : role)
  if (found.k !== "external") return found
  // Before the 2018 edition, a `use` starts at the crate's root.
  const root = name === "use" ? resolver.moduleAt(crateRoot(file.path, resolver.workspace)) : undefined
  const declared = root && resolver.member(root, found.name, role)
  return declared && declared.k !== "unknown"
    ? declared
    : (name === "type" && resolver.inPrelude(file, found.name)) || found
}

/** The file's own, else its crate's, else one that another crate exports and this file could have imported. */
function macroNamed(name: string, file: SourceFile, resolver: Resolver): Value {
  const rootOf = (path: string): string => crateRoot(path, resolver.workspace)
  const all = resolver.inSpace(MACROS, name).filter((macro) => macro.file === file || macro.decl.parent < 0)
  const ofCrate = preferring(
    all.filter((macro) => rootOf(macro.file.path) === rootOf(file.path)),
    (macro) => macro.file === file,
  )
  const imported =
    resolver.boundIn(file, -1, name).length > 0 ? all.filter(({ decl }) => decl.flags & Flag.exported) : []
  const symbols = ofCrate.length > 0 ? ofCrate : imported
  return symbols.length > 0 ? { k: "symbols", symbols } : { k: "external", name }
}

function missingMember(of: Value, name: string, resolver: Resolver, from: SourceFile, role: Role): Value | undefined {
  if (of.k === "module" && name === "super") return parentModule(of.file.path, resolver)
  if (of.k === "external" && (name === "replace" || name === "take") && of.name === "mem")
    return resolver.inPrelude(from, name)
  if (of.k !== "instance" && of.k !== "external") return undefined
  const typeName = of.k === "instance" ? of.type.decl.name : of.name
  const isOurs = of.k === "instance" && of.type.decl.opens !== undefined
  // A trait of the project, implemented for a type from elsewhere.
  const added = isOurs
    ? []
    : resolver.inSpace(implSpace(typeName), name).filter(({ file, decl }) => isForeign(file, decl.parent, resolver))
  if (added.length > 0) return { k: "symbols", symbols: added, receiver: of }
  if (of.k !== "instance" || role === "type") return undefined
  const associated = (item: string): Value | undefined => {
    const found = isOurs ? resolver.member(of, item, "type") : undefined
    return found?.k === "symbols" ? resolver.instanceOf(found, []) : undefined
  }
  if (name.startsWith("#")) return ASSOCIATED[name] ? associated(ASSOCIATED[name]) : undefined
  const derived = resolver.declaredIn(...derivedScope(resolver, from), name)
  if (derived.length > 0) return { k: "symbols", symbols: derived, typeArgs: new Map([["Self", of]]) }
  const target = associated("Target")
  const behind = target && resolver.guarded(of.type.decl, () => resolver.member(target, name, role))
  return behind ?? (STANDARD_METHOD.test(name) ? { k: "external", name } : undefined)
}

function derivedScope(resolver: Resolver, from: SourceFile): [SourceFile, number] {
  const { file, index } = (resolver.inPrelude(from, "Derived") as Symbols).symbols[0]!
  return [file, index]
}

function isForeign(file: SourceFile, impl: number, resolver: Resolver): boolean {
  const owner = resolver.evaluate(file, file.surface.decls[impl]!.owner!)
  return owner.k === "external" || (owner.k === "instance" && owner.type.decl.opens === undefined)
}
