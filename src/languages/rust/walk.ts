import { Lowering } from "../../lower/lowering"
import type { Handler } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"

export class RustWalk extends Lowering {
  /** The `macro_rules!` met so far. */
  readonly macros = new Map<string, SyntaxNode>()
  /** Those of the item that is being declared, which stand before it in the tree. */
  attributes: string[] = []
}

export type RustHandler = Handler<RustWalk>
