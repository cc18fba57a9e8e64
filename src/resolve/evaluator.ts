import { type Expr, Op, type Role } from "../ir/expr"
import { type Binding, Flag, has, isTypeKind, isValueKind } from "../ir/facts"
import { expectedArgument, findLabel, resolveCall, resultOfCalling } from "./calls"
import { MANY } from "./choice"
import { type Context, Memory } from "./context"
import { fitOf, mayBeSame } from "./fit"
import { basesOf, lineageOf } from "./hierarchy"
import { LookupKey } from "./lookup-keys"
import { findMember } from "./members"
import { findInSight, findName } from "./names"
import { haveSameParameters } from "./overloads"
import { isPrelude, preludeOf } from "./prelude"
import type { ProjectView } from "./project-view"
import { heldCallee, refine, withTag } from "./refinement"
import type { Site } from "./rules"
import { type FileScopes, rulesOf, scopesOf } from "./scopes"
import {
  external,
  isKnown,
  optionsOf,
  qualified,
  qualifiersOf,
  type SourceFile,
  type Sym,
  type Symbols,
  substitute,
  symbolsOf,
  typeArgsOf,
  UNKNOWN_VALUE,
  unionOf,
  type Value,
} from "./values"

const MAX_DEPTH = 150

/**
 * Works out what expressions are. One serves one file and remembers nothing of others, so that a file's edges never
 * depend on the order in which files are resolved.
 */
export class Evaluator implements Context {
  readonly memory = new Memory()
  private readonly found: Record<Role, Map<Expr, Value>> = { value: new Map(), type: new Map(), call: new Map() }
  private readonly active = new Set<object>()
  private depth = 0

  constructor(
    readonly workspace: ProjectView,
    readonly file: FileScopes,
    private readonly isDetached = false,
  ) {}

  evaluate(file: SourceFile, expr: Expr | undefined): Value {
    return expr ? this.valueOf(this.find(file, expr, "value")) : UNKNOWN_VALUE
  }

  find(file: SourceFile, expr: Expr, role: Role): Value {
    if (expr.k === "unknown" || this.depth > MAX_DEPTH) return UNKNOWN_VALUE
    if (expr.k === "decl") return this.compute(file, expr, role) // quicker than to remember
    const memo = this.found[dependsOnRole(expr) ? role : "value"]
    const known = memo.get(expr)
    if (known) return known
    memo.set(expr, UNKNOWN_VALUE) // what a definition that depends on itself comes to
    this.depth++
    const value = this.compute(file, expr, role)
    this.depth--
    memo.set(expr, value)
    return value
  }

  private compute(file: SourceFile, expr: Expr, role: Role): Value {
    switch (expr.k) {
      case "unknown":
        return UNKNOWN_VALUE
      case "name":
        return findName(this, expr.name, this.site(file, expr.scope, role))
      case "decl":
        return { k: "symbols", symbols: [this.symbolAt(file, expr.index)] }
      case "self":
        return this.selfOf(this.symbolAt(file, expr.index))
      case "module":
        return (
          rulesOf(file).resolveModule?.(expr.name, this.site(file, expr.scope, role)) ?? external(expr.name, expr.name)
        )
      case "builtin": {
        const type = this.inPrelude(file, expr.name)?.symbols[0]
        return type ? { k: "instance", type, items: this.evaluateAll(file, expr.items) } : external(expr.name)
      }
      case "applied": {
        const found = this.find(file, expr.of, role)
        return found.k === "symbols" ? { ...found, given: this.evaluateAll(file, expr.items) } : found
      }
      case "member":
        return this.memberFrom(file, this.evaluate(file, expr.of), expr.name, role) ?? UNKNOWN_VALUE
      case "call":
        return resolveCall(this, file, expr).result()
      case "instance":
        return this.instanceOf(this.find(file, expr.of, "type"), this.evaluateAll(file, expr.items))
      case "expected":
        return expectedArgument(this, file, expr)
      case "label":
        return findLabel(this, this.find(file, expr.of, "call"), expr.name)
      case "param":
        return { k: "param", name: expr.name, bound: this.evaluate(file, expr.of) }
      case "function":
        return {
          k: "function",
          items: this.evaluateAll(file, expr.items),
          result: () => this.evaluate(file, expr.of),
          receiver: expr.receiver && this.evaluate(file, expr.receiver),
        }
      case "tuple":
        return { k: "tuple", items: this.evaluateAll(file, expr.items) }
      case "union":
        return unionOf(expr.items.map((item) => this.find(file, item, role)))
      case "record":
        return { k: "record", field: (name) => this.fieldOf(file, expr, name) }
      case "without":
        return this.without(file, this.evaluate(file, expr.of), expr.names)
      case "as":
        return this.find(file, expr.of, expr.role)
      case "subscript": {
        const value = this.evaluate(file, expr.of)
        if (value.k !== "symbols") return this.memberFrom(file, value, Op.index, role) ?? UNKNOWN_VALUE
        return { ...value, given: [this.instanceOf(this.find(file, expr.index, "type"))] }
      }
      case "fallback":
        return this.find(file, isKnown(this.evaluate(file, expr.of)) ? expr.of : expr.otherwise, role)
      case "ifDeclared":
        return this.find(file, this.find(file, expr.test, role).k === "symbols" ? expr.yes : expr.no, role)
      case "refined":
        return refine(this, expr.how, this.evaluate(file, expr.of), this.evaluate(file, expr.by))
      case "tagged":
        return withTag(this, this.evaluate(file, expr.of), expr.key, this.evaluate(file, expr.tag), expr.equal)
      case "held":
        return heldCallee(expr.of, this.evaluate(file, expr.of))
      case "mixin":
        return expr.how === "extend" ? this.evaluate(file, expr.of) : this.instanceOf(this.find(file, expr.of, "type"))
      case "send":
        return rulesOf(file).dispatch?.(expr, this.site(file, -1, role)) ?? UNKNOWN_VALUE
    }
  }

