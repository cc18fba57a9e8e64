import type { Send } from "../../ir/expr"
import type { Rules, Site } from "../../resolve/rules"
import { external, type Value } from "../../resolve/values"
import { cRules } from "../c/rules"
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
  resolveModule: (specifier, site) => (specifier === "::" ? GLOBAL_NAMESPACE : cRules.resolveModule?.(specifier, site)),
  findName: (name, { role, from, scope, resolver }) => new NameSearch(name, role, from, resolver).outwards(scope),
  findMember,
  dispatch: besideArguments,
  fit,
}

function besideArguments({ name, plain, receivers }: Send, { role, from, resolver }: Site): Value {
  const found = resolver.find(from, plain, role)
  if (found.k === "symbols") return found
  const search = new NameSearch(name, role, from, resolver)
  for (const argument of receivers) {
    const value = resolver.evaluate(from, argument)
    const beside = value.k === "instance" ? search.besideType(value.type) : undefined
    if (beside) return beside
  }
  return found
}

function findMember(of: Value, name: string, { role, from, resolver }: Site): Value | undefined {
  const namespace = namespaceOf(of)
  if (namespace !== undefined) {
    const isOpen = namespace === "" || namespace === "std"
    return new NameSearch(name, role, from, resolver).inNamespace(namespace) ?? (isOpen ? external(name) : undefined)
  }
  const accessor = ACCESSORS.get(name)
  if (!accessor) return undefined
  const standard = resolver.member(of, accessor, "call")
  if (standard?.k === "symbols") return standard
  // A plain pointer is on record as what it points to.
  return { k: "function", items: [], result: () => of }
}
