import { Flag, isTypeKind } from "../languages/facts"
import type { Role, Sym, Value } from "../languages/rules"
import type { Evaluator } from "./evaluator"
import { LookupKey } from "./lookup-keys"
import { findMember } from "./members"
import { preludeOf } from "./prelude"
import type { FileScopes } from "./scopes"
import { external, symbolsFor, UNKNOWN_VALUE } from "./values"

type Side = "inside" | "outside"

/** Looks a name up from inside `scope`: enclosing declarations, the file, its spaces, wildcards, then the prelude. */
export function findName(evaluator: Evaluator, file: FileScopes, scope: number, name: string, role: Role): Value {
  let sealed = false
  for (let at = scope; at >= 0 && !sealed; at = file.symbols[at]!.decl.parent) {
    const found = findInDeclaration(evaluator, file, file.symbols[at]!, name, role)
    if (found) return found
    sealed = file.rules.sealedModules === true && file.symbols[at]!.decl.kind === "module"
  }
  return (
    (sealed ? undefined : findInScope(evaluator, file, -1, name, role, "inside")) ??
    file.rules.missingName?.(name, file, evaluator, scope) ??
    symbolsFor(preludeOf(file.rules).declaredIn(-1, name), role) ??
    (file.rules.openNames ? UNKNOWN_VALUE : external(name))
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
  if (scope < 0 && file !== evaluator.file) evaluator.workspace.note(LookupKey.fileName(file.path, name))
  // Extractors bind local declarations themselves, block by block.
  const hidden = side === "outside" ? Flag.private | Flag.local : Flag.local
  const own = file.declaredIn(scope, name).filter(({ decl }) => !(decl.flags & hidden))
  if (own.length > 0 && own[0]!.decl.space === undefined) return symbolsFor(own, role)
  if (own.length > 0)
    return symbolsFor(file.rules.overloads ? inSpaceFrom(evaluator, file, own[0]!.decl.space!, name) : own, role)
  for (const binding of file.boundIn(scope, name)) {
    if (binding.visible !== side && binding.visible !== "both") continue
    const found = evaluator.guarded(binding, () => evaluator.find(file, binding.value, role))
    if (found) return found
  }
  const opens = file.symbols[scope]?.decl.opens
  for (const space of scope < 0 && side === "inside" ? file.surface.spaces : opens === undefined ? [] : [opens]) {
    const found = symbolsFor(inSpaceFrom(evaluator, file, space, name), role)
    if (found) return found
  }
  for (const wildcard of file.boundIn(scope, "*")) {
    if (wildcard.visible !== side && wildcard.visible !== "both") continue
    const found = evaluator.guarded(wildcard, () =>
      findMember(evaluator, evaluator.evaluate(file, wildcard.value), name, role, file),
    )
    if (found && found.k !== "external" && found.k !== "unknown") return found
  }
  return undefined
}

/** What `from` can see of a name in a shared space. */
export function inSpaceFrom(evaluator: Evaluator, from: FileScopes, space: string, name: string): Sym[] {
  return evaluator.inSpace(space, name).filter(({ file, decl }) => file === from || !(decl.flags & Flag.private))
}
