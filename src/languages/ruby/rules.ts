import type { Send } from "../../ir/expr"
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Resolver, Rules, Site } from "../../resolve/rules"
import { type SourceFile, symbolIn, type Value } from "../../resolve/values"
import { findHelper } from "./helpers"
import { constantAt, dispatch, findConstant } from "./methods"
import { PRELUDE } from "./prelude"
import { HELPER_FILE } from "./views"

const APP_FILE = /^((?:.*\/)?app)\//

export const rubyRules: Rules = {
  prelude: PRELUDE,
  dispatch(send, site) {
    const found = dispatch(send, site)
    return found.k === "unknown" ? (amongHelpers(send, site) ?? found) : found
  },
  findName: findConstant,
  resolveModule(specifier, { from, resolver }) {
    if (specifier.startsWith("::")) return constantAt(specifier, resolver)
    const file = specifier.endsWith(".rb") ? specifier : `${specifier}.rb`
    return file.startsWith(".")
      ? resolver.moduleAt(joinPath(folderOf(from.path), file))
      : onLoadPath(file, from, resolver)
  },
}

/** A helper runs in a view, which has all the others too. A controller or a component has them as `helpers`. */
function amongHelpers({ name, via, receivers: [receiver] }: Send, site: Site): Value | undefined {
  const isOnHelpers = receiver?.k === "call" && receiver.of.k === "send" && receiver.of.name === "helpers"
  if (via !== "implicit" && !isOnHelpers) return undefined
  const app = (isOnHelpers ? APP_FILE : HELPER_FILE).exec(site.from.path)?.[1]
  if (app === undefined) return undefined
  const type = symbolIn(constantAt("::ApplicationController", site.resolver))
  return findHelper(name, app, type && { k: "instance", type, items: [] }, site)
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
