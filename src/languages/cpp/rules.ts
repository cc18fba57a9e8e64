import type { Send } from "../../ir/expr"
import type { Rules, Site } from "../../resolve/rules"
import { external, type Value } from "../../resolve/values"
import { cRules, fieldAt } from "../c/rules"
import { inherited } from "../c/spaces"
import { fit, prefer } from "./conversions"
import { generatedMember } from "./generated"
import { GLOBAL_NAMESPACE, NameSearch, namespaceOf } from "./names"
import { findOperator } from "./operators"
import { CPP_PRELUDE } from "./prelude"

export const cppRules: Rules = {
  ...cRules,
  prelude: CPP_PRELUDE,
  resolveModule: (specifier, site) => (specifier === "::" ? GLOBAL_NAMESPACE : cRules.resolveModule?.(specifier, site)),
  findName: (name, { role, from, scope, resolver }) => new NameSearch(name, role, from, resolver).outwards(scope),
  findMember,
  generatedMember,
  dispatch: (sent, site) => (sent.via === "arguments" ? besideArguments(sent, site) : findOperator(sent, site)),
  fit,
  prefer,
  // A member hides its namesakes in the bases, unless the class asks for them.
  inheritsOverloads: ({ file, decl }, resolver) => resolver.boundIn(file, decl.parent, inherited(decl.name)).length > 0,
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

function findMember(of: Value, name: string, site: Site): Value | undefined {
  const { role, from, resolver } = site
  const namespace = namespaceOf(of)
  if (namespace !== undefined) {
    const isOpen = namespace === "" || namespace === "std"
    return new NameSearch(name, role, from, resolver).inNamespace(namespace) ?? (isOpen ? external(name) : undefined)
  }
  return fieldAt(of, name, site)
}
