import { declared, type Expr, self, send, UNKNOWN } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import { Lowering } from "../../lower/lowering"
import type { Handler } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { TOP } from "./methods"

/** Where a `def` puts its method. */
export interface Definee {
  /** Absent at the top level. */
  owner?: Declared
  /** Absent where only running the code would tell. */
  space: string | undefined
  singleton: boolean
  /** Under a bare `private` or `protected`. */
  hidden: boolean
  /** In a top-level block, such as an example group, whose methods other files cannot call. */
  confined?: boolean
  /** Its methods and instance variables so far, by name. */
  members: Map<string, Declared>
}

export function newDefinee(space: string | undefined, owner?: Declared, singleton = false): Definee {
  return { owner, space, singleton, hidden: false, members: new Map() }
}

export class RubyWalk extends Lowering {
  definee = newDefinee(TOP)
  /** The method that is being walked. */
  method: Declared | undefined

  /** Methods and constants are found through their classes, wherever they are declared. */
  protected override bindDeclared(): void {}

  /** What `self` is inside a method of the current definee. */
  selfInMethod(singleton = this.definee.singleton): Expr {
    const { owner } = this.definee
    if (!owner) return UNKNOWN
    return singleton ? declared(owner.index) : self(owner.index)
  }

  defining<T>(definee: Definee, method: Declared | undefined, walk: () => T): T {
    const outer = { definee: this.definee, method: this.method }
    Object.assign(this, { definee, method })
    const result = walk()
    Object.assign(this, outer)
    return result
  }
}

export type RubyHandler = Handler<RubyWalk>

/** The text of a symbol or a plain string. */
export function literalName(node: SyntaxNode | undefined): string | undefined {
  return node?.type === "simple_symbol" ? node.text.slice(1) : stringValue(node)
}

export const methodOf = (receiver: Expr, name: string): Expr => send(name, "explicit", [receiver])
export const ownMethod = (receiver: Expr, name: string): Expr => send(name, "implicit", [receiver])
