import { isTypeKind } from "../../ir/facts"
import { folderOf, joinPath } from "../../platform/paths"
import type { Resolver, Role, Rules, SourceFile, Sym, Value } from "../legacy-rules"

/** PHP ignores the case of a namespace. */
export const namespaceSpace = (namespace: string): string => `php:${namespace.toLowerCase()}`

export const phpRules: Rules = {
  callMember: "__invoke",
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
  /** A specifier is a file's path, which has a slash, or else what a `use` names. */
  resolveModule(specifier, from, resolver) {
    if (specifier.includes("/")) {
      const beside = resolver.moduleAt(joinPath(folderOf(from.path), specifier))
      return beside ?? resolver.moduleAt(joinPath(specifier))
    }
    const symbols = declaredAs(specifier, from, resolver)
    return symbols.length > 0 ? { k: "symbols", symbols } : undefined
  },
  /** `items` are the full names to try in turn, since a function or constant falls back to the global namespace. */
  lookUp({ name, items }, role, file, resolver): Value {
    for (const item of items) {
      if (item.k !== "builtin") return resolver.find(file, item, role)
      const symbols = declaredAs(item.name, file, resolver)
      const fitting = symbols.filter((symbol) => suits(symbol, role))
      if (symbols.length > 0) return { k: "symbols", symbols: fitting.length > 0 ? fitting : symbols }
    }
    return { k: "external", name }
  },
}

function suits({ decl }: Sym, role: Role): boolean {
  return role === "call" ? decl.kind === "function" : role === "type" ? isTypeKind(decl.kind) : true
}

/** Scripts that never run together reuse names, so a file's own declaration wins. */
function declaredAs(fullName: string, from: SourceFile, resolver: Resolver): Sym[] {
  const cut = fullName.lastIndexOf("\\")
  const symbols = resolver.inSpace(namespaceSpace(fullName.slice(0, Math.max(0, cut))), fullName.slice(cut + 1))
  const own = symbols.filter(({ file }) => file === from)
  return own.length > 0 ? own : symbols
}
