import { type Expr, Op, UNKNOWN } from "../ir/expr"
import { type Binding, isTypeKind, isValueKind } from "../ir/facts"
import { type Callee, expectedArgument, resolveCall } from "./calls"
import { basesOf } from "./hierarchy"
import { LookupKey } from "./lookup-keys"
import { findMember } from "./members"
import { findName } from "./names"
import { haveSameParameters, mayBeSame } from "./overloads"
import { isPrelude, preludeOf } from "./prelude"
import type { ProjectView } from "./project-view"
import type { Resolver, Role, SourceFile, Sym, Value } from "./rules"
import { type FileScopes, scopesOf } from "./scopes"
import { external, mapDefined, substitute, typeArgsOf, UNKNOWN_VALUE, unionOf } from "./values"

const MAX_DEPTH = 150
/** The expressions whose meaning depends on how they are used. */
const BY_ROLE = new Set<Expr["k"]>(["name", "member", "lookup", "applied", "union"])

/**
 * Works out what expressions are. One serves one file and remembers nothing of others, so that a file's edges never
 * depend on the order in which files are resolved.
 */
export class Evaluator implements Resolver {
  private readonly found: Record<Role, Map<Expr, Value>> = { value: new Map(), type: new Map(), call: new Map() }
  /** The bases that each type declares, and those that it has without saying so. */
  readonly bases = new Map<Sym, Value[]>()
  readonly implicitBases = new Map<Sym, Sym[]>()
  readonly callees = new Map<Expr, Callee>()
  private readonly active = new Set<object>()
  private depth = 0

  constructor(
    readonly workspace: ProjectView,
    readonly file: FileScopes,
  ) {}

  evaluate(file: SourceFile, expr: Expr): Value {
    return this.valueOf(this.find(file, expr, "value"))
  }

  find(file: SourceFile, expr: Expr, role: Role): Value {
    if (expr.k === "unknown" || this.depth > MAX_DEPTH) return UNKNOWN_VALUE
    const memo = this.found[BY_ROLE.has(expr.k) ? role : "value"]
    let value = memo.get(expr)
    if (!value) {
      memo.set(expr, UNKNOWN_VALUE) // what a definition that depends on itself comes to
      this.depth++
      value = this.compute(scopesOf(file), expr, role)
      this.depth--
      memo.set(expr, value)
    }
    return value
  }

  valueOf(found: Value): Value {
    if (found.k === "union") return unionOf(found.items.map((item) => this.valueOf(item)))
    if (found.k !== "symbols" || !isValueKind(found.symbols[0]!.decl.kind)) return found
    const typed = found.symbols.find(({ decl }) => decl.type)
    if (!typed) return UNKNOWN_VALUE
    return substitute(
      this.guarded(typed, () => this.evaluate(typed.file, typed.decl.type!)) ?? UNKNOWN_VALUE,
      found.typeArgs,
    )
  }

  instanceOf(found: Value, items: Value[]): Value {
    if (found.k === "union") return unionOf(found.items.map((item) => this.instanceOf(item, items)))
    if (found.k === "param" && found.isClass)
      return { k: "param", name: found.name, bound: this.instanceOf(found.bound, []) }
    const whole = found.k === "module" ? this.member(found, Op.whole, "type") : undefined
    if (whole && found.k === "module")
      return this.guarded(found.file, () => this.instanceOf(whole, items)) ?? UNKNOWN_VALUE
    if (found.k !== "symbols") return found
    const type = found.symbols.find(({ decl }) => isTypeKind(decl.kind))
    if (!type) {
      const [variable] = found.symbols
      const aliased =
        isValueKind(variable!.decl.kind) &&
        this.guarded(variable!.decl, () => this.instanceOf(this.valueOf(found), items))
      return aliased || UNKNOWN_VALUE
    }
    const value: Value = { k: "instance", type, items: items.length > 0 ? items : (found.given ?? items) }
    const isAlias = type.decl.type !== undefined && type.decl.opens === undefined
    return isAlias ? substitute(this.evaluate(type.file, type.decl.type!), typeArgsOf(value)) : value
  }

  guarded<T>(key: object, work: () => T): T | undefined {
    if (this.active.has(key) || this.active.size > MAX_DEPTH) return undefined
    this.active.add(key)
    const result = work()
    this.active.delete(key)
    return result
  }

  /** Records that this file's edges depend on a declaration. */
  dependOn(symbol: Sym): Sym {
    if (symbol.file !== this.file && !isPrelude(symbol.file))
      this.workspace.note(scopesOf(symbol.file).dependencyKey(symbol.index))
    return symbol
  }

  moduleAt(path: string): Value | undefined {
    return mapDefined(this.workspace.file(path), (file) => ({ k: "module", file }))
  }

