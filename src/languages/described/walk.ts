import { type Expr, UNKNOWN } from "../../ir/expr"
import { type Declared, isCallableKind, isValueKind } from "../../ir/facts"
import { Lowering } from "../../lower/lowering"
import type { SyntaxNode } from "../../syntax/node"

/** The walk of a language that is known down to its scopes. Its locals have names, but no types. */
export class ScopeWalk extends Lowering {
  /** The package that the file is in. */
  space: string | undefined
  /** The function that a further clause would belong to. */
  lastClause: Declared | undefined
  readonly topLevelValues = new Map<string, Declared>()
  /** Nodes that hold nothing new: a function's head, or what a declaration before them has walked as its own. */
  readonly done = new Set<SyntaxNode>()
  private readonly positions = new Map<SyntaxNode, number>()

  local(name: string): Expr | undefined {
    return this.locals.find(name)?.value
  }

  bindName(name: SyntaxNode): void {
    this.bind(name, UNKNOWN)
  }

  /** Walks the inside of a declaration, as a scope of its own. */
  inside(decl: Declared, walk: () => void): void {
    this.attributeTo(decl, () => {
      this.seeEnclosing()
      if (isCallableKind(decl.kind) || isValueKind(decl.kind)) this.inFunction(walk)
      else this.block(walk)
    })
  }

  /** Where a node is among its parent's children. Several grammars lay out flat what others nest. */
  placeOf(node: SyntaxNode): { siblings: SyntaxNode[]; position: number } {
    const siblings = node.parent?.children ?? [node]
    if (!this.positions.has(node))
      for (const [position, sibling] of siblings.entries()) this.positions.set(sibling, position)
    return { siblings, position: this.positions.get(node) ?? 0 }
  }
}
