import { type Expr, send } from "../../ir/expr"
import { Lowering } from "../../lower/lowering"
import type { Handler } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"

/** The label of a trailing closure. */
export const CLOSURE_LABEL = "{}"

export class SwiftWalk extends Lowering {
  /** The enclosing types, nearest first. */
  receivers: Expr[] = []

  /** A name on its own, which a call tells from its namesakes by the labels of its arguments. */
  bare(name: string, labels: string[] = []): Expr {
    return send(name, "implicit", this.receivers, { labels })
  }
}

export type SwiftHandler = Handler<SwiftWalk>

export const memberOf = (of: Expr, name: string, labels: string[] = []): Expr =>
  send(name, "explicit", [of], { labels })

/** `.name`, where the context expects `type`. */
export const contextual = (type: Expr, name: string, labels: string[] = []): Expr =>
  send(name, "context", [type], { labels })

export const withoutBackticks = (node: SyntaxNode): string => node.text.replaceAll("`", "")
