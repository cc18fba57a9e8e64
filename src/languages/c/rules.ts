import { Flag, isTypeKind } from "../../ir/facts"
import type { Resolver, Role, Rules, SourceFile, Sym, Value } from "../legacy-rules"
import { definitionsOf } from "./definitions"
import { includedFiles } from "./includes"
import { acceptorFor, Linkage, meaningOf } from "./linkage"
import { definedIn, isSourceFile, promisedIn, TAG } from "./spaces"

export const cRules: Rules = {
  findName: (name, role, from, _scope, resolver) => findName(name, role, from, resolver),
  definitionsOf,
  resolveModule(specifier, from, resolver) {
    const options = includedFiles(specifier, from.path, resolver.workspace)
    if (options.length === 0) return undefined
    return (options.length === 1 && resolver.moduleAt(options[0]!.path)) || { k: "unknown" }
  },
}

/** The file's own definitions, then those of its headers, then the linker's. A prototype is never the answer. */
function findName(written: string, role: Role, from: SourceFile, resolver: Resolver): Value | undefined {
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
  return spaces.some((space) => resolver.providers(space, name).length > 0) ? { k: "unknown" } : undefined
}

/** An external name, which another branch of `#if` may leave to another file. */
const isStandIn = ({ decl }: Sym): boolean => Boolean(decl.flags & Flag.exported) && !isTypeKind(decl.kind)
