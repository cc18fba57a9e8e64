import { Flag, isTypeKind } from "../ir/facts"
import type { Evaluator } from "./evaluator"
import { findMember } from "./members"
import { preludeOf } from "./prelude"
import type { Role, Sym, Value } from "./rules"
import type { FileScopes } from "./scopes"
import { external, symbolsFor, UNKNOWN_VALUE } from "./values"

type Side = "inside" | "outside"

/** Looks a name up from inside `scope`: enclosing declarations, the file, its spaces, wildcards, then the prelude. */
export function findName(evaluator: Evaluator, file: FileScopes, scope: number, name: string, role: Role): Value {
  const { rules } = file
  return (
    (rules.findName
      ? rules.findName(name, role, file, scope, evaluator)
      : findInSight(evaluator, file, scope, name, role)) ??
    symbolsFor(preludeOf(rules).declaredIn(-1, name), role, file) ??
    (rules.openNames ? UNKNOWN_VALUE : external(name))
  )
}

function findInSight(
  evaluator: Evaluator,
  file: FileScopes,
  scope: number,
  name: string,
  role: Role,
): Value | undefined {
  let sealed = false
  for (let at = scope; at >= 0 && !sealed; at = file.symbols[at]!.decl.parent) {
    const found = findInDeclaration(evaluator, file, file.symbols[at]!, name, role)
    if (found) return found
    sealed = file.rules.sealedModules === true && file.symbols[at]!.decl.kind === "module"
  }
  return (
    (sealed ? undefined : findInScope(evaluator, file, -1, name, role, "inside")) ??
    file.rules.missingName?.(name, file, evaluator, scope)
  )
}

function findInDeclaration(
  evaluator: Evaluator,
  file: FileScopes,
  holder: Sym,
  name: string,
  role: Role,
): Value | undefined {
  const { kind, owner } = holder.decl
  if (!isTypeKind(kind) && !owner) return findInScope(evaluator, file, holder.index, name, role, "inside")
  if (!file.rules.implicitReceiver) return undefined
  // A library base may have such a member too, but what the project declares further out is the better reading.
  const found = evaluator.guarded(holder, () => findMember(evaluator, evaluator.selfOf(holder), name, role, file))
  return found?.k === "symbols" ? found : undefined
}

/** A name among the declarations and imports of one scope: the file's own (-1), a module's or a function's. */
export function findInScope(
  evaluator: Evaluator,
  file: FileScopes,
  scope: number,
  name: string,
  role: Role,
  side: Side,
): Value | undefined {
  // Extractors bind local declarations themselves, block by block.
  const hidden = side === "outside" ? Flag.private | Flag.local : Flag.local
  const own = evaluator.declaredIn(file, scope, name).filter(({ decl }) => !(decl.flags & hidden))
  const shared = file.rules.overloads ? own[0]?.decl.space : undefined
  const declared = symbolsFor(shared === undefined ? own : inSpaceFrom(evaluator, file, shared, name), role, file)
  if (declared) return declared
  let opaque: Value | undefined
  for (const binding of file.boundIn(scope, name)) {
    if (binding.visible !== side && binding.visible !== "both") continue
    const found = evaluator.guarded(binding, () => evaluator.find(file, binding.value, role))
    // Where roles are named apart, an import of a function does not hide a type.
    if (found?.k === "unknown" && file.rules.suits) opaque = found
    else if (found) return found
  }
  const opens = file.symbols[scope]?.decl.opens
  for (const space of scope < 0 && side === "inside" ? file.surface.spaces : opens === undefined ? [] : [opens]) {
    const found = symbolsFor(inSpaceFrom(evaluator, file, space, name), role, file)
    if (found) return found
  }
  for (const wildcard of file.boundIn(scope, "*")) {
    if (wildcard.visible !== side && wildcard.visible !== "both") continue
    const found = evaluator.guarded(wildcard, () =>
      findMember(evaluator, evaluator.evaluate(file, wildcard.value), name, role, file),
    )
    if (found && found.k !== "external" && found.k !== "unknown") return found
  }
  return opaque
}

/** What `from` can see of a name in a shared space. */
export function inSpaceFrom(evaluator: Evaluator, from: FileScopes, space: string, name: string): Sym[] {
  return evaluator.inSpace(space, name).filter(({ file, decl }) => file === from || !(decl.flags & Flag.private))
}