  private evaluateAll(file: SourceFile, items: Expr[]): Value[] {
    return items.map((item) => this.evaluate(file, item))
  }

  private fieldOf(file: SourceFile, { names, items }: Expr & { k: "record" }, name: string): Value | undefined {
    const item = items[names.indexOf(name)]
    return item && this.find(file, item, "value")
  }

  private without(file: SourceFile, whole: Value, names: string[]): Value {
    if (!optionsOf(whole).some(({ k }) => k === "instance" || k === "record" || k === "module")) return whole
    const field = (name: string): Value | undefined =>
      names.includes(name) ? undefined : this.guarded(whole, () => this.memberFrom(file, whole, name, "value"))
    return { k: "record", field, isView: true }
  }

  private site(from: SourceFile, scope: number, role: Role): Site {
    if (from !== this.file && !isPrelude(from)) this.workspace.note(scopesOf(from).key)
    return { resolver: this, from, scope, role }
  }

  valueOf(found: Value): Value {
    if (found.k === "union") return unionOf(found.items.map((item) => this.valueOf(item)))
    if (found.k === "symbols" && found.generated) return found.generated
    if (found.k !== "symbols" || !isValueKind(found.symbols[0].decl.kind)) return found
    const typed = found.symbols.find(({ decl }) => decl.type)
    const value = typed && this.guarded(typed, () => this.evaluate(typed.file, typed.decl.type))
    if (!value) return UNKNOWN_VALUE
    const held = substitute(value, found.typeArgs)
    return has(typed.decl, Flag.constant)
      ? qualified(held, { isConstant: qualifiersOf(found.receiver).isConstant })
      : held
  }

  instanceOf(found: Value, items: Value[] = []): Value {
    switch (found.k) {
      case "union":
        return unionOf(found.items.map((item) => this.instanceOf(item, items)))
      case "param":
        return found.isClass ? { k: "param", name: found.name, bound: this.instanceOf(found.bound) } : found
      case "module": {
        const whole = this.member(found, Op.whole, "type")
        return whole ? (this.guarded(found.file, () => this.instanceOf(whole, items)) ?? UNKNOWN_VALUE) : found
      }
      case "external":
        return items.some(({ k }) => k !== "external") ? { ...found, generic: "type" } : found
      case "symbols":
        return this.instanceOfDeclared(found, items)
      default:
        return found
    }
  }

