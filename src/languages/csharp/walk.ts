import { type Expr, superOf } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import { Lowering } from "../../lower/lowering"
import type { Expectation, Handler } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"

export class CSharpWalk extends Lowering {
  /** The dotted path of the enclosing namespace. */
  namespace = ""
  /** The declaration that stands for the file's global usings. */
  globalUsings: Declared | undefined
  readonly hoisted = new Map<SyntaxNode, Declared>()

  /** The grammar makes `this` and `base` tokens of their parent rather than nodes. */
  valueOrKeyword(parent: SyntaxNode, node: SyntaxNode | undefined, expected?: Expectation): Expr {
    const is = (keyword: string): boolean => (node ? node.type === keyword : parent.hasToken(keyword))
    if (is("base")) return superOf(this.self)
    return is("this") ? this.self : this.visit(node, expected)
  }
}

export type CSharpHandler = Handler<CSharpWalk>

export const hasModifier = (node: SyntaxNode, word: string): boolean =>
  node.children.some((child) => child.type === "modifier" && child.text === word)
