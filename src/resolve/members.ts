// Finds `name` on a value: in a module's exports, or in a type and then its bases.
import { isOperation, Op, type Role } from "../ir/expr"
import { Flag, has, isTypeKind } from "../ir/facts"
import { preferring } from "../platform/lists"
import { symbolsFor } from "./choice"
import type { Context } from "./context"
import { memberTypeArgs, signatureOf } from "./generics"
import { basesOf, distanceTo, holderOf, isStatic, ownMembers } from "./hierarchy"
import { findInScope, inSpaceFrom } from "./names"
import { isPrelude } from "./prelude"
import { rulesOf, scopesOf } from "./scopes"
import {
  classOf,
  type External,
  external,
  type Instance,
  type SourceFile,
  type Sym,
  type Symbols,
  substitute,
  typeArgsOf,
  UNKNOWN_VALUE,
  unionOf,
  type Value,
} from "./values"

/** A member that is sought, and the file that asks. */
export interface Query {
  context: Context
  name: string
  role: Role
  from: SourceFile
}

const PARAM = /^#param(\d+)$/

/** A member of a value, or undefined if it is known to have none. */
export function findMember(query: Query, of: Value): Value | undefined {
  const { context, name, role, from } = query
  const found = declaredMember(query, of)
  if (found && found.k !== "external") return found
  // Awaiting a plain value gives the value, and so does taking the first of a single result.
  const isItself = of.k !== "union" && (name === Op.await || (name === Op.item(0) && of.k !== "tuple"))
  return rulesOf(from).findMember?.(of, name, { resolver: context, from, scope: -1, role }) ?? (isItself ? of : found)
}

function declaredMember(query: Query, of: Value): Value | undefined {
  const { context, name, role, from } = query
  if (isOperation(name) && isPartOfSignature(name)) return partOfSignature(context, of, name)
  switch (of.k) {
    case "unknown":
    case "local":
      return UNKNOWN_VALUE
    case "external":
      return externalMember(of, name)
    case "module":
      return moduleMember(query, of.file)
    case "space":
      return symbolsFor(context, inSpaceFrom(context, from, of.name, name), role, from)
    case "param":
      return name === Op.class ? classOf(of) : findMember(query, of.bound)
    case "tuple":
      return name === Op.element || name === Op.index ? unionOf(of.items) : of.items[Number(name)]
    case "record":
      return of.field(name)
    case "function":
      return undefined
    case "union": {
      const found = of.items.flatMap((item) => findMember(query, item) ?? [])
      return found.length > 0 ? unionOf(found) : undefined
    }
    case "symbols":
      return staticMember(query, of)
    case "instance":
      if (name === Op.class) return classOf(of.basesOnly ? basesOf(context, of)[0] : of)
      if (name === Op.super) return superOf(context, of)
      return instanceMember({ query, receiver: of, wantsStatic: false, seen: [] }, of)
  }
}

const isPartOfSignature = (name: string): boolean => name === Op.result || name === Op.receiver || PARAM.test(name)

function partOfSignature(context: Context, of: Value, name: string): Value | undefined {
  const signature = signatureOf(context, of)
  if (name === Op.result) return signature?.result()
  if (name !== Op.receiver) return signature?.items[Number(PARAM.exec(name)?.[1])]
  // A receiver of which nothing is known still hides those further out.
  return signature?.receiver?.k === "unknown" ? external() : signature?.receiver
}

function externalMember(of: External, name: string): Value {
  if (name === Op.class) return of
  if (isOperation(name) || of.generic === "member") return UNKNOWN_VALUE
  return { k: "external", name, from: of.from, generic: of.generic && "member" }
}

function superOf(context: Context, of: Instance): Value {
  const bases = basesOf(context, of)
  return bases.length > 1 ? { ...of, basesOnly: true } : (bases[0] ?? external())
}

