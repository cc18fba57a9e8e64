import type { Role } from "../../ir/expr"
import { isTypeKind, isValueKind, type SymbolKind } from "../../ir/facts"
import { nearestTo } from "../../platform/lists"
import type { Resolver, Rules } from "../../resolve/rules"
import { external, symbolIn, symbolsOf, type Value } from "../../resolve/values"
import { javaFit } from "./conversions"
import { generatedMember } from "./lombok"
import { JAVA_PRELUDE } from "./prelude"

export const packageSpace = (name: string): string => `java:${name}`

export const javaRules: Rules = {
  prelude: JAVA_PRELUDE,
  fit: javaFit,
  generatedMember,
  choose(symbols, role, from) {
    const possible = symbols.filter(({ decl }) => suits(decl.kind, role))
    // Several modules of a build may each have a class of the same full name.
    return possible.length > 1 && possible.every(({ decl }) => isTypeKind(decl.kind))
      ? nearestTo(from.path, possible)
      : possible
  },
  resolveModule(dotted, { resolver, from }) {
    const simple = dotted.slice(dotted.lastIndexOf(".") + 1)
    const standard = dotted.startsWith("java.") ? resolver.inPrelude(from, simple) : undefined
    return findQualified(dotted, resolver) ?? standard ?? external(simple, dotted)
  },
  findMember(of, name, { resolver, from, role }) {
    const object = role === "call" && of.k !== "space" ? symbolIn(resolver.inPrelude(from, "Object")) : undefined
    return object && symbolsOf(resolver.declaredIn(object.file, object.index, name))
  },
}

/** Methods, variables and types are named apart. */
function suits(kind: SymbolKind, role: Role): boolean {
  if (role === "call") return kind === "method" || kind === "function"
  return isTypeKind(kind) || (role === "value" && isValueKind(kind))
}

/** A package, a type in one, or a member of such a type. */
function findQualified(dotted: string, resolver: Resolver): Value | undefined {
  const dot = dotted.lastIndexOf(".")
  const prefix = dotted.slice(0, Math.max(dot, 0))
  const name = dotted.slice(dot + 1)
  const declared = symbolsOf(nearestTo(resolver.file.path, resolver.inSpace(packageSpace(prefix), name)))
  if (declared) return declared
  if (resolver.hasSpace(packageSpace(dotted))) return { k: "space", name: packageSpace(dotted) }
  const outer = /(^|\.)[A-Z][^.]*$/.test(prefix) ? findQualified(prefix, resolver) : undefined
  if (outer?.k !== "symbols") return undefined
  const found = resolver.member(outer, name, "value")
  return found?.k === "symbols" ? found : resolver.member(outer, name, "call")
}
