import { isTypeKind, isValueKind } from "../../ir/facts"
import { nearestTo } from "../../platform/lists"
import type { Resolver, Rules, Value } from "../legacy-rules"
import { javaFit } from "./conversions"
import { JAVA_PRELUDE } from "./prelude"

export const packageSpace = (name: string): string => `java:${name}`

export const javaRules: Rules = {
  prelude: JAVA_PRELUDE,
  implicitReceiver: true,
  overloads: true,
  functionalInterfaces: true,
  fit: javaFit,
  suits({ kind }, role) {
    if (role === "call") return kind === "method" || kind === "function"
    return isTypeKind(kind) || (role === "value" && isValueKind(kind))
  },
  // Several modules of a build may each have a class of the same full name.
  narrow: (symbols, from) =>
    symbols.every(({ decl }) => isTypeKind(decl.kind)) ? nearestTo(from.path, symbols) : symbols,
  resolveModule: (specifier, _from, resolver) => resolveImport(specifier, resolver),
  /** With an item it is a method reference, and without one a type's full name. */
  lookUp({ name, items: [receiver] }, _role, file, resolver) {
    if (receiver) return resolver.member(resolver.evaluate(file, receiver), name, "call")
    const simple = name.slice(name.lastIndexOf(".") + 1)
    const standard = (): Value | undefined => (name.startsWith("java.") ? resolver.inPrelude(file, simple) : undefined)
    return resolveImport(name, resolver) ?? standard() ?? { k: "external", name: simple }
  },
  missingMember(of, name, resolver, from, role) {
    const object = role === "call" && of.k !== "space" ? resolver.inPrelude(from, "Object") : undefined
    const symbols =
      object?.k === "symbols" ? resolver.declaredIn(object.symbols[0]!.file, object.symbols[0]!.index, name) : []
    return symbols.length > 0 ? { k: "symbols", symbols } : undefined
  },
}

/** A package, a type in one, or a member of such a type. */
function resolveImport(dotted: string, resolver: Resolver): Value | undefined {
  const dot = dotted.lastIndexOf(".")
  const [prefix, name] = [dotted.slice(0, Math.max(dot, 0)), dotted.slice(dot + 1)]
  const declared = resolver.inSpace(packageSpace(prefix), name)
  if (declared.length > 0) return { k: "symbols", symbols: javaRules.narrow!(declared, resolver.file) }
  if (resolver.hasSpace(packageSpace(dotted))) return { k: "space", name: packageSpace(dotted) }
  const outer = /(^|\.)[A-Z][^.]*$/.test(prefix) ? resolveImport(prefix, resolver) : undefined
  if (outer?.k !== "symbols") return undefined
  const found = resolver.member(outer, name, "value")
  return found?.k === "symbols" ? found : resolver.member(outer, name, "call")
}
