import { Op } from "../../ir/expr"
import type { Rules } from "../legacy-rules"
import { implementedBy } from "./interfaces"
import { filesOfPackage, importNamed, resolvePackage } from "./packages"
import { chooseTwin } from "./platforms"

export const BASIC_TYPE = /^(bool|byte|rune|string|error|any|uintptr|u?int(8|16|32|64)?|float(32|64)|complex(64|128))$/
const PREDECLARED = /^(append|cap|clear|close|copy|delete|len|max|min|panic|print|println|recover)$/

export const goRules: Rules = {
  manifests: /(^|\/)go\.(mod|work)$/,
  prelude: `
    slice<T>
      #element: T
      #index: T
    map<K, V>
      #key: K
      #element: V
      #index: V
    chan<T>
      #key: T
      #element: T
    append<S>(...S): S
    min<T>(...T): T
    max<T>(...T): T
  `,
  conversions: true,
  nearestBaseWins: true,
  resolveModule: resolvePackage,
  filesOfSpace: filesOfPackage,
  narrow: chooseTwin,
  implicitBases: implementedBy,
  missingName: (name, from, resolver) =>
    BASIC_TYPE.test(name) || PREDECLARED.test(name) ? undefined : importNamed(name, from, resolver),
  /** `Map[int]` and `handlers[key]` read alike, until it is known what stands before the bracket. */
  lookUp({ items: [operand, index] }, role, file, resolver) {
    const value = resolver.evaluate(file, operand!)
    if (value.k !== "symbols") return resolver.member(value, Op.index, role)
    return { ...value, given: [resolver.instanceOf(resolver.find(file, index!, "type"), [])] }
  },
  missingMember(of, name, resolver) {
    if (name !== Op.key && name !== Op.element) return undefined
    // A loop over a function gets what that passes to its callback.
    const callback = resolver.member(of, Op.param(0), "value")
    return callback && resolver.member(callback, Op.param(name === Op.key ? 0 : 1), "value")
  },
}
