import { type Decl, Flag, isCallableKind, isTypeKind, qualify } from "../../ir/facts"
import { folderOf, foldersUp } from "../../platform/paths"
import type { Resolver, Role, SourceFile, Sym, Value } from "../legacy-rules"
import { blocksOf, GLOBAL_USINGS, typesIn } from "./spaces"

const NAMESPACE = "cs namespace:"
export const GLOBAL_NAMESPACE: Value = { k: "space", name: NAMESPACE }

/** The path of the namespace that a value is, if it is one. */
export function namespaceOf(value: Value): string | undefined {
  return value.k === "space" && value.name.startsWith(NAMESPACE) ? value.name.slice(NAMESPACE.length) : undefined
}

export const isBlock = ({ kind, name }: Decl): boolean => kind === "module" && name !== GLOBAL_USINGS
export const pathOfBlock = ({ space }: Decl): string => space!.slice(blocksOf("").length)

/** Enclosing types, then each enclosing namespace followed by its using directives. */
export function findName(
  name: string,
  role: Role,
  from: SourceFile,
  scope: number,
  resolver: Resolver,
): Value | undefined {
  for (let at = scope; at >= 0; at = from.surface.decls[at]!.parent) {
    const { decl } = resolver.symbolAt(from, at)
    if (decl.name === GLOBAL_USINGS) return inNamespace("", name, from, resolver)
    const found =
      decl.kind === "module"
        ? (inNamespace(pathOfBlock(decl), name, from, resolver) ??
          throughUsings([{ file: from, index: at }], name, role, from, resolver))
        : isTypeKind(decl.kind)
          ? inType(resolver.symbolAt(from, at), name, role, resolver)
          : undefined
    if (found) return found
  }
  return (
    inNamespace("", name, from, resolver) ?? throughUsings(outermostUsings(from, resolver), name, role, from, resolver)
  )
}

/** A type or namespace inside a namespace. */
export function inNamespace(path: string, name: string, from: SourceFile, resolver: Resolver): Value | undefined {
  const inner = qualify(path, name)
  return (
    typeIn(path, name, from, resolver) ??
    (resolver.hasSpace(blocksOf(inner)) ? { k: "space", name: NAMESPACE + inner } : undefined)
  )
}

function typeIn(path: string, name: string, from: SourceFile, resolver: Resolver): Value | undefined {
  const symbols = resolver
    .inSpace(typesIn(path), name)
    .filter(({ file, decl }) => file === from || !(decl.flags & Flag.private))
  if (symbols.length <= 1) return symbols[0] && { k: "symbols", symbols }
  // Projects may each have a type of the same full name.
  const project = projectOf(from.path, resolver)
  const own = symbols.filter(({ file }) => projectOf(file.path, resolver) === project)
  const arity = ({ decl }: Sym): number => decl.typeParams?.length ?? 0
  const found = (own.length > 0 ? own : symbols).toSorted(
    (one, other) => arity(one) - arity(other) || baseCount(other) - baseCount(one),
  )
  const areRivals = found.some(
    (one, at) => at > 0 && !one.decl.opens && arity(one) === arity(found[at - 1]!) && one.file !== found[at - 1]!.file,
  )
  const here = found.filter(({ file }) => file === from)
  return !areRivals
    ? { k: "symbols", symbols: found }
    : here.length > 0
      ? { k: "symbols", symbols: here }
      : { k: "unknown" }
}

const baseCount = ({ decl }: Sym): number => decl.bases?.length ?? 0

function inType(type: Sym, name: string, role: Role, resolver: Resolver): Value | undefined {
  const found = resolver.guarded(type, () => resolver.member(resolver.selfOf(type), name, role))
  if (found?.k !== "symbols") return undefined
  const { kind, flags } = found.symbols[0]!.decl
  if (kind === "constructor" || (role === "type" && !isTypeKind(kind))) return undefined
  return isCallableKind(kind) && flags & Flag.static ? { ...found, receiver: { k: "symbols", symbols: [type] } } : found
}

/** A scope with using directives. */
export type Usings = Pick<Sym, "file" | "index">

/** The file's own, and the global ones of its project. */
export function outermostUsings(from: SourceFile, resolver: Resolver): Usings[] {
  const global = resolver.inSpace(GLOBAL_USINGS, GLOBAL_USINGS)
  const project = global.length > 0 ? projectOf(from.path, resolver) : undefined
  return [{ file: from, index: -1 }, ...global.filter(({ file }) => projectOf(file.path, resolver) === project)]
}

/** The namespaces and static classes that directives bring in whole. */
export function usedIn(scopes: Usings[], resolver: Resolver): Value[] {
  return scopes.flatMap(({ file, index }) =>
    resolver.boundIn(file, index, "*").map(({ value }) => resolver.evaluate(file, value)),
  )
}

function throughUsings(
  scopes: Usings[],
  name: string,
  role: Role,
  from: SourceFile,
  resolver: Resolver,
): Value | undefined {
  for (const { file, index } of scopes) {
    const [alias] = resolver.boundIn(file, index, name)
    if (alias) return resolver.find(file, alias.value, role)
  }
  for (const used of usedIn(scopes, resolver)) {
    const path = namespaceOf(used)
    const found =
      path !== undefined
        ? typeIn(path, name, from, resolver)
        : used.k === "instance"
          ? inType(used.type, name, role, resolver)
          : undefined
    if (found) return found
  }
  return undefined
}

/** The folder of the nearest project file. */
function projectOf(path: string, { workspace }: Resolver): string | undefined {
  return workspace.memo(`cs project:${folderOf(path)}`, () =>
    foldersUp(folderOf(path)).find((folder) => workspace.filesIn(folder).some((file) => /\.csproj$/i.test(file))),
  )
}
