import { Flag, isTypeKind } from "../../ir/facts"
import type { Rules, Site } from "../../resolve/rules"
import { type Sym, symbolsOf, UNKNOWN_VALUE, type Value } from "../../resolve/values"
import { areVariants, definitionsOf } from "./definitions"
import { includedFiles } from "./includes"
import { acceptorFor, Linkage, meaningOf } from "./linkage"
import { definedIn, isSourceFile, promisedIn, TAG } from "./spaces"

export const cRules: Rules = {
  findName,
  findMember: fieldAt,
  definitionsOf,
  areVariants,
  resolveModule(specifier, { from, resolver }) {
    const [only, rival] = includedFiles(specifier, from.path, resolver.workspace)
    return only && ((!rival && resolver.moduleAt(only.path)) || UNKNOWN_VALUE)
  },
}

/** The file's own definitions, then those of its headers, then the linker's. A prototype is never the answer. */
function findName(written: string, { role, from, resolver }: Site): Value | undefined {
  const linkage = Linkage.of(resolver)
  const name = written.replace(TAG, "")
  const suits = acceptorFor(written, role, role === "value")
  const accepts = (symbol: Sym): boolean => suits(symbol) && !(symbol.decl.flags & Flag.abstract)
  const own = linkage.unitOf(from).flatMap((file) => resolver.declaredIn(file, -1, name).filter(accepts))
  const seen = own.length > 0 ? own : linkage.inHeaders(definedIn(""), name, from, accepts)
  const isFinal = seen.some((symbol) => isSourceFile(symbol.file.path) || !isStandIn(symbol))
  if (isFinal || role === "type" || name !== written) return meaningOf(seen, role)
  const found = meaningOf([...linkage.linked("", name, from, accepts), ...seen], role)
  if (found) return found
  // A file that includes nothing is a piece of another, and sees what that one does.
  const spaces = from.surface.spaces.length > 0 ? [promisedIn("")] : [promisedIn(""), definedIn("")]
  return spaces.some((space) => resolver.providers(space, name).length > 0) ? UNKNOWN_VALUE : undefined
}

/** The field that an initializer fills at a position, or that a structured binding reads there. */
export function fieldAt(of: Value, position: string, { resolver }: Site): Value | undefined {
  if (of.k !== "instance" || !/^\d+$/.test(position) || of.type.decl.bases) return undefined
  const members = resolver.membersOf(of.type)
  if (members.some(({ decl }) => decl.kind === "constructor")) return undefined
  const fields = members.filter(({ decl }) => decl.kind === "field" && !(decl.flags & Flag.static))
  return symbolsOf(fields.slice(Number(position), Number(position) + 1))
}

/** An external name, which another branch of `#if` may leave to another file. */
const isStandIn = ({ decl }: Sym): boolean => Boolean(decl.flags & Flag.exported) && !isTypeKind(decl.kind)