  private instanceOfDeclared(found: Symbols, items: Value[]): Value {
    const isMixin = ({ decl }: Sym): boolean => decl.kind === "module" && decl.opens !== undefined
    const type = found.symbols.find(({ decl }) => isTypeKind(decl.kind)) ?? found.symbols.find(isMixin)
    if (!type) {
      const { decl } = found.symbols[0]
      const aliased = isValueKind(decl.kind) && this.guarded(decl, () => this.instanceOf(this.valueOf(found), items))
      return aliased || UNKNOWN_VALUE
    }
    const value: Value = { k: "instance", type, items: items.length > 0 ? items : (found.given ?? items) }
    const isAlias = type.decl.type !== undefined && type.decl.opens === undefined
    return isAlias ? substitute(this.evaluate(type.file, type.decl.type), typeArgsOf(value)) : value
  }

  selfOf(type: Sym): Value {
    if (type.decl.owner) return this.evaluate(type.file, type.decl.owner)
    const items = (type.decl.typeParams ?? []).map((name): Value => ({ k: "param", name, bound: UNKNOWN_VALUE }))
    return { k: "instance", type, items }
  }

  resultOfCalling(callee: Value, args: Value[]): Value {
    return resultOfCalling(this, callee, args)
  }

  fit(param: Value, argument: Value): number {
    return fitOf(this, this.file.rules, param, argument)
  }

  guarded<T>(key: object, work: () => T): T | undefined {
    if (this.active.has(key) || this.active.size > MAX_DEPTH) return undefined
    this.active.add(key)
    const result = work()
    this.active.delete(key)
    return result
  }

  detached(file: FileScopes): Context | undefined {
    return this.isDetached ? undefined : new Evaluator(this.workspace, file, true)
  }

  member(of: Value, name: string, role: Role): Value | undefined {
    return this.memberFrom(this.file, of, name, role)
  }

  memberFrom(from: SourceFile, of: Value, name: string, role: Role): Value | undefined {
    return findMember({ context: this, name, role, from }, of)
  }

  inSight(name: string, site: Site): Value | undefined {
    return findInSight(this, name, site)
  }

  basesOf(value: Value): Value[] {
    return value.k === "instance" ? basesOf(this, value) : []
  }

  lineage(value: Value): Value[] {
    return lineageOf(this, value)
  }

  membersOf(type: Sym): Sym[] {
    return scopesOf(type.file).childrenOf(type.index)
  }

  haveSameSignature(one: Sym, other: Sym): boolean {
    const resultOf = ({ file, decl }: Sym): Value => this.evaluate(file, decl.type)
    return haveSameParameters(this, one, other) && mayBeSame(resultOf(one), resultOf(other))
  }

  inPrelude(file: SourceFile, name: string): Symbols | undefined {
    return symbolsOf(preludeOf(rulesOf(file)).declaredIn(-1, name))
  }

  // Each of these records what it reads of other files.

  dependOn(symbol: Sym): Sym {
    const isForeign = symbol.file !== this.file && !isPrelude(symbol.file)
    if (isForeign) this.workspace.note(scopesOf(symbol.file).dependencyKey(symbol.index))
    return symbol
  }

  moduleAt(path: string): Value | undefined {
    const file = this.workspace.file(path)
    return file && { k: "module", file }
  }

  inSpace(space: string, name: string): Sym[] {
    const symbols = this.workspace.inSpace(space, name)
    // Of many namesakes, a file counts only once a name is looked up in it, or each user would pay for them all.
    if (symbols.length < MANY) for (const { file } of symbols) this.workspace.note(scopesOf(file).key)
    return symbols
  }

  readonly hasSpace = (space: string): boolean => this.workspace.hasSpace(space)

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

  symbolAt(file: SourceFile, index: number): Sym {
    return this.dependOn(scopesOf(file).symbol(index))
  }

  parentOf({ file, decl }: Sym): Sym | undefined {
    return decl.parent < 0 ? undefined : this.symbolAt(file, decl.parent)
  }

  /** An inner scope is part of a top-level declaration, which a member found through a space has not yet led to. */
  private dependOnName(file: SourceFile, scope: number, name: string): void {
    if (file !== this.file && !isPrelude(file)) this.workspace.note(scopesOf(file).key)
    if (scope >= 0) this.symbolAt(file, scope)
    else if (file !== this.file) this.workspace.note(scopesOf(file).nameKey(name))
  }
}

function dependsOnRole({ k }: Expr): boolean {
  switch (k) {
    case "name":
    case "member":
    case "module":
    case "send":
    case "applied":
    case "union":
    case "subscript":
    case "fallback":
    case "ifDeclared":
      return true
    default:
      return false
  }
}
