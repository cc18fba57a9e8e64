import { packageSpace } from "../java/rules"
import type { Resolver, SourceFile, Value } from "../legacy-rules"

/** A package, or a path into the longest package that declares its next part. */
export function resolveImport(specifier: string, from: SourceFile, resolver: Resolver): Value | undefined {
  const parts = specifier.split(".")
  for (let cut = parts.length - 1; cut >= 0; cut--) {
    let found: Value | undefined = { k: "space", name: packageSpace(parts.slice(0, cut).join(".")) }
    for (const part of parts.slice(cut))
      found = found?.k === "external" ? undefined : found && resolver.member(found, part, "value")
    if (found?.k === "symbols") return found
  }
  if (resolver.hasSpace(packageSpace(specifier))) return { k: "space", name: packageSpace(specifier) }
  return /^(java|kotlin)\./.test(specifier) ? resolver.inPrelude(from, parts.at(-1)!) : undefined
}
