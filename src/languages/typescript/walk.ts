import { type Expr, NOTHING, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { DeclareOptions } from "../../lower/builder"
import { DynamicLowering } from "../../lower/dynamic"
import type { ScopeKind } from "../../lower/locals"
import type { Handler } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { requiring } from "./modules"
import { keyOf, statementOf } from "./nodes"
import { AMBIENT_SPACE } from "./rules"

/** The runtime calls these itself: to convert, await, iterate or dispose of a value. */
const CALLED_BY_RUNTIME = /^(toString|toJSON|valueOf|then|next|return|throw|\[Symbol\..*)$/

export class ScriptWalk extends DynamicLowering {
  /** TypeScript, where comments and assignments declare no types. */
  readonly isTyped = /\.[cm]?tsx?$/.test(this.facts.path)
  /** Whether the statements being walked stand directly in the file or a namespace. */
  topLevel = true
  /** The index of the enclosing namespace, or -1. */
  namespace = -1
  /** Inside a declaration file or `declare`, where everything is public. */
  ambient = /\.d\.[cm]?ts$/.test(this.facts.path)
  /** The space in which top-level declarations are global, if they are. */
  globalSpace: string | undefined
  /** The names of functions that are used as classes, through their `prototype`. */
  readonly constructors = new Set<string>()
  /** Members that code outside the project can reach if it can reach their parent. */
  readonly publicMembers = new Set<Declared>()
  /** What the file exports other than by an `export` before a declaration. */
  readonly exported: Expr[] = []

  override block<T>(walk: () => T, kind?: ScopeKind): T {
    const { topLevel } = this
    this.topLevel = false
    const result = super.block(walk, kind)
    this.topLevel = topLevel
    return result
  }

  /** Declares a name in the current block: the file's, a namespace's or a local one. */
  declareName(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const outer = statementOf(node)
    const space = this.topLevel && this.namespace < 0 ? this.globalSpace : undefined
    // It may add to one of the platform's, such as `Window`, whose uses never name it.
    const merges = kind === "interface" && space === AMBIENT_SPACE
    const flags = this.reachOf(outer, space) | (merges ? Flag.implicit : 0)
    const decl = this.declare(node, name, kind, { outer, space, ...options, parent: this.facts.scope, flags })
    if (!this.topLevel) this.bindDeclared(decl)
    return decl
  }

  private reachOf(statement: SyntaxNode, space: string | undefined): number {
    if (!this.topLevel) return Flag.local
    if (this.ambient || (statement.type === "export_statement" && !statement.hasToken("default"))) return Flag.exported
    return space ? 0 : Flag.private
  }

  /** Declares a member of `holder`. Without one it is kept apart, where no name finds it. */
  declareMember(
    holder: Declared | undefined,
    node: SyntaxNode,
    name: SyntaxNode,
    kind: SymbolKind,
    options: DeclareOptions = {},
  ): Declared {
    const parent = holder ?? this.enclosing
    let flags = (options.flags ?? 0) | ((parent?.flags ?? 0) & Flag.local)
    if (!holder) flags |= Flag.anonymous
    if (kind === "method" && CALLED_BY_RUNTIME.test(name.text)) flags |= Flag.implicit
    const decl = this.declare(node, name, kind, { name: keyOf(name), ...options, parent: holder?.index, flags })
    const isHidden =
      name.type === "private_property_identifier" || node.child("accessibility_modifier")?.text === "private"
    if (!isHidden) this.publicMembers.add(decl)
    return decl
  }

  /** The declaration in this file that an expression names, if it has been met. */
  declarationOf(expr: Expr): Declared | undefined {
    if (expr.k === "decl") return this.facts.decls[expr.index]
    return expr.k === "name" ? (this.childOf(expr.scope, expr.name) ?? this.childOf(-1, expr.name)) : undefined
  }

  exportAs(name: string, value: Expr): void {
    this.facts.bindings.push({ name, value, scope: this.namespace, visible: "outside" })
    this.exported.push(value)
  }

  /** A package may export one file to `require` and another to `import`. */
  noteRequired(specifier: string): void {
    if (specifier.startsWith(".")) return
    this.facts.bindings.push({ name: requiring(specifier), value: UNKNOWN, scope: -1, visible: "inside" })
  }

  override widen(decl: Declared | undefined, value: Expr): void {
    // In TypeScript the first value fixes the type.
    const isFixed = this.isTyped && decl?.type !== undefined && decl.type !== NOTHING
    if (value !== UNKNOWN && !isFixed) super.widen(decl, value)
  }
}

export type ScriptHandler = Handler<ScriptWalk>