  inSpace(space: string, name: string): Sym[] {
    const symbols = this.workspace.inSpace(space, name)
    for (const { file } of symbols) this.workspace.note(scopesOf(file).key)
    return symbols
  }

  providers(space: string, name: string): string[] {
    return this.workspace.providers(space, name)
  }

  publishedBy(path: string, space: string, name: string): Sym[] {
    this.workspace.note(LookupKey.spaceName(space, name))
    return this.workspace.file(path)?.published(space, name) ?? []
  }

  namesIn(space: string, folder: string): string[] {
    return this.workspace.namesIn(space, folder)
  }

  declaredIn(file: SourceFile, scope: number, name: string): Sym[] {
    this.dependOnName(file, scope, name)
    return scopesOf(file).declaredIn(scope, name)
  }

  boundIn(file: SourceFile, scope: number, name: string): Binding[] {
    this.dependOnName(file, scope, name)
    return scopesOf(file).boundIn(scope, name)
  }

  /** An inner scope is part of a top-level declaration, which a member found through a space has not yet led to. */
  private dependOnName(file: SourceFile, scope: number, name: string): void {
    if (scope >= 0) this.symbolAt(file, scope)
    else if (file !== this.file) this.workspace.note(scopesOf(file).nameKey(name))
  }

  symbolAt(file: SourceFile, index: number): Sym {
    return this.dependOn(scopesOf(file).symbols[index]!)
  }

  inPrelude(file: SourceFile, name: string): Value | undefined {
    const symbols = preludeOf(file.rules).declaredIn(-1, name)
    return symbols.length > 0 ? { k: "symbols", symbols } : undefined
  }

  readonly hasSpace = (space: string): boolean => this.workspace.hasSpace(space)

  member(of: Value, name: string, role: Role): Value | undefined {
    return findMember(this, of, name, role, this.file)
  }

  basesOf(value: Value): Value[] {
    return value.k === "instance" ? basesOf(this, value) : []
  }

  membersOf(type: Sym): Sym[] {
    return scopesOf(type.file).childrenOf(type.index)
  }

  haveSameSignature(one: Sym, other: Sym): boolean {
    const [result, otherResult] = [one, other].map(({ file, decl }) => this.evaluate(file, decl.type ?? UNKNOWN))
    return haveSameParameters(this, one, other) && mayBeSame(result!, otherResult!)
  }

  private compute(file: FileScopes, expr: Expr, role: Role): Value {
    const all = (items: Expr[]): Value[] => items.map((item) => this.evaluate(file, item))
    switch (expr.k) {
      case "unknown":
        return UNKNOWN_VALUE
      case "name":
        return findName(this, file, expr.scope, expr.name, role)
      case "decl":
        return { k: "symbols", symbols: [this.dependOn(file.symbols[expr.index]!)] }
      case "self":
        return this.selfOf(this.dependOn(file.symbols[expr.index]!))
      case "module":
        return file.rules.resolveModule?.(expr.name, file, this, expr.scope) ?? external(expr.name)
      case "builtin": {
        const [type] = preludeOf(file.rules).declaredIn(-1, expr.name)
        return type ? { k: "instance", type, items: all(expr.items) } : external(expr.name)
      }
      case "lookup":
        return file.rules.lookUp?.(expr, role, file, this) ?? UNKNOWN_VALUE
      case "applied": {
        const found = this.find(file, expr.of, role)
        return found.k === "symbols" ? { ...found, given: all(expr.items) } : found
      }
      case "member":
        return findMember(this, this.evaluate(file, expr.of), expr.name, role, file) ?? UNKNOWN_VALUE
      case "call":
        return resolveCall(this, file, expr).result()
      case "instance":
        return this.instanceOf(this.find(file, expr.of, "type"), all(expr.items))
      case "expected":
        return expectedArgument(this, file, expr)
      case "param":
        return { k: "param", name: expr.name, bound: this.evaluate(file, expr.of) }
      case "function":
        return { k: "function", items: all(expr.items), result: () => this.evaluate(file, expr.of) }
      case "tuple":
        return { k: "tuple", items: all(expr.items) }
      case "union":
        return unionOf(expr.items.map((item) => this.find(file, item, role)))
      case "record":
        return {
          k: "record",
          field: (name) => mapDefined(expr.items[expr.names.indexOf(name)], (item) => this.find(file, item, "value")),
        }
    }
  }

  selfOf(type: Sym): Value {
    if (type.decl.owner) return this.evaluate(type.file, type.decl.owner)
    const items = (type.decl.typeParams ?? []).map((name): Value => ({ k: "param", name, bound: UNKNOWN_VALUE }))
    return { k: "instance", type, items }
  }
}
