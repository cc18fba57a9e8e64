import { Op } from "../../ir/expr"
import type { Rules } from "../../resolve/rules"
import { implementedBy } from "./interfaces"
import { importNamed, resolvePackage } from "./packages"
import { chooseTwin } from "./platforms"

export const BASIC_TYPE = /^(bool|byte|rune|string|error|any|uintptr|u?int(8|16|32|64)?|float(32|64)|complex(64|128))$/
const PREDECLARED =
  /^(_|append|cap|clear|close|comparable|complex|copy|delete|imag|len|make|max|min|new|panic|print|println|real|recover)$/

export const goRules: Rules = {
  prelude: `
    slice<T>
      #element #index: T
    map<K, V>
      #key: K
      #element #index: V
    chan<T>
      #key #element: T
    append<S>(...S): S
    min max<T>(...T): T
  `,
  resolveModule: resolvePackage,
  choose: (symbols, _role, from) => (symbols.length > 1 ? chooseTwin(symbols, from) : symbols),
  implicitBases: implementedBy,
  findName(name, site) {
    const found = site.resolver.inSight(name, site)
    return found || BASIC_TYPE.test(name) || PREDECLARED.test(name) ? found : importNamed(name, site)
  },
  findMember(of, name, { resolver }) {
    if (name !== Op.key && name !== Op.element) return undefined
    // A loop over a function gets what that passes to its callback.
    const callback = resolver.member(of, Op.param(0), "value")
    return callback && resolver.member(callback, Op.param(name === Op.key ? 0 : 1), "value")
  },
}
