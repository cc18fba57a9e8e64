import { type Expr, NOTHING, union } from "../ir/expr"
import { type Declared, Flag, has, type SymbolKind } from "../ir/facts"
import type { SyntaxNode } from "../syntax/node"
import type { DeclareOptions } from "./builder"
import { Lowering } from "./lowering"

/** The walk over a language in which assignments declare: `self.size = 0` adds a field, unless the class has one. */
export class DynamicLowering extends Lowering {
  /** Declarations that were made before the walk reached their node. */
  readonly hoisted = new Map<SyntaxNode, Declared>()
  /** Variables and fields without an annotation, whose type grows with each assignment. */
  readonly inferred = new Set<Declared>()
  private readonly children = new Map<number, Map<string, Declared>>()

  override declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options?: DeclareOptions): Declared {
    const decl = super.declare(node, name, kind, options)
    const isNameable = !has(decl, Flag.anonymous) && (decl.parent >= 0 || !has(decl, Flag.local))
    if (isNameable) this.children.getOrInsertComputed(decl.parent, () => new Map()).getOrInsert(decl.name, decl)
    return decl
  }

  /** The first declaration of this name that has been met in a declaration, or with -1, in the file. */
  childOf(parent: number, name: string): Declared | undefined {
    return this.children.get(parent)?.get(name)
  }

  /** Lets a variable or field hold `value` too, unless it has an annotation. */
  widen(decl: Declared | undefined, value: Expr): void {
    if (decl && this.inferred.has(decl)) decl.type = union([decl.type ?? NOTHING, value])
  }
}
