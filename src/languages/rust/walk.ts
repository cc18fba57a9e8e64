import { Lowering } from "../../lower/lowering"
import type { Handler } from "../../lower/meaning"

export class RustWalk extends Lowering {
  /** Those of the item that is being declared, which stand before it in the tree. */
  attributes: string[] = []
}

export type RustHandler = Handler<RustWalk>
