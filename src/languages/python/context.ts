import type { DeclareOptions, FactsBuilder } from "../builder"
import { declared, type Expr, UNKNOWN } from "../expr"
import type { Declared, SymbolKind } from "../facts"
import { Flow } from "../flow"
import type { SyntaxNode } from "../syntax"

/** What the place of an expression says that it should be, which types a lambda's parameters. */
export type Expectation = () => Expr
export type Visit = (node: SyntaxNode | undefined, expectation?: Expectation) => Expr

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

/** The state of the walk over one file. */
export class Context {
  readonly flow = new Flow()
  frame: Frame = { returns: [], yields: [] }
  /** The module (-1) or class whose own statements are being walked; none inside a function. */
  holder: number | undefined = -1
  /** The dotted name that each imported name stands for. */
  readonly imports = new Map<string, string>()
  /** The module's type variables. */
  readonly typeVariables = new Map<string, Expr>()
  /** Declarations that were made before the walk reached their node. */
  readonly hoisted = new Map<SyntaxNode, Declared>()
  /** Variables and fields without an annotation, whose type grows with each assignment. */
  readonly inferred = new Set<Declared>()
  /** The names in `__all__`, if there is one. */
  publicNames: Set<string> | undefined
  private readonly children = new Map<string, Declared>()
  private readonly lookups = new Map<string, Expr>()

  constructor(
    readonly facts: FactsBuilder,
    readonly visit: Visit,
  ) {}

  name(name: string): Expr {
    return this.flow.find(name)?.value ?? this.lookup(name)
  }

  /** What is not a local is the module's: methods do not see their class's names. */
  lookup(name: string): Expr {
    if (!this.lookups.has(name)) this.lookups.set(name, { k: "name", name, scope: -1 })
    return this.lookups.get(name)!
  }

  /** Records a mention of the name at `node`, and returns what it means. */
  use(node: SyntaxNode): Expr {
    const name = node.text
    const local = this.flow.find(name)?.value
    const isImported = local?.k === "member" && local.of.k === "module"
    return local && local.k !== "decl" && !isImported ? local : this.facts.reference(node, local ?? this.lookup(name))
  }

  /** The name of a built-in, or of something in a standard module that bears on types, however it was imported. */
  standardName(written: string): string | undefined {
    const dot = written.indexOf(".")
    const head = dot < 0 ? written : written.slice(0, dot)
    const origin = this.imports.get(head)
    if (origin) return STANDARD_MODULE.exec(origin + written.slice(head.length))?.[1]
    return dot < 0 && !this.flow.find(head) && !this.childOf(-1, head) ? head : undefined
  }

  declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const decl = this.facts.declare(node, name, kind, options)
    const key = `${decl.parent} ${decl.name}`
    if (!this.children.has(key)) this.children.set(key, decl)
    if (options.parent === undefined && this.holder !== -1)
      this.flow.assign(this.flow.hoisted(decl.name), declared(decl.index))
    return decl
  }

  childOf(parent: number, name: string): Declared | undefined {
    return this.children.get(`${parent} ${name}`)
  }

  /** Walks the body of a class, or without one that of a function. */
  inScope<T>(holder: Declared | undefined, walk: () => T): T {
    const outer = this.holder
    this.holder = holder?.index
    const result = this.flow.within(holder ? "class" : "function", walk)
    this.holder = outer
    return result
  }

  visitAll(nodes: SyntaxNode[]): Expr {
    for (const node of nodes) this.visit(node)
    return UNKNOWN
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
