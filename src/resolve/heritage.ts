import { Flag, has, isTypeKind } from "../ir/facts"
import { firstOf } from "../platform/lists"
import type { Context } from "./context"
import { ancestorsOf, holderOf, isStatic, ownMembers } from "./hierarchy"
import { overriddenAmong } from "./overloads"
import { isPrelude } from "./prelude"
import { rulesOf, scopesOf } from "./scopes"
import { type Sym, symbolIn, type Value } from "./values"

export interface Relation {
  kind: "extends" | "implements" | "overrides"
  target: Sym
}

/** What a declaration extends, implements or overrides in the project. */
export function heritageOf(context: Context, symbol: Sym): Relation[] {
  const { file, decl } = symbol
  if (decl.kind === "function") return fieldsHolding(context, symbol)
  const relations: Relation[] = []
  for (const written of decl.bases ?? []) {
    const base = context.evaluate(file, written)
    if (base.k !== "instance") continue
    const { kind } = base.type.decl
    const isContract = (kind === "interface" || kind === "trait") && kind !== decl.kind
    relations.push({ kind: isContract ? "implements" : "extends", target: base.type })
  }
  if (isTypeKind(decl.kind)) {
    // A struct that embeds an interface implements it twice over.
    const unstated = implicitBasesOf(context, symbol).filter((base) => !relations.some(({ target }) => target === base))
    for (const target of unstated) relations.push({ kind: "implements", target })
  } else if (decl.kind === "method") {
    for (const target of overriddenBy(context, symbol)) relations.push({ kind: "overrides", target })
  }
  return relations.filter(({ target }) => target !== symbol && !isPrelude(target.file))
}

/** A function implements each field that it is stored in, as in C's tables of operations. */
function fieldsHolding(context: Context, { file, decl }: Sym): Relation[] {
  const fields = (decl.bases ?? []).flatMap((place) => symbolIn(context.find(file, place, "value")) ?? [])
  const distinct = [...new Set(fields)].filter((field) => field.decl.kind === "field" && !isPrelude(field.file))
  return distinct.map((target) => ({ kind: "implements", target }))
}

function implicitBasesOf(context: Context, type: Sym): Sym[] {
  const { implicitBases } = rulesOf(type.file)
  if (!implicitBases) return []
  return context.memory.implicitBases.getOrInsertComputed(type, () => [...new Set(implicitBases(type, context))])
}

/** The nearest method of the same name and parameters along each base. */
function overriddenBy(context: Context, method: Sym): Set<Sym> {
  const { definitionsOf } = rulesOf(method.file)
  const overriddenIn = (base: Value): Sym | undefined =>
    base.k === "instance"
      ? overriddenAmong(context, method, ownMembers(context, base.type, method.decl.name))
      : undefined
  const overridden = basesAround(context, method).flatMap((direct) => {
    const inherited = firstOf(ancestorsOf(context, direct), ({ base }) => overriddenIn(base))
    return inherited ? (definitionsOf?.(inherited, context)[0] ?? inherited) : []
  })
  return new Set(overridden)
}

function basesAround(context: Context, method: Sym): Value[] {
  const { file, decl } = method
  const holder = scopesOf(file).symbols[decl.parent]?.decl
  if (holder?.kind === "impl" && holder.bases) return holder.bases.map((base) => context.evaluate(file, base))
  // Where a language has overloads, a static method hides the inherited one instead of taking over its calls.
  if (has(decl, Flag.overloaded) && isStatic(method)) return []
  const self = holderOf(context, method)
  if (self?.k !== "instance") return []
  if (!rulesOf(file).implicitBases) return context.basesOf(self)
  return implicitBasesOf(context, self.type).map((type) => context.selfOf(type))
}
