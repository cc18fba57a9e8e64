import { Op } from "../../ir/expr"
import { isTypeKind } from "../../ir/facts"
import type { Resolver, Role, Rules, SourceFile, Sym, Value } from "../legacy-rules"
import { fit, nullable, withoutNull } from "./conversions"
import {
  findName,
  GLOBAL_NAMESPACE,
  inNamespace,
  isBlock,
  namespaceOf,
  outermostUsings,
  pathOfBlock,
  usedIn,
} from "./names"
import { CSHARP_PRELUDE } from "./prelude"
import { extensionsIn, INDEXER, NULLABLE, typesIn } from "./spaces"

const OBJECT_MEMBERS = new Set(["ToString", "Equals", "GetHashCode", "GetType", "MemberwiseClone", "HasFlag"])

export const csharpRules: Rules = {
  prelude: CSHARP_PRELUDE,
  overloads: true,
  findName,
  fit,
  lookUp({ name, items: [subject, ...given] }, role, file, resolver) {
    if (name === NULLABLE) return nullable(resolver.evaluate(file, subject!))
    const found = resolver.find(file, subject!, role === "value" ? "type" : role)
    if (found.k !== "symbols") return found
    const symbols = found.symbols.filter(({ decl }) => decl.typeParams?.length === given.length)
    if (symbols.length > 0) return { ...found, symbols }
    return isTypeKind(found.symbols[0]!.decl.kind) ? (resolver.inPrelude(file, name) ?? { k: "external", name }) : found
  },
  resolveModule(specifier, from, resolver, scope) {
    if (specifier === "global::") return GLOBAL_NAMESPACE
    // What a using directive names is looked up without the directives beside it.
    for (let at = scope; at >= 0; at = from.surface.decls[at]!.parent) {
      const decl = from.surface.decls[at]!
      const found = isBlock(decl) && inNamespace(pathOfBlock(decl), specifier, from, resolver)
      if (found) return found
    }
    return inNamespace("", specifier, from, resolver)
  },
  missingMember(of, name, resolver, from, role) {
    const namespace = namespaceOf(of)
    if (namespace !== undefined) return inNamespace(namespace, name, from, resolver) ?? { k: "external", name }
    if (name === Op.index) return of.k === "instance" ? resolver.member(of, INDEXER, "value") : undefined
    if (name.startsWith("#") || of.k === "union") return undefined
    const found =
      inOtherParts(of, name, role, resolver) ?? (role === "call" ? extension(of, name, from, resolver) : undefined)
    if (found) return found
    if (of.k === "function" && name === "Invoke") return of
    if (name === "Value" && of.k === "external" && of.name.endsWith(NULLABLE))
      return { ...of, name: withoutNull(of.name) }
    // A nullable value of the project's own is on record as the value itself.
    if (name === "Value" && of.k === "instance" && ["struct", "enum"].includes(of.type.decl.kind)) return of
    return OBJECT_MEMBERS.has(name) ? { k: "external", name } : undefined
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
  if (extensions.length > 0) return { k: "symbols", symbols: extensions }
  return resolver.guarded(of.type.decl, () =>
    parts
      .flatMap((type) => resolver.basesOf({ ...of, type }))
      .map((base) => resolver.member(base, name, role))
      .find((found) => found?.k === "symbols"),
  )
}

function extension(receiver: Value, name: string, from: SourceFile, resolver: Resolver): Value | undefined {
  if (receiver.k === "symbols") return undefined
  const symbols = resolver.workspace
    .memo(`cs sight:${from.path}`, () => namespacesInSight(from, resolver))
    .flatMap((namespace) => resolver.inSpace(extensionsIn(namespace), name))
    .filter(({ file, decl }) => accepts(resolver.evaluate(file, decl.params![0]!), receiver, resolver, new Set()))
  return symbols.length > 0 ? { k: "symbols", symbols, receiver } : undefined
}

function namespacesInSight(from: SourceFile, resolver: Resolver): string[] {
  const blocks = from.surface.decls.flatMap((decl, index) => (isBlock(decl) ? { file: from, index, decl } : []))
  const used = usedIn([...blocks, ...outermostUsings(from, resolver)], resolver).flatMap((value) =>
    value.k === "instance" ? (value.type.decl.space?.slice(typesIn("").length) ?? []) : (namespaceOf(value) ?? []),
  )
  return [...new Set(["", ...blocks.map(({ decl }) => pathOfBlock(decl)), ...used])]
}

/** Whether an extension method's first parameter takes the receiver. */
function accepts(parameter: Value, receiver: Value, resolver: Resolver, seen: Set<Sym>): boolean {
  if (parameter.k === "param")
    return parameter.bound.k === "unknown" || accepts(parameter.bound, receiver, resolver, seen)
  if (parameter.k === "external" && parameter.name === "object") return true
  if (receiver.k === "param") return accepts(parameter, receiver.bound, resolver, seen)
  if (receiver.k === "union") return receiver.items.some((item) => accepts(parameter, item, resolver, seen))
  if (receiver.k !== "instance")
    return receiver.k === "external"
      ? parameter.k === "external" && withoutNull(parameter.name) === withoutNull(receiver.name)
      : receiver.k === parameter.k
  if (parameter.k === "instance" && parameter.type === receiver.type) return true
  if (seen.has(receiver.type)) return false
  seen.add(receiver.type)
  return resolver.basesOf(receiver).some((base) => accepts(parameter, base, resolver, seen))
}
