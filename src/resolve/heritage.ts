import { Flag, isCallableKind, isTypeKind } from "../ir/facts"
import type { Evaluator } from "./evaluator"
import { ancestorsOf, ownerOf, ownMembers } from "./hierarchy"
import { haveSameParameters } from "./overloads"
import { isPrelude } from "./prelude"
import type { Sym, Value } from "./rules"
import { scopesOf } from "./scopes"

export interface Relation {
  kind: "extends" | "implements" | "overrides"
  target: Sym
}

/** What a declaration extends, implements or overrides in the project. */
export function heritageOf(evaluator: Evaluator, symbol: Sym): Relation[] {
  const { file, decl } = symbol
  const relations: Relation[] = []
  for (const written of decl.bases ?? []) {
    const base = evaluator.evaluate(file, written)
    if (base.k !== "instance") continue
    const isContract = ["interface", "trait"].includes(base.type.decl.kind) && base.type.decl.kind !== decl.kind
    relations.push({ kind: isContract ? "implements" : "extends", target: base.type })
  }
  if (isTypeKind(decl.kind)) {
    for (const target of implicitBasesOf(evaluator, symbol)) relations.push({ kind: "implements", target })
  } else if (decl.kind === "method") {
    for (const target of overriddenBy(evaluator, symbol)) relations.push({ kind: "overrides", target })
  }
  return relations.filter(({ target }) => target !== symbol && !isPrelude(target.file))
}

function implicitBasesOf(evaluator: Evaluator, type: Sym): Sym[] {
  const { implicitBases } = type.file.rules
  if (!implicitBases) return []
  if (!evaluator.implicitBases.has(type)) evaluator.implicitBases.set(type, implicitBases(type, evaluator))
  return evaluator.implicitBases.get(type)!
}

/** The nearest method of the same name and parameters along each base. */
function overriddenBy(evaluator: Evaluator, method: Sym): Set<Sym> {
  const { rules } = method.file
  const isOverridden = (inherited: Sym): boolean =>
    isCallableKind(inherited.decl.kind) && (!rules.overloads || haveSameParameters(evaluator, method, inherited))
  const overridden = basesAround(evaluator, method).flatMap((direct) => {
    for (const { base } of ancestorsOf(evaluator, direct)) {
      const members = base.k === "instance" ? ownMembers(evaluator, base.type, method.decl.name) : []
      const inherited = members.find(isOverridden)
      if (inherited) return rules.definitionsOf?.(inherited, evaluator)[0] ?? inherited
    }
    return []
  })
  return new Set(overridden)
}

function basesAround(evaluator: Evaluator, method: Sym): Value[] {
  const { file, decl } = method
  const holder = scopesOf(file).symbols[decl.parent]
  if (holder?.decl.kind === "impl" && holder.decl.bases)
    return holder.decl.bases.map((base) => evaluator.evaluate(file, base))
  // Where a language has overloads, a static method hides the inherited one instead of taking over its calls.
  if (file.rules.overloads && decl.flags & Flag.static) return []
  const self = ownerOf(evaluator, method) ?? (holder && evaluator.selfOf(holder))
  if (self?.k !== "instance") return []
  if (!file.rules.implicitBases) return evaluator.basesOf(self)
  return implicitBasesOf(evaluator, self.type).map((type) => evaluator.selfOf(type))
}
