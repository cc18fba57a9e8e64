import { declared, type Expr } from "../../ir/expr"
import type { Declared, SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { DeclareOptions } from "../legacy-builder"
import { Walk } from "../walk"

/** The function whose body is being walked. */
export interface Frame {
  returns: Expr[]
  yields: Expr[]
  /** Names that `global` or `nonlocal` give to an outer scope. */
  outerNames?: Set<string>
  /** The class that `super()` starts from. */
  owner?: Declared
}

const STANDARD_MODULE =
  /^(?:typing|typing_extensions|collections(?:\.abc)?|builtins|contextlib|functools|itertools|abc|copy|dataclasses|asyncio|weakref|queue)\.(\w+)$/

export class Context extends Walk {
  frame: Frame = { returns: [], yields: [] }
  /** The module (-1) or class whose own statements are being walked; none inside a function. */
  holder: number | undefined = -1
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
    return dot < 0 && !this.flow.find(head) && !this.childOf(-1, head) ? head : undefined
  }

  declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const decl = this.add(node, name, kind, options)
    if (options.parent === undefined && this.holder !== -1)
      this.flow.assign(this.flow.hoisted(decl.name), declared(decl.index))
    return decl
  }

  /** Walks the body of a class, or without one that of a function. */
  inScope<T>(holder: Declared | undefined, walk: () => T): T {
    const outer = this.holder
    this.holder = holder?.index
    const result = this.flow.within(holder ? "class" : "function", walk)
    this.holder = outer
    return result
  }
}

/** The text of a name such as `a.b.c`, or "" for any other expression. */
export function dottedName(node: SyntaxNode | undefined): string {
  let root = node
  while (root?.type === "attribute") root = root.field("object")
  return root?.type === "identifier" ? node!.text : ""
}

export const stringValue = (node: SyntaxNode | undefined): string | undefined =>
  node?.type === "string" ? (node.child("string_content")?.text ?? "") : undefined
