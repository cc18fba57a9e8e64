import { cRules } from "../c/rules"
import type { Rules } from "../legacy-rules"
import { fit } from "./conversions"
import { GLOBAL_NAMESPACE, NameSearch, namespaceOf } from "./names"
import { CPP_PRELUDE } from "./prelude"

/** The prelude's names for the operators that reach into a value. */
const ACCESSORS = new Map([
  ["operator->", "#arrow"],
  ["operator*", "#arrow"],
  ["operator[]", "#subscript"],
])

export const cppRules: Rules = {
  ...cRules,
  prelude: CPP_PRELUDE,
  overloads: true,
  callMember: "operator()",
  resolveModule: (specifier, from, resolver, scope) =>
    specifier === "::" ? GLOBAL_NAMESPACE : cRules.resolveModule?.(specifier, from, resolver, scope),
  findName: (name, role, from, scope, resolver) => new NameSearch(name, role, from, resolver).outwards(scope),
  fit,
  /** A call by a plain name, with its arguments. */
  lookUp({ name, items: [callee, ...args] }, role, file, resolver) {
    const found = resolver.find(file, callee!, role)
    if (found.k === "symbols") return found
    const search = new NameSearch(name, role, file, resolver)
    for (const argument of args) {
      const value = resolver.evaluate(file, argument)
      const beside = value.k === "instance" ? search.besideType(value.type) : undefined
      if (beside) return beside
    }
    return found
  },
  missingMember(of, name, resolver, from, role) {
    const namespace = namespaceOf(of)
    if (namespace !== undefined)
      return (
        new NameSearch(name, role, from, resolver).inNamespace(namespace) ??
        (namespace === "" || namespace === "std" ? { k: "external", name } : undefined)
      )
    const accessor = ACCESSORS.get(name)
    if (!accessor) return undefined
    const standard = resolver.member(of, accessor, "call")
    if (standard?.k === "symbols") return standard
    // A plain pointer is on record as what it points to.
    return { k: "function", items: [], result: () => of }
  },
}
