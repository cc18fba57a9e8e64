// Finds what a bare name means: outwards through the declarations around it, then in the file, then in what the file
// imports. Locals never get here, since lowering has replaced them.
import type { Role } from "../ir/expr"
import { type Binding, enclosing, Flag, has, isTypeKind } from "../ir/facts"
import { keeping, symbolsFor } from "./choice"
import type { Context } from "./context"
import type { Site } from "./rules"
import { type FileScopes, scopesOf } from "./scopes"
import { external, type SourceFile, type Sym, type Value } from "./values"
import { wildcardsFor } from "./wildcards"

/** Whether a scope is seen from its own code, or by an importer. */
export type Side = "inside" | "outside"

export function findName(context: Context, name: string, site: Site): Value {
  const { rules } = scopesOf(site.from)
  const found = rules.findName ? rules.findName(name, site) : findInSight(context, name, site)
  if (found) return found
  const standard = context.inPrelude(site.from, name)
  return (standard && symbolsFor(context, standard.symbols, site.role, site.from)) ?? external(name)
}

export function findInSight(context: Context, name: string, { from, scope, role }: Site): Value | undefined {
  const file = scopesOf(from)
  for (const [index, decl] of enclosing(file.surface.decls, scope)) {
    const found = findInDeclaration(context, file.symbol(index), name, role)
    if (found || has(decl, Flag.sealed)) return found
  }
  return findInScope(context, file, -1, name, role, "inside")
}

function findInDeclaration(context: Context, holder: Sym, name: string, role: Role): Value | undefined {
  const { file, index, decl } = holder
  if (!isTypeKind(decl.kind) && !decl.owner) return findInScope(context, scopesOf(file), index, name, role, "inside")
  if (!has(decl, Flag.membersInScope)) return undefined
  // A library base may have such a member too, but what the project declares further out is the better reading.
  const found = context.guarded(holder, () => context.memberFrom(file, context.selfOf(holder), name, role))
  return found?.k === "symbols" ? found : undefined
}

/** A name among the declarations and imports of one scope: the file's own (-1), a module's or a function's. */
export function findInScope(
  context: Context,
  file: FileScopes,
  scope: number,
  name: string,
  role: Role,
  side: Side,
): Value | undefined {
  const declared = symbolsFor(context, declaredInScope(context, file, scope, name, side), role, file)
  if (declared) return declared

  let opaque: Value | undefined
  for (const binding of file.boundIn(scope, name)) {
    if (!isVisible(binding, side)) continue
    const found = context.guarded(binding, () => context.find(file, binding.value, role))
    // Where roles are named apart, an import of a function does not hide a type.
    if (found?.k === "unknown" && file.rules.choose) opaque = found
    else if (found) return found
  }

  for (const space of spacesOfScope(file, scope, side)) {
    const found = symbolsFor(context, inSpaceFrom(context, file, space, name), role, file)
    if (found) return found
  }
  return findThroughWildcards(context, file, scope, name, role, side) ?? opaque
}

function declaredInScope(context: Context, file: FileScopes, scope: number, name: string, side: Side): Sym[] {
  // Lowering binds local declarations itself, block by block.
  const hidden = side === "outside" ? Flag.private | Flag.local : Flag.local
  const own = keeping(context.declaredIn(file, scope, name), ({ decl }) => !has(decl, hidden))
  const decl = own[0]?.decl
  // Other files of the package may add overloads.
  const isShared = decl?.space !== undefined && has(decl, Flag.overloaded)
  return isShared && decl.space !== undefined ? inSpaceFrom(context, file, decl.space, name) : own
}

function spacesOfScope(file: FileScopes, scope: number, side: Side): string[] {
  if (scope < 0) return side === "inside" ? file.surface.spaces : []
  const { opens } = file.symbol(scope).decl
  return opens === undefined ? [] : [opens]
}

/** Wildcards may form cycles and diamonds, so one search follows each of them once. */
function findThroughWildcards(
  context: Context,
  file: FileScopes,
  scope: number,
  name: string,
  role: Role,
  side: Side,
): Value | undefined {
  const wildcards = wildcardsFor(context, file, scope, name)
  if (wildcards.length === 0) return undefined
  const searches = context.memory.followed
  const key = `${role} ${name}`
  const isOutermost = !searches.has(key)
  const followed = searches.getOrInsertComputed(key, () => new Set())
  let found: Value | undefined
  for (const wildcard of wildcards) {
    if (!isVisible(wildcard, side) || followed.has(wildcard)) continue
    followed.add(wildcard)
    const member = context.memberFrom(file, context.evaluate(file, wildcard.value), name, role)
    if (!member || member.k === "external" || member.k === "unknown") continue
    found = member
    break
  }
  if (isOutermost) searches.delete(key)
  return found
}

const isVisible = ({ visible }: Binding, side: Side): boolean => visible === side || visible === "both"

/** What `from` can see of a name in a shared space. */
export function inSpaceFrom(context: Context, from: SourceFile, space: string, name: string): Sym[] {
  return keeping(context.inSpace(space, name), ({ file, decl }) => file === from || !has(decl, Flag.private))
}
