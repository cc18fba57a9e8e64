import { Flag, isTypeKind } from "../../ir/facts"
import type { Rules, Site } from "../../resolve/rules"
import { type Sym, UNKNOWN_VALUE, type Value } from "../../resolve/values"
import { definitionsOf } from "./definitions"
import { includedFiles } from "./includes"
import { acceptorFor, Linkage, meaningOf } from "./linkage"
import { definedIn, isSourceFile, promisedIn, TAG } from "./spaces"

export const cRules: Rules = {
  findName,
  definitionsOf,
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

/** An external name, which another branch of `#if` may leave to another file. */
const isStandIn = ({ decl }: Sym): boolean => Boolean(decl.flags & Flag.exported) && !isTypeKind(decl.kind)
