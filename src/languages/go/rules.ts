import type { Rules } from "../rules"
import { implementedBy } from "./interfaces"
import { filesOfPackage, packageCalled, resolvePackage } from "./packages"
import { forPlatformOf } from "./platforms"

const BUILT_IN = /^(append|cap|clear|close|complex|copy|delete|imag|len|max|min|panic|print|println|real|recover)$/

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
    append<S>(S, ...?): S
  `,
  resolveModule: resolvePackage,
  filesOfSpace: filesOfPackage,
  missingName: (name, from, resolver) => (BUILT_IN.test(name) ? undefined : packageCalled(name, from, resolver)),
  narrow: forPlatformOf,
  implicitBases: implementedBy,
}
