import { declared, type Expr } from "../../ir/expr"
import type { Declared, SymbolKind } from "../../ir/facts"
import type { DeclareOptions } from "../../lower/builder"
import { DynamicLowering } from "../../lower/dynamic"
import type { Handler } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"

const STANDARD_MODULE =
  /^(?:typing|typing_extensions|collections(?:\.abc)?|builtins|contextlib|functools|itertools|abc|copy|dataclasses|asyncio|weakref|queue)\.(\w+)$/

export class PythonWalk extends DynamicLowering {
  /** The module (-1) or class whose own statements are being walked; none inside a function. */
  holder: number | undefined = -1
  /** Names that `global` or `nonlocal` give to an outer scope. */
  outerNames = new Set<string>()
  /** The dotted name that each imported name stands for. */
  readonly imports = new Map<string, string>()
  /** The module's type variables. */
  readonly typeVariables = new Map<string, Expr>()
  /** The names in `__all__`, if there is one. */
  publicNames: Set<string> | undefined

  /** The name of a built-in, or of something in a standard module that bears on types, however it was imported. */
  standardName(written: string): string | undefined {
    const dot = written.indexOf(".")
    const head = dot < 0 ? written : written.slice(0, dot)
    const origin = this.imports.get(head)
    if (origin) return STANDARD_MODULE.exec(origin + written.slice(head.length))?.[1]
    return dot < 0 && !this.locals.find(head) && !this.childOf(-1, head) ? head : undefined
  }

  override declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const decl = super.declare(node, name, kind, options)
    if (options.parent === undefined && this.holder !== -1) this.bindSymbol(decl.name, declared(decl.index))
    return decl
  }

  /** Blocks have no scope of their own, so `declare` binds in the function or class instead. */
  protected override bindDeclared(): void {}

  override bindSymbol(name: string, symbol: Expr): void {
    const slot = this.locals.hoisted(name)
    this.flow.assign(slot, symbol)
    slot.symbol = symbol
  }

  /** Walks the body of a class, or without one that of a function. */
  inBodyOf<T>(holder: Declared | undefined, walk: () => T): T {
    const { holder: outer, outerNames } = this
    this.holder = holder?.index
    this.outerNames = new Set()
    const result = walk()
    this.holder = outer
    this.outerNames = outerNames
    return result
  }
}

export type PythonHandler = Handler<PythonWalk>

/** The text of a name such as `a.b.c`, or "" for any other expression. */
export function dottedName(node: SyntaxNode | undefined): string {
  let root = node
  while (root?.type === "attribute") root = root.field("object")
  return node && root?.type === "identifier" ? node.text : ""
}
