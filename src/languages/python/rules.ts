import { isOperation, Op } from "../../ir/expr"
import type { Rules } from "../../resolve/rules"
import { UNKNOWN_VALUE } from "../../resolve/values"
import { resolveModule, submodule } from "./modules"
import { PRELUDE } from "./prelude"

export const pythonRules: Rules = {
  prelude: PRELUDE,
  resolveModule,
  // Importing from a submodule binds its name in the package too.
  findName: (name, site) =>
    site.resolver.inSight(name, site) ?? submodule({ k: "module", file: site.from }, name, site.resolver),
  findMember(of, name, { resolver, role }) {
    if (/^\d+$/.test(name)) return of.k === "union" ? undefined : (resolver.member(of, Op.index, role) ?? UNKNOWN_VALUE)
    // `Stack[int]` is still the class.
    if (of.k === "symbols" && name === Op.index) return of
    return isOperation(name) ? undefined : submodule(of, name, resolver)
  },
}
