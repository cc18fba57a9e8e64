import type { Evaluator } from "./evaluator"
import { isPrelude } from "./prelude"
import type { Instance, Sym, Value } from "./rules"
import { IMPL, scopesOf } from "./scopes"
import { substitute, typeArgsOf } from "./values"

export interface Ancestor {
  base: Value
  distance: number
}

/** What a type itself declares as `name`, in its body or elsewhere. */
export function ownMembers(evaluator: Evaluator, type: Sym, name: string): Sym[] {
  const inBody = scopesOf(type.file).declaredIn(type.index, name)
  if (type.decl.opens === undefined) return inBody
  const elsewhere = evaluator.inSpace(type.decl.opens, name).filter((symbol) => belongsTo(evaluator, symbol, type))
  return inBody.length === 0 ? elsewhere : [...new Set([...inBody, ...elsewhere])]
}

function belongsTo(evaluator: Evaluator, member: Sym, type: Sym): boolean {
  const owner = ownerOf(evaluator, member)
  return !owner || (owner.k === "instance" && (owner.type === type || areTwins(owner.type, type)))
}

/** One type, declared once for each platform. */
function areTwins({ file, decl }: Sym, { decl: other }: Sym): boolean {
  return (
    file.rules.narrow !== undefined &&
    decl.space !== undefined &&
    decl.space === other.space &&
    decl.name === other.name
  )
}

/** The type of a member that is declared outside it. */
export function ownerOf(evaluator: Evaluator, member: Sym): Value | undefined {
  const owner = member.decl.owner ?? member.file.surface.decls[member.decl.parent]?.owner
  return owner && evaluator.evaluate(evaluator.dependOn(member).file, owner)
}

export function basesOf(evaluator: Evaluator, of: Instance): Value[] {
  const { type } = of
  let bases = evaluator.bases.get(type)
  if (!bases) {
    const impls = type.decl.opens === undefined ? [] : ownMembers(evaluator, type, IMPL)
    bases = [type, ...impls].flatMap(
      ({ file, decl }) => decl.bases?.map((base) => evaluator.evaluate(file, base)) ?? [],
    )
    // An unknown one may only be waiting for this very answer.
    if (bases.every(({ k }) => k !== "unknown")) evaluator.bases.set(type, bases)
  }
  if (!type.decl.typeParams) return bases
  const typeArgs = typeArgsOf(of)
  return bases.map((base) => substitute(base, typeArgs))
}

/** A value's own type and all that it extends, nearest first. */
export function ancestorsOf(evaluator: Evaluator, value: Value): Ancestor[] {
  const ancestors = [{ base: value, distance: 0 }]
  const seen = new Set<Sym>()
  for (const { base, distance } of ancestors) {
    if (base.k !== "instance" || seen.has(base.type)) continue
    seen.add(base.type)
    for (const next of basesOf(evaluator, base)) ancestors.push({ base: next, distance: distance + 1 })
  }
  return ancestors
}

export function isLibraryType(value: Value): boolean {
  return value.k === "external" || (value.k === "instance" && isPrelude(value.type.file))
}
