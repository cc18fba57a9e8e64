import { type Expr, send, UNKNOWN } from "../../ir/expr"
import { Lowering } from "../../lower/lowering"
import type { Handler } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"

export class ScalaWalk extends Lowering {
  /** The package that is being walked. */
  package = ""
  /** The space in which members are published, inside a package object or an implicit class. */
  readonly memberSpaces = new Map<number, string>()
  /** What `_` stands for in the argument that is being walked. */
  placeholder: Expr = UNKNOWN
  /** The type that the methods of the `extension` being walked are added to. */
  extended: Expr | undefined

  /** A name after a dot, or on its own, with the number of arguments that it is called with. */
  sendOf(name: string, receiver?: Expr, count = 0): Expr {
    const shape = { plain: this.locals.find(name)?.symbol ?? this.lookup(name), labels: Array(count).fill("_") }
    return receiver ? send(name, "explicit", [receiver], shape) : send(name, "implicit", [], shape)
  }
}

export type ScalaHandler = Handler<ScalaWalk>

export const hasModifier = (node: SyntaxNode, word: string): boolean =>
  node.child("modifiers")?.text.split(/\W+/).includes(word) ?? false
