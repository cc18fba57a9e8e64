import { Op } from "../languages/expr"
import { isTypeKind } from "../languages/facts"
import type { Role, Sym, Value } from "../languages/rules"
import type { Evaluator } from "./evaluator"
import { findInScope, inSpaceFrom } from "./names"
import { isPrelude } from "./prelude"
import { type FileScopes, IMPL, scopesOf } from "./scopes"
import { external, substitute, symbolsFor, typeArgsOf, UNKNOWN_VALUE, unionOf } from "./values"

type Instance = Value & { k: "instance" }

/** A member of a value, or undefined if it is known to have none. `from` is the file that asks. */
export function findMember(
  evaluator: Evaluator,
  of: Value,
  name: string,
  role: Role,
  from: FileScopes,
): Value | undefined {
  const found = declaredMember(evaluator, of, name, role, from)
  if (found && found.k !== "external") return found
  const isPlain = of.k !== "union" && (name === Op.await || (name === Op.item(0) && of.k !== "tuple"))
  return from.rules.missingMember?.(of, name, evaluator, from) ?? (isPlain ? of : found)
}

function declaredMember(
  evaluator: Evaluator,
  of: Value,
  name: string,
  role: Role,
  from: FileScopes,
): Value | undefined {
  switch (of.k) {
    case "unknown":
      return of
    case "external":
      return name.startsWith("#") ? UNKNOWN_VALUE : external(name)
    case "module":
      return findInScope(evaluator, scopesOf(of.file), -1, name, role, "outside")
    case "space":
      return symbolsFor(inSpaceFrom(evaluator, from, of.name, name), role)
    case "param":
      return findMember(evaluator, of.bound, name, role, from)
    case "tuple":
      return name === Op.element || name === Op.index ? unionOf(of.items) : of.items[Number(name)]
    case "record":
      return of.field(name)
    case "function":
      return name.startsWith("#param") ? of.items[Number(name.slice("#param".length))] : undefined
    case "union": {
      const found = of.items.flatMap((item) => findMember(evaluator, item, name, role, from) ?? [])
      return found.length > 0 ? unionOf(found) : undefined
    }
    case "symbols":
      return staticMember(evaluator, of, name, role, from)
    case "instance":
      if (name === Op.class) return { k: "symbols", symbols: [of.type] }
      if (name === Op.super) return basesOf(evaluator, of)[0] ?? external()
      return instanceMember(evaluator, of, of, name, role, new Set())
  }
}

function staticMember(
  evaluator: Evaluator,
  of: Value & { k: "symbols" },
  name: string,
  role: Role,
  from: FileScopes,
): Value | undefined {
  for (const { file, index, decl } of of.symbols) {
    const side = file === from ? "inside" : "outside"
    const found = decl.kind === "module" ? findInScope(evaluator, scopesOf(file), index, name, role, side) : undefined
    if (found) return found
  }
  if (!of.symbols.some(({ decl }) => isTypeKind(decl.kind))) return undefined
  const found = findMember(evaluator, evaluator.instanceOf(of, []), name, role, from)
  return found?.k === "symbols" ? { ...found, receiver: of } : found
}

/** Searches a type, then its bases depth first. A library's base may have any member, but only as a last resort. */
function instanceMember(
  evaluator: Evaluator,
  receiver: Value,
  of: Instance,
  name: string,
  role: Role,
  seen: Set<Sym>,
): Value | undefined {
  if (seen.has(of.type)) return undefined
  seen.add(of.type)
  const own = symbolsFor(ownMembers(evaluator, of.type, name), role)
  if (own?.k === "symbols") return { ...own, receiver, typeArgs: typeArgsOf(of).set("Self", receiver) }
  let fallback: Value | undefined = isPrelude(of.type.file) && !name.startsWith("#") ? external(name) : undefined
  for (const base of [...basesOf(evaluator, of), ...contentsOf(evaluator, of)]) {
    const found =
      base.k === "instance"
        ? instanceMember(evaluator, receiver, base, name, role, seen)
        : declaredMember(evaluator, base, name, role, evaluator.file)
    if (found && found.k !== "external" && found.k !== "unknown") return found
    fallback ??= found
  }
  return fallback
}

/** What a type itself declares as `name`, in its body or elsewhere. */
export function ownMembers(evaluator: Evaluator, type: Sym, name: string): Sym[] {
  const inBody = scopesOf(type.file).declaredIn(type.index, name)
  if (type.decl.opens === undefined) return inBody
  const elsewhere = evaluator.inSpace(type.decl.opens, name).filter((symbol) => belongsTo(evaluator, symbol, type))
  return inBody.length === 0 ? elsewhere : [...new Set([...inBody, ...elsewhere])]
}

function belongsTo(evaluator: Evaluator, { file, decl }: Sym, type: Sym): boolean {
  const owner = decl.owner ?? file.surface.decls[decl.parent]?.owner
  if (!owner) return true
  const value = evaluator.evaluate(file, owner)
  return value.k === "instance" && value.type === type
}

export function basesOf(evaluator: Evaluator, of: Instance): Value[] {
  const { type } = of
  const impls = type.decl.opens === undefined ? [] : ownMembers(evaluator, type, IMPL)
  const typeArgs = typeArgsOf(of)
  return [type, ...impls].flatMap(
    ({ file, decl }) => decl.bases?.map((base) => substitute(evaluator.evaluate(file, base), typeArgs)) ?? [],
  )
}

/** What a type passes its missing members on to: the type that it is defined as, or a smart pointer's content. */
function contentsOf(evaluator: Evaluator, of: Instance): Value[] {
  const { file, decl, index } = of.type
  const content = decl.type ?? scopesOf(file).declaredIn(index, Op.deref)[0]?.decl.type
  return content ? [substitute(evaluator.evaluate(file, content), typeArgsOf(of))] : []
}
