import type { Site } from "../../resolve/rules"
import { external, UNKNOWN_VALUE, type Value } from "../../resolve/values"
import { packageSpace } from "../java/rules"

/** Starts a specifier that is a package of the project, or else unknown. */
export const PACKAGE_ONLY = "package "

/** A package, or a path into the longest package that declares its next part. */
export function resolveImport(specifier: string, { from, resolver }: Site): Value | undefined {
  if (specifier.startsWith(PACKAGE_ONLY)) {
    const name = packageSpace(specifier.slice(PACKAGE_ONLY.length))
    return resolver.hasSpace(name) ? { k: "space", name } : UNKNOWN_VALUE
  }
  const parts = specifier.split(".")
  for (let cut = parts.length - 1; cut >= 0; cut--) {
    let found: Value | undefined = { k: "space", name: packageSpace(parts.slice(0, cut).join(".")) }
    for (const part of parts.slice(cut))
      found = found?.k === "external" ? undefined : found && resolver.member(found, part, "value")
    if (found?.k === "symbols") return found
  }
  if (resolver.hasSpace(packageSpace(specifier))) return { k: "space", name: packageSpace(specifier) }
  const name = parts.at(-1) ?? specifier
  const standard = /^(java|kotlin)\./.test(specifier) ? resolver.inPrelude(from, name) : undefined
  return standard ?? external(name, specifier)
}
