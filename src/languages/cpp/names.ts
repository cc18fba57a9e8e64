import type { Role } from "../../ir/expr"
import { enclosing, Flag, isTypeKind, qualify } from "../../ir/facts"
import type { Resolver } from "../../resolve/rules"
import { qualified, type SourceFile, type Sym, type Value } from "../../resolve/values"
import { acceptorFor, Linkage, meaningOf } from "../c/linkage"
import { blocksOf, definedIn, LEAKS, OUTER, promisedIn, TAG } from "../c/spaces"
import { generatedType } from "./generated"

const NAMESPACE = "c namespace:"
export const GLOBAL_NAMESPACE: Value = { k: "space", name: NAMESPACE }

/** The path of the namespace that a value is, if it is one. */
export function namespaceOf(value: Value): string | undefined {
  return value.k === "space" && value.name.startsWith(NAMESPACE) ? value.name.slice(NAMESPACE.length) : undefined
}

/** The search for one name, as `from` sees the project. */
export class NameSearch {
  private readonly name: string
  private readonly accepts: (symbol: Sym) => boolean

  constructor(
    written: string,
    private readonly role: Role,
    private readonly from: SourceFile,
    private readonly resolver: Resolver,
  ) {
    this.name = written.replace(TAG, "")
    const suits = acceptorFor(written, role, true)
    this.accepts = (symbol) => suits(symbol) && symbol.decl.kind !== "constructor"
  }

  /** An unqualified name: outwards from `scope` to the global namespace. */
  outwards(scope: number): Value | undefined {
    const { from, resolver, name } = this
    const found = this.enclosing(from, scope) ?? this.inNamespace("") ?? this.imported(from, -1) ?? this.leaked()
    const inConstant = Boolean((from.surface.decls[scope]?.flags ?? 0) & Flag.constant)
    if (inConstant && found?.k === "symbols" && found.receiver) {
      return { ...found, receiver: qualified(found.receiver, { isConstant: true }) }
    }
    // Defined somewhere, but by no declaration in sight.
    return (
      found ??
      (this.role === "call" && resolver.providers(definedIn(""), name).length > 0 ? { k: "unknown" } : undefined)
    )
  }

  inNamespace(path: string): Value | undefined {
    const { from, resolver, name, role, accepts } = this
    const linkage = Linkage.of(resolver)
    const own = linkage
      .unitOf(from)
      .flatMap((file) => this.blocks(file, path).flatMap((block) => resolver.declaredIn(file, block, name)))
    const spaces = role === "type" ? [definedIn(path)] : [definedIn(path), promisedIn(path)]
    const included = spaces.flatMap((space) => linkage.inHeaders(space, name, from, accepts))
    const symbols = [...new Set([...own.filter(accepts), ...included])]
    const [first] = symbols
    if (!first) {
      if (role !== "type") return undefined
      const inner = qualify(path, name)
      return resolver.hasSpace(blocksOf(inner))
        ? { k: "space", name: NAMESPACE + inner }
        : generatedType(path, name, resolver)
    }
    // A using-declaration.
    if (first.decl.kind === "type" && first.decl.type?.k === "member")
      return resolver.find(first.file, first.decl.type, role)
    return meaningOf(symbols, role)
  }

  /** Argument-dependent lookup: in the namespace that declares an argument's class. */
  besideType({ file, index }: Sym): Value | undefined {
    let holder = this.resolver.symbolAt(file, index)
    while (holder.decl.kind !== "module" && holder.decl.parent >= 0)
      holder = this.resolver.symbolAt(file, holder.decl.parent)
    return holder.decl.kind === "module" ? this.inDeclaration(holder) : undefined
  }

  /** A header's `using namespace` holds for whatever includes it. */
  private leaked(): Value | undefined {
    for (const { file } of Linkage.of(this.resolver).inHeaders(LEAKS, LEAKS, this.from, () => true)) {
      const found = this.imported(file, -1)
      if (found) return found
    }
    return undefined
  }

  private enclosing(file: SourceFile, scope: number): Value | undefined {
    for (const [at] of enclosing(file.surface.decls, scope)) {
      const found = this.inDeclaration(this.resolver.symbolAt(file, at)) ?? this.imported(file, at)
      if (found) return found
    }
    return undefined
  }

  private inDeclaration(holder: Sym): Value | undefined {
    const { resolver, name, role } = this
    const { file, index, decl } = holder
    if (decl.kind === "module") return this.inNamespace(decl.space?.slice(blocksOf("").length) ?? "")
    if (isTypeKind(decl.kind) && decl.kind !== "type") {
      if (decl.name === name) return { k: "symbols", symbols: [holder] }
      const found = resolver.guarded(holder, () => resolver.member(resolver.selfOf(holder), name, role))
      if (found?.k === "symbols" && found.symbols.some(this.accepts)) return found
      if (found?.k === "function" && role === "call") return found // a macro has declared it
    }
    const qualifier = decl.owner ?? resolver.boundIn(file, index, OUTER)[0]?.value
    return qualifier && this.inQualifier(resolver.evaluate(file, qualifier))
  }

  /** What is defined as `Qualifier::name` sees what it would see inside the qualifier. */
  private inQualifier(qualifier: Value): Value | undefined {
    if (qualifier.k === "instance") return this.enclosing(qualifier.type.file, qualifier.type.index)
    for (const parts = namespaceOf(qualifier)?.split(".") ?? []; parts.length > 0; parts.pop()) {
      const found = this.inNamespace(parts.join("."))
      if (found) return found
    }
    return undefined
  }

  private imported(file: SourceFile, scope: number): Value | undefined {
    const { resolver } = this
    const [named] = resolver.boundIn(file, scope, this.name)
    if (named) return resolver.find(file, named.value, this.role)
    for (const { value } of resolver.boundIn(file, scope, "*")) {
      const path = namespaceOf(resolver.evaluate(file, value))
      const found = path === undefined ? undefined : this.inNamespace(path)
      if (found) return found
    }
    return undefined
  }

  /** The scopes in which a file opens a namespace. */
  private blocks(file: SourceFile, path: string): number[] {
    const within = (scopes: number[], name: string): number[] =>
      scopes
        .flatMap((scope) => this.resolver.declaredIn(file, scope, name))
        .flatMap(({ decl, index }) => (decl.kind === "module" ? index : []))
    return path === "" ? [-1] : path.split(".").reduce(within, [-1])
  }
}
