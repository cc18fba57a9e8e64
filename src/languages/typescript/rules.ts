import { Op } from "../../ir/expr"
import { Flag } from "../../ir/facts"
import type { Instance, Resolver, Rules, Symbols, Value } from "../legacy-rules"
import { refine } from "../narrowing"
import { resolveModule } from "./modules"
import { PRELUDE } from "./prelude"

/** Globals that every file sees: those of declaration files and `declare global`. */
export const AMBIENT_SPACE = "js:ambient"
/** Globals of files that are not modules, which only other such files are taken to use. */
export const SCRIPT_SPACE = "js:script"

const UNKNOWN_VALUE: Value = { k: "unknown" }

export const typescriptRules: Rules = {
  prelude: PRELUDE,
  // A tsconfig may extend a JSON file of any name.
  manifests: /\.json$|(^|\/)pnpm-workspace\.yaml$/,
  resolveModule,
  lookUp: refine,
  missingMember(of, name, resolver, _from, role) {
    if (of.k === "union") return undefined
    if (/^\d+$/.test(name) || name.startsWith("[")) return resolver.member(of, Op.index, role) ?? UNKNOWN_VALUE
    // A CommonJS module is its own default export.
    if (of.k === "module") return name === "default" ? (resolver.member(of, Op.whole, role) ?? of) : undefined
    if (of.k === "symbols") return functionProperty(of, name, resolver)
    if (of.k !== "instance" || name === "#any") return undefined
    if (name === Op.call) return callSignature(of, resolver)
    if (name === Op.element) return iteratedElement(of, resolver)
    const anyMember = name.startsWith("#") ? undefined : resolver.member(of, "#any", role)
    return anyMember?.k === "symbols" ? resolver.valueOf(anyMember) : undefined
  },
}

/** What `someFunction.name = …` declared. */
function functionProperty(of: Symbols, name: string, resolver: Resolver): Value | undefined {
  const symbols = of.symbols
    .flatMap(({ file, index }) => resolver.declaredIn(file, index, name))
    .filter(({ decl }) => decl.flags & Flag.static)
  return symbols.length > 0 ? { k: "symbols", symbols } : undefined
}

function callSignature(of: Instance, resolver: Resolver): Value | undefined {
  const inBase = (base: Value): Value | undefined => (base.k === "instance" ? callSignature(base, resolver) : base)
  return resolver.guarded(of.type.decl, () =>
    resolver
      .basesOf(of)
      .map(inBase)
      .find((base) => base?.k === "function"),
  )
}

function iteratedElement(of: Value, resolver: Resolver): Value | undefined {
  for (const name of ["[Symbol.iterator]", "[Symbol.asyncIterator]"]) {
    const method = resolver.member(of, name, "call")
    if (method?.k !== "symbols" || method.symbols[0]!.decl.kind !== "method") continue
    // Read as a property, the method's result has the receiver's type arguments filled in.
    const symbols = method.symbols.map((symbol) => ({ ...symbol, decl: { ...symbol.decl, kind: "property" as const } }))
    return resolver.guarded(method.symbols[0]!, () =>
      resolver.member(resolver.valueOf({ ...method, symbols }), Op.element, "value"),
    )
  }
  return undefined
}
