import { folderOf, joinPath } from "../paths"
import type { Rules } from "../rules"

const EXTENSIONS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs"]

export const typescriptRules: Rules = {
  prelude: `
    Array<T>
      #element: T
      #index: T
      map<U>((T) => U): Array<U>
      filter((T) => ?): Array<T>
    Promise<T>
      #await: T
  `,
  resolveModule(specifier, from, resolver) {
    if (!specifier.startsWith(".")) return undefined
    const path = joinPath(folderOf(from.path), specifier)
    const stems = [path.replace(/\.[cm]?jsx?$/, ""), joinPath(path, "index")]
    const candidates = [path, ...stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension))]
    const found = candidates.find((candidate) => resolver.workspace.exists(candidate))
    return found === undefined ? undefined : resolver.moduleAt(found)
  },
}
