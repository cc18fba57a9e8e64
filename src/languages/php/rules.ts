import type { Role } from "../../ir/expr"
import { isTypeKind, type SymbolKind } from "../../ir/facts"
import { preferring } from "../../platform/lists"
import { folderOf, joinPath } from "../../platform/paths"
import type { Rules } from "../../resolve/rules"
import { external, symbolsOf } from "../../resolve/values"

/** PHP ignores the case of a namespace. */
export const namespaceSpace = (namespace: string): string => `php:${namespace.toLowerCase()}`

export const phpRules: Rules = {
  prelude: `
    array<K, V>
      #key: K
      #element: V
      #index: V
    array_filter<V>(array<?, V>, (V)): array<?, V>
    array_map<V, U>((V) => U, array<?, V>): array<?, U>
    array_merge<A>(A): A
    array_reverse<A>(A): A
    array_slice<A>(A): A
    array_unique<A>(A): A
    array_values<A>(A): A
    array_pop<V>(array<?, V>): V
    array_shift<V>(array<?, V>): V
    current<V>(array<?, V>): V
    end<V>(array<?, V>): V
    reset<V>(array<?, V>): V
    usort<V>(array<?, V>, (V, V))
    uasort<V>(array<?, V>, (V, V))
  `,
  /** A specifier is a file's path, which has a slash, or else a full name. */
  resolveModule(specifier, { from, resolver, role }) {
    if (specifier.includes("/")) {
      return resolver.moduleAt(joinPath(folderOf(from.path), specifier)) ?? resolver.moduleAt(joinPath(specifier))
    }
    const cut = specifier.lastIndexOf("\\")
    const name = specifier.slice(cut + 1)
    const declared = resolver.inSpace(namespaceSpace(specifier.slice(0, Math.max(0, cut))), name)
    // Scripts that never run together reuse names, so a file's own declaration wins.
    const nearest = preferring(declared, ({ file }) => file === from)
    const found = symbolsOf(preferring(nearest, ({ decl }) => suits(decl.kind, role)))
    return found ?? (cut < 0 ? (resolver.inPrelude(from, name) ?? external(name)) : external(name, specifier))
  },
}

function suits(kind: SymbolKind, role: Role): boolean {
  if (role === "call") return kind === "function"
  return role === "value" || isTypeKind(kind)
}