function moduleMember(query: Query, file: SourceFile): Value | undefined {
  const { context, name, role } = query
  const found = findInScope(context, scopesOf(file), -1, name, role, "outside")
  if (found || name === Op.whole) return found
  const [whole] = context.boundIn(file, -1, Op.whole)
  return whole && context.guarded(whole, () => findMember(query, context.evaluate(file, whole.value)))
}

function staticMember(query: Query, of: Symbols): Value | undefined {
  const { context, name, role, from } = query
  for (const { file, index, decl } of of.symbols) {
    if (decl.kind !== "module") continue
    const found = findInScope(context, scopesOf(file), index, name, role, file === from ? "inside" : "outside")
    if (found) return found
  }
  if (!of.symbols.some(({ decl }) => isTypeKind(decl.kind))) return undefined
  const receiver = context.instanceOf(of)
  if (receiver.k === "symbols") return undefined // an alias of itself
  const isPlain = receiver.k === "instance" && !isOperation(name)
  const found = isPlain ? instanceMember({ query, receiver, wantsStatic: true, seen: [] }, receiver) : undefined
  const member = found && found.k !== "external" ? found : findMember(query, receiver)
  return member?.k === "symbols" ? { ...member, receiver: of } : member
}

interface Search {
  query: Query
  receiver: Value
  wantsStatic: boolean
  seen: Sym[]
}

/** Searches a type, then its bases. A library's base may have any member, but only as a last resort. */
function instanceMember(search: Search, of: Instance): Value | undefined {
  const { query, receiver, wantsStatic, seen } = search
  const { context, name, role } = query
  if (seen.includes(of.type)) return undefined
  seen.push(of.type)

  const own = of.basesOnly ? undefined : symbolsFor(context, ownMembers(context, of.type, name), role, context.file)
  if (own) {
    // Where members are in scope by name, static ones and the others are named together.
    const isOneNamespace = has(of.type.decl, Flag.membersInScope) || has(own.symbols[0].decl, Flag.overloaded)
    const symbols = isOneNamespace ? own.symbols : preferring(own.symbols, (one) => isStatic(one) === wantsStatic)
    return { k: "symbols", symbols, receiver, typeArgs: memberTypeArgs(context, of, symbols[0], receiver) }
  }
  const generated = of.basesOnly ? undefined : generatedMember(query, of)
  if (generated) return generated

  let best = isPrelude(of.type.file) && !isOperation(name) ? external(name) : undefined
  const bases = basesOf(context, of)
  const content = contentOf(context, of)
  for (const base of content ? [...bases, content] : bases) {
    const found = base.k === "instance" ? instanceMember(search, base) : declaredMember(query, base)
    if (found && (!best || supersedes(context, of, found, best))) best = found
  }
  return best
}

function generatedMember({ context, name, role, from }: Query, of: Instance): Value | undefined {
  return rulesOf(of.type.file).generatedMember?.(of, name, { resolver: context, from, scope: -1, role })
}

/** The first base's member stands, unless a later base overrides that very member, as in a diamond. */
function supersedes(context: Context, of: Instance, later: Value, first: Value): boolean {
  if (first.k === "external" || first.k === "unknown") return later.k !== "external" && later.k !== "unknown"
  if (later.k !== "symbols" || first.k !== "symbols") return false
  const holder = holderOf(context, later.symbols[0])
  const overridden = holderOf(context, first.symbols[0])
  if (holder?.k !== "instance" || overridden?.k !== "instance") return false
  if (!has(of.type.decl, Flag.embeds)) return Number.isFinite(distanceTo(context, holder, overridden.type))
  return distanceTo(context, of, holder.type) < distanceTo(context, of, overridden.type)
}

/** What a type passes its missing members on to: the type that it is defined as, or a smart pointer's content. */
function contentOf(context: Context, of: Instance): Value | undefined {
  const { file, decl, index } = of.type
  const content = decl.type ?? scopesOf(file).declaredIn(index, Op.deref)[0]?.decl.type
  return content && substitute(context.evaluate(file, content), typeArgsOf(of))
}
