import { isOperation, Op, type Role } from "../../ir/expr"
import { enclosing, isTypeKind } from "../../ir/facts"
import { firstOf } from "../../platform/lists"
import type { Resolver, Rules } from "../../resolve/rules"
import { external, filterSymbols, type SourceFile, symbolsOf, type Value } from "../../resolve/values"
import { fit, withoutNull } from "./conversions"
import {
  findName,
  GLOBAL_NAMESPACE,
  inNamespace,
  isBlock,
  namespaceOf,
  outermostUsings,
  pathOfBlock,
  reachable,
  usedIn,
} from "./names"
import { CSHARP_PRELUDE } from "./prelude"
import { extensionsIn, INDEXER, NULLABLE, typesIn } from "./spaces"

const OBJECT_MEMBERS = new Set(["ToString", "Equals", "GetHashCode", "GetType", "MemberwiseClone", "HasFlag"])

export const csharpRules: Rules = {
  prelude: CSHARP_PRELUDE,
  findName,
  fit,
  /** `Task` and `Task<T>` are different types. */
  dispatch({ name, plain, typeArgCount }, { resolver, from, role }) {
    const found = resolver.find(from, plain, role === "value" ? "type" : role)
    if (found.k !== "symbols") return found
    const fitting = filterSymbols(found, ({ decl }) => decl.typeParams?.length === typeArgCount)
    if (fitting || !isTypeKind(found.symbols[0].decl.kind)) return fitting ?? found
    return resolver.inPrelude(from, name) ?? external(name)
  },
  resolveModule(specifier, { from, resolver, scope }) {
    if (specifier === "global::") return GLOBAL_NAMESPACE
    // What a using directive names is looked up without the directives beside it.
    const blocks = [...enclosing(from.surface.decls, scope)].filter(([, decl]) => isBlock(decl))
    const paths = [...blocks.map(([, decl]) => pathOfBlock(decl)), ""]
    return firstOf(paths, (path) => inNamespace(path, specifier, from, resolver))
  },
  findMember(of, name, { resolver, from, role }) {
    const namespace = namespaceOf(of)
    if (namespace !== undefined) return inNamespace(namespace, name, from, resolver) ?? external(name)
    if (name === Op.index) return of.k === "instance" ? resolver.member(of, INDEXER, "value") : undefined
    if (isOperation(name) || of.k === "union") return undefined
    const found =
      inOtherParts(of, name, role, resolver) ?? (role === "call" ? extension(of, name, from, resolver) : undefined)
    if (found) return found
    if (of.k === "function" && name === "Invoke") return of
    if (name === "Value" && of.k === "external" && of.name.endsWith(NULLABLE))
      return { ...of, name: withoutNull(of.name) }
    // A nullable value of the project's own is on record as the value itself.
    if (name === "Value" && of.k === "instance" && ["struct", "enum"].includes(of.type.decl.kind)) return of
    return OBJECT_MEMBERS.has(name) ? external(name) : undefined
  },
}

/** What a partial type inherits through the base list of another of its parts. */
function inOtherParts(of: Value, name: string, role: Role, resolver: Resolver): Value | undefined {
  if (of.k !== "instance") return undefined
  const { opens, space, name: typeName } = of.type.decl
  if (opens === undefined || !space?.startsWith(typesIn(""))) return undefined
  const parts = resolver.inSpace(space, typeName).filter((part) => part !== of.type && part.decl.opens === opens)
  const extensions = resolver
    .inSpace(extensionsIn(space.slice(typesIn("").length)), name)
    .filter(({ file, decl }) => file.surface.decls[decl.parent]?.opens === opens)
  return (
    symbolsOf(extensions) ??
    resolver.guarded(of.type.decl, () =>
      parts
        .flatMap((type) => resolver.basesOf({ ...of, type }))
        .map((base) => resolver.member(base, name, role))
        .find((found) => found?.k === "symbols"),
    )
  )
}

function extension(receiver: Value, name: string, from: SourceFile, resolver: Resolver): Value | undefined {
  if (receiver.k === "symbols") return undefined
  const symbols = resolver.workspace
    .memo(`cs sight:${from.path}`, () => namespacesInSight(from, resolver))
    .flatMap((namespace) => reachable(resolver.inSpace(extensionsIn(namespace), name), from, resolver))
    .filter(({ file, decl }) => accepts(resolver.evaluate(file, decl.params?.[0]), receiver, resolver))
  return symbolsOf(symbols, receiver)
}

function namespacesInSight(from: SourceFile, resolver: Resolver): string[] {
  const blocks = from.surface.decls.flatMap((decl, index) => (isBlock(decl) ? { file: from, index, decl } : []))
  const used = usedIn([...blocks, ...outermostUsings(from, resolver)], resolver).flatMap((value) =>
    value.k === "instance" ? (value.type.decl.space?.slice(typesIn("").length) ?? []) : (namespaceOf(value) ?? []),
  )
  return [...new Set(["", ...blocks.map(({ decl }) => pathOfBlock(decl)), ...used])]
}

/** Whether an extension method's first parameter takes the receiver. */
function accepts(parameter: Value, receiver: Value, resolver: Resolver): boolean {
  if (parameter.k === "param") return parameter.bound.k === "unknown" || accepts(parameter.bound, receiver, resolver)
  if (parameter.k === "external" && parameter.name === "object") return true
  return resolver.lineage(receiver).some((type) => {
    if (type.k === "external")
      return parameter.k === "external" && withoutNull(parameter.name) === withoutNull(type.name)
    if (type.k === "instance") return parameter.k === "instance" && parameter.type === type.type
    return type.k === parameter.k && type.k !== "union"
  })
}
