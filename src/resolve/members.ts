import { Op } from "../ir/expr"
import { Flag, isTypeKind } from "../ir/facts"
import { preferring } from "../platform/lists"
import type { Evaluator } from "./evaluator"
import { memberTypeArgs, signatureOf } from "./generics"
import { ancestorsOf, basesOf, ownerOf, ownMembers } from "./hierarchy"
import { findInScope, inSpaceFrom } from "./names"
import { isPrelude } from "./prelude"
import type { Instance, Role, Sym, Symbols, Value } from "./rules"
import { type FileScopes, scopesOf } from "./scopes"
import { classOf, external, substitute, symbolsFor, typeArgsOf, UNKNOWN_VALUE, unionOf } from "./values"

const PARAM = "#param"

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
  return from.rules.missingMember?.(of, name, evaluator, from, role) ?? (isPlain ? of : found)
}

function declaredMember(
  evaluator: Evaluator,
  of: Value,
  name: string,
  role: Role,
  from: FileScopes,
): Value | undefined {
  if (name.startsWith(PARAM) && /\d$/.test(name))
    return signatureOf(evaluator, of)?.items[Number(name.slice(PARAM.length))]
  switch (of.k) {
    case "unknown":
      return of
    case "external":
      if (name === Op.class) return of
      return name.startsWith("#") ? UNKNOWN_VALUE : external(name)
    case "module":
      return moduleMember(evaluator, scopesOf(of.file), name, role, from)
    case "space":
      return symbolsFor(inSpaceFrom(evaluator, from, of.name, name), role, from)
    case "param":
      return name === Op.class ? classOf(of) : findMember(evaluator, of.bound, name, role, from)
    case "tuple":
      return name === Op.element || name === Op.index ? unionOf(of.items) : of.items[Number(name)]
    case "record":
      return of.field(name)
    case "function":
      return undefined
    case "union": {
      const found = of.items.flatMap((item) => findMember(evaluator, item, name, role, from) ?? [])
      return found.length > 0 ? unionOf(found) : undefined
    }
    case "symbols":
      return staticMember(evaluator, of, name, role, from)
    case "instance":
      if (name === Op.class) return classOf(of.basesOnly ? basesOf(evaluator, of)[0]! : of)
      if (name === Op.super) return superOf(evaluator, of)
      return instanceMember({ evaluator, receiver: of, name, role, isStatic: false, seen: new Set() }, of)
  }
}

function superOf(evaluator: Evaluator, of: Instance): Value {
  const bases = basesOf(evaluator, of)
  return bases.length > 1 ? { ...of, basesOnly: true } : (bases[0] ?? external())
}

function moduleMember(
  evaluator: Evaluator,
  file: FileScopes,
  name: string,
  role: Role,
  from: FileScopes,
): Value | undefined {
  const found = findInScope(evaluator, file, -1, name, role, "outside")
  if (found || name === Op.whole) return found
  const [whole] = evaluator.boundIn(file, -1, Op.whole)
  return (
    whole &&
    evaluator.guarded(whole, () => findMember(evaluator, evaluator.evaluate(file, whole.value), name, role, from))
  )
}

function staticMember(
  evaluator: Evaluator,
  of: Symbols,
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
  const receiver = evaluator.instanceOf(of, [])
  if (receiver.k === "symbols") return undefined // an alias of itself
  const found =
    receiver.k === "instance" && !name.startsWith("#")
      ? instanceMember({ evaluator, receiver, name, role, isStatic: true, seen: new Set() }, receiver)
      : undefined
  const member = found && found.k !== "external" ? found : findMember(evaluator, receiver, name, role, from)
  return member?.k === "symbols" ? { ...member, receiver: of } : member
}

interface Search {
  evaluator: Evaluator
  receiver: Value
  name: string
  role: Role
  isStatic: boolean
  seen: Set<Sym>
}

/** Searches a type, then its bases. A library's base may have any member, but only as a last resort. */
function instanceMember(search: Search, of: Instance): Value | undefined {
  const { evaluator, receiver, name, role, seen } = search
  if (seen.has(of.type)) return undefined
  seen.add(of.type)
  const own = of.basesOnly ? undefined : symbolsFor(ownMembers(evaluator, of.type, name), role, evaluator.file)
  if (own) {
    const symbols = of.type.file.rules.implicitReceiver
      ? own.symbols
      : preferring(own.symbols, ({ decl }) => Boolean(decl.flags & Flag.static) === search.isStatic)
    return { k: "symbols", symbols, receiver, typeArgs: memberTypeArgs(evaluator, of, symbols[0]!, receiver) }
  }
  let best: Value | undefined = isPrelude(of.type.file) && !name.startsWith("#") ? external(name) : undefined
  const [bases, content] = [basesOf(evaluator, of), contentOf(evaluator, of)]
  for (const base of content ? [...bases, content] : bases) {
    const found =
      base.k === "instance" ? instanceMember(search, base) : declaredMember(evaluator, base, name, role, evaluator.file)
    if (found && (!best || supersedes(evaluator, of, found, best))) best = found
  }
  return best
}

/** The first base's member stands, unless a later base overrides that very member, as in a diamond. */
function supersedes(evaluator: Evaluator, of: Instance, later: Value, first: Value): boolean {
  if (first.k === "external" || first.k === "unknown") return later.k !== "external" && later.k !== "unknown"
  if (later.k !== "symbols" || first.k !== "symbols") return false
  const [holder, overridden] = [holderOf(evaluator, later), holderOf(evaluator, first)]
  if (holder?.k !== "instance" || overridden?.k !== "instance") return false
  const distance = (from: Instance, to: Instance): number =>
    ancestorsOf(evaluator, from).find(({ base }) => base.k === "instance" && base.type === to.type)?.distance ??
    Infinity
  if (of.type.file.rules.nearestBaseWins) return distance(of, holder) < distance(of, overridden)
  return distance(holder, overridden) < Infinity
}

function holderOf(evaluator: Evaluator, { symbols: [member] }: Symbols): Value | undefined {
  const parent = scopesOf(member!.file).symbols[member!.decl.parent]
  return ownerOf(evaluator, member!) ?? (parent && evaluator.selfOf(parent))
}

/** What a type passes its missing members on to: the type that it is defined as, or a smart pointer's content. */
function contentOf(evaluator: Evaluator, of: Instance): Value | undefined {
  const { file, decl, index } = of.type
  const content = decl.type ?? scopesOf(file).declaredIn(index, Op.deref)[0]?.decl.type
  return content && substitute(evaluator.evaluate(file, content), typeArgsOf(of))
}
