import { type Decl, Flag, has, isCallableKind } from "../../ir/facts"
import type { Resolver } from "../../resolve/rules"
import type { Sym } from "../../resolve/values"
import { Linkage } from "./linkage"
import { blocksOf, definedIn, qualifiedBy, spelling } from "./spaces"

/** What a prototype stands for, once an overload is chosen. A method without a body, such as a pure one, is itself. */
export function definitionsOf(prototype: Sym, resolver: Resolver): Sym[] {
  const { file, decl } = prototype
  if (!(decl.flags & Flag.abstract) || !isCallableKind(decl.kind)) return [prototype]
  const holder = decl.parent < 0 ? undefined : resolver.symbolAt(file, decl.parent)
  const siblings = resolver.declaredIn(file, decl.parent, decl.name)
  const count = decl.params?.length
  const isAlone = !siblings.some(
    (other) =>
      other.decl.flags & Flag.abstract &&
      isEquallyConstant(other.decl, decl) &&
      other.decl.params?.length === count &&
      spelling(other.decl.params) !== spelling(decl.params),
  )
  const matching = (symbols: Sym[]): Sym[] => {
    // C's functions have no overloads, and no parameters on record.
    const fitting = symbols.filter(({ decl: other }) => {
      const takesAsMany = !other.params || count === undefined || other.params.length === count
      return isCallableKind(other.kind) && !has(other, Flag.abstract) && isEquallyConstant(other, decl) && takesAsMany
    })
    const alike = fitting.filter((other) => spelling(other.decl.params) === spelling(decl.params))
    // A typedef may spell the same type in another way.
    return alike.length > 0 || !isAlone ? alike : fitting
  }
  const qualified = holder ? matching(qualifiedDefinitions(holder, decl.name, resolver)) : []
  if (holder && holder.decl.kind !== "module") return qualified.length > 0 ? qualified : [prototype]
  return qualified.length > 0 ? qualified : freeDefinitions(prototype, holder, matching, resolver)
}

const isEquallyConstant = (one: Decl, other: Decl): boolean => has(one, Flag.constant) === has(other, Flag.constant)

/** A file can define a function twice only in different branches of `#if`. Templates may differ in what is not kept. */
export function areVariants([first, ...rest]: Sym[]): boolean {
  if (!first || first.decl.typeParams || has(first.decl, Flag.abstract)) return false
  const isVariant = ({ file, decl }: Sym): boolean =>
    file === first.file &&
    decl.parent === first.decl.parent &&
    decl.container === first.decl.container &&
    !decl.typeParams
  const signatures = [first, ...rest].flatMap(({ decl }) =>
    decl.params ? `${spelling(decl.params)} ${has(decl, Flag.constant)}` : [],
  )
  // `f(T&)` and `f(T&&)` are spelled alike too, so it takes the directives to tell.
  const areExclusive = [first, ...rest].every(({ decl }) => has(decl, Flag.conditional))
  return areExclusive && rest.every(isVariant) && new Set(signatures).size <= 1
}

function qualifiedDefinitions(holder: Sym, name: string, resolver: Resolver): Sym[] {
  return resolver.inSpace(qualifiedBy(holder.decl.name), name).filter(({ file, decl }) => {
    const owner = decl.owner && resolver.evaluate(file, decl.owner)
    return owner?.k === "instance" ? owner.type === holder : owner?.k === "space" && holder.decl.kind === "module"
  })
}

function freeDefinitions(
  { file, decl }: Sym,
  holder: Sym | undefined,
  matching: (symbols: Sym[]) => Sym[],
  resolver: Resolver,
): Sym[] {
  const own = matching(resolver.declaredIn(file, decl.parent, decl.name))
  if (own.length > 0) return own
  const path = holder?.decl.space?.slice(blocksOf("").length) ?? ""
  const linkage = Linkage.of(resolver)
  const accepts = (symbol: Sym): boolean => matching([symbol]).length > 0
  const linked = matching(linkage.linked(path, decl.name, resolver.file, accepts))
  if (linked.length > 0) return linked
  // The definition of a template or an inline function is in some header.
  const inHeaders = resolver.inSpace(definedIn(path), decl.name).filter((other) => other.decl.kind === "function")
  return matching(inHeaders)
}
