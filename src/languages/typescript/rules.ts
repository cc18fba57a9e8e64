import { isOperation, Op, type Role } from "../../ir/expr"
import { Flag, has } from "../../ir/facts"
import { firstOf } from "../../platform/lists"
import type { Resolver, Rules } from "../../resolve/rules"
import { type External, type Instance, type Symbols, symbolsOf, UNKNOWN_VALUE, type Value } from "../../resolve/values"
import { ASKS, answer } from "../templates/offers"
import { resolveModule } from "./modules"
import { PRELUDE } from "./prelude"

/** Globals that every file sees: those of declaration files and `declare global`. */
export const AMBIENT_SPACE = "js:ambient"
/** Globals of files that are not modules, which only other such files are taken to use. */
export const SCRIPT_SPACE = "js:script"

const GLOBAL_OBJECTS = new Set(["window", "globalThis", "self", "global"])

export const typescriptRules: Rules = {
  prelude: PRELUDE,
  resolveModule: (specifier, site) => (specifier.startsWith(ASKS) ? answer : resolveModule)(specifier, site),
  findMember(of, name, { resolver, role }) {
    if (of.k === "union") return undefined
    if (/^\d+$/.test(name) || name.startsWith("[")) return resolver.member(of, Op.index, role) ?? UNKNOWN_VALUE
    // A CommonJS module is its own default export.
    if (of.k === "module") return name === "default" ? (resolver.member(of, Op.whole, role) ?? of) : undefined
    if (of.k === "symbols") return functionProperty(of, name, resolver)
    if (of.k === "external") return augmentation(of, name, role, resolver)
    if (of.k !== "instance" || name === "#any") return undefined
    if (name === Op.call) return callSignature(of, resolver)
    if (name === Op.element) return iteratedElement(of, resolver)
    if (isOperation(name)) return undefined
    const anyMember = resolver.member(of, "#any", role)
    if (anyMember?.k === "symbols") return resolver.valueOf(anyMember)
    return of.type.decl.space === AMBIENT_SPACE ? inGlobalInterface(of.type.decl.name, name, resolver) : undefined
  },
}

/** What `declare global` adds to the global object, or to one of the platform's types. */
function augmentation(of: External, name: string, role: Role, resolver: Resolver): Value | undefined {
  if (of.from !== undefined || isOperation(name) || !GLOBAL_OBJECTS.has(of.name)) return undefined
  const globals: Value = { k: "space", name: AMBIENT_SPACE }
  return inGlobalInterface("Window", name, resolver) ?? resolver.member(globals, name, role)
}

/** Any number of files may add to one global interface. */
function inGlobalInterface(type: string, name: string, resolver: Resolver): Value | undefined {
  return symbolsOf(
    resolver.inSpace(AMBIENT_SPACE, type).flatMap(({ file, index }) => resolver.declaredIn(file, index, name)),
  )
}

/** What `someFunction.name = …` declared. */
function functionProperty(of: Symbols, name: string, resolver: Resolver): Value | undefined {
  const members = of.symbols.flatMap(({ file, index }) => resolver.declaredIn(file, index, name))
  return symbolsOf(members.filter(({ decl }) => has(decl, Flag.static)))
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
  return firstOf(["[Symbol.iterator]", "[Symbol.asyncIterator]"], (name) => {
    const method = resolver.member(of, name, "call")
    if (method?.k !== "symbols") return undefined
    return resolver.guarded(method.symbols[0], () =>
      resolver.member(resolver.resultOfCalling(method, []), Op.element, "value"),
    )
  })
}
