import { Flag, has } from "../ir/facts"
import type { Ancestor, Context } from "./context"
import { isPrelude } from "./prelude"
import { IMPL, rulesOf, scopesOf } from "./scopes"
import { type Instance, type Sym, substitute, typeArgsOf, type Value } from "./values"

const MAX_LINEAGE = 64

/** What a type itself declares as `name`, in its body or elsewhere. */
export function ownMembers(context: Context, type: Sym, name: string): Sym[] {
  const inBody = scopesOf(type.file).declaredIn(type.index, name)
  if (type.decl.opens === undefined) return inBody
  const known = context.memory.members.get(type)?.get(name)
  if (known) return known
  const owners = context.inSpace(type.decl.opens, name).map((member) => ({ member, owner: ownerOf(context, member) }))
  const elsewhere = owners.filter(({ owner }) => !owner || isType(owner, type)).map(({ member }) => member)
  const members = elsewhere.length === 0 ? inBody : [...new Set([...inBody, ...elsewhere])]
  // An unknown owner may only be waiting for this very answer.
  const isSettled = owners.every(({ owner }) => owner?.k !== "unknown")
  if (isSettled) context.memory.members.getOrInsertComputed(type, () => new Map()).set(name, members)
  return members
}

function isType(owner: Value, type: Sym): boolean {
  return owner.k === "instance" && (owner.type === type || areTwins(owner.type, type))
}

/** One type, declared once for each platform. */
function areTwins({ file, decl }: Sym, { decl: other }: Sym): boolean {
  const sharesName = decl.space !== undefined && decl.space === other.space && decl.name === other.name
  return sharesName && rulesOf(file).choose !== undefined
}

/** The type of a member that is declared outside it. */
export function ownerOf(context: Context, member: Sym): Value | undefined {
  const owner = member.decl.owner ?? member.file.surface.decls[member.decl.parent]?.owner
  return owner && context.evaluate(context.dependOn(member).file, owner)
}

/** The type that declares a member, in its body or elsewhere. */
export function holderOf(context: Context, member: Sym): Value | undefined {
  const parent = scopesOf(member.file).symbols[member.decl.parent]
  return ownerOf(context, member) ?? (parent && context.selfOf(parent))
}

export function basesOf(context: Context, of: Instance): Value[] {
  const bases = declaredBases(context, of.type)
  if (!of.type.decl.typeParams || bases.length === 0) return bases
  const typeArgs = typeArgsOf(of)
  return bases.map((base) => substitute(base, typeArgs))
}

function declaredBases(context: Context, type: Sym): Value[] {
  const known = context.memory.bases.get(type)
  if (known) return known
  const impls = type.decl.opens === undefined ? [] : ownMembers(context, type, IMPL)
  const written = [type, ...impls].flatMap(
    ({ file, decl }) => decl.bases?.map((base) => context.evaluate(file, base)) ?? [],
  )
  const bases = impls.length > 0 ? withoutRepeatedLibraries(written) : written
  // An unknown one may only be waiting for this very answer.
  if (bases.every(({ k }) => k !== "unknown")) context.memory.bases.set(type, bases)
  return bases
}

/** A type may implement one generic trait a thousand times over. */
function withoutRepeatedLibraries(bases: Value[]): Value[] {
  const names = new Set<string>()
  return bases.filter((base) => base.k !== "external" || (!names.has(base.name) && names.add(base.name)))
}

/** A value's own type and all that it extends, nearest first. */
export function ancestorsOf(context: Context, value: Value): Ancestor[] {
  const ancestors = [{ base: value, distance: 0 }]
  const seen = new Set<Sym>()
  for (const { base, distance } of ancestors) {
    if (base.k !== "instance" || seen.has(base.type)) continue
    seen.add(base.type)
    for (const next of basesOf(context, base)) ancestors.push({ base: next, distance: distance + 1 })
  }
  return ancestors
}

/** How many bases lie between two types, or infinity if the first does not extend the second. */
export function distanceTo(context: Context, from: Value, type: Sym): number {
  const ancestor = ancestorsOf(context, from).find(({ base }) => base.k === "instance" && base.type === type)
  return ancestor?.distance ?? Number.POSITIVE_INFINITY
}

export function lineageOf(context: Context, value: Value): Value[] {
  const line = [value.k === "symbols" ? context.instanceOf(value) : value]
  for (const [at, type] of line.entries()) {
    if (at >= MAX_LINEAGE) break
    if (type.k === "param") line.push(type.bound)
    else line.push(...(type.k === "union" ? type.items : context.basesOf(type)))
  }
  return line
}

export function isLibraryType(value: Value): boolean {
  return value.k === "external" || (value.k === "instance" && isPrelude(value.type.file))
}

export const isStatic = ({ decl }: Sym): boolean => has(decl, Flag.static)
