import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Resolver, Rules } from "../../resolve/rules"
import type { SourceFile, Value } from "../../resolve/values"
import { constantAt, dispatch, findConstant } from "./methods"
import { PRELUDE } from "./prelude"

export const rubyRules: Rules = {
  prelude: PRELUDE,
  dispatch,
  findName: findConstant,
  resolveModule(specifier, { from, resolver }) {
    if (specifier.startsWith("::")) return constantAt(specifier, resolver)
    const file = specifier.endsWith(".rb") ? specifier : `${specifier}.rb`
    return file.startsWith(".")
      ? resolver.moduleAt(joinPath(folderOf(from.path), file))
      : onLoadPath(file, from, resolver)
  },
}

/** The load path is set at run time. By convention it holds each gem's `lib`, and the folder of the tests. */
function onLoadPath(file: string, from: SourceFile, resolver: Resolver): Value | undefined {
  const candidates = resolver.workspace.named(baseName(file)).filter((path) => path !== from.path)
  const roots = [...foldersUp(folderOf(from.path))].flatMap((folder) => [
    joinPath(folder, "lib"),
    ...(/^$|(^|\/)(lib|test|spec)$/.test(folder) ? [folder] : []),
  ])
  const path =
    roots.map((root) => joinPath(root, file)).find((near) => candidates.includes(near)) ??
    candidates.find((other) => other.endsWith(`/lib/${file}`))
  return path === undefined ? undefined : resolver.moduleAt(path)
}
