import { Op } from "../../ir/expr"
import type { Resolver, Role, Rules, SourceFile, Value } from "../legacy-rules"
import { anyOf, isKnown, type Lookup, optionsOf, refine } from "../narrowing"
import { resolveModule, submodule } from "./modules"
import { PRELUDE } from "./prelude"

const UNKNOWN_VALUE: Value = { k: "unknown" }

export const pythonRules: Rules = {
  prelude: PRELUDE,
  callMember: "__call__",
  resolveModule,
  lookUp,
  // Importing from a submodule binds its name in the package too.
  missingName: (name, from, resolver) => submodule({ k: "module", file: from }, name, resolver),
  missingMember(of, name, resolver, _from, role) {
    if (/^\d+$/.test(name)) return of.k === "union" ? undefined : (resolver.member(of, Op.index, role) ?? UNKNOWN_VALUE)
    // `Stack[int]` is still the class.
    if (of.k === "symbols" && name === Op.index) return of
    return name.startsWith("#") ? undefined : submodule(of, name, resolver)
  },
}

function lookUp(lookup: Lookup, role: Role, file: SourceFile, resolver: Resolver): Value | undefined {
  const at = (position: number): Value => resolver.evaluate(file, lookup.items[position]!)
  switch (lookup.name) {
    case "#describe": {
      const value = at(0)
      return resolver.member(value, "__get__", "call")?.k === "symbols" ? at(1) : value
    }
    case "#declare": {
      // An assignment narrows an annotated variable to the class of its value, unless that would lose type arguments.
      const options = optionsOf(at(1))
      const isExact = (value: Value): boolean =>
        value.k === "symbols" || (value.k === "instance" && !value.type.decl.typeParams)
      return (options.length > 0 && options.every(isExact)) || !isKnown(at(0)) ? anyOf(options) : at(0)
    }
    default:
      return refine(lookup, role, file, resolver)
  }
}
