import { type Expr, UNKNOWN } from "../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../ir/facts"
import type { SyntaxNode } from "../syntax/node"
import type { DeclareOptions, FactsBuilder } from "./legacy-builder"
import { Flow } from "./legacy-flow"

/** What the place of an expression says that it should be, which types a callback's parameters. */
export type Expectation = () => Expr
export type Visit = (node: SyntaxNode | undefined, expectation?: Expectation) => Expr

/** The state of a walk over one file, in a language where a method does not see its class's members by name. */
export class Walk {
  readonly flow = new Flow()
  /** The index of the enclosing namespace, or -1. */
  namespace = -1
  /** Declarations that were made before the walk reached their node. */
  readonly hoisted = new Map<SyntaxNode, Declared>()
  /** Variables and fields without an annotation, whose type grows with each assignment. */
  readonly inferred = new Set<Declared>()
  private readonly children = new Map<string, Declared>()
  private readonly lookups = new Map<string, Expr>()

  constructor(
    readonly facts: FactsBuilder,
    readonly visit: Visit,
  ) {}

  name(name: string): Expr {
    return this.flow.find(name)?.value ?? this.lookup(name)
  }

  /** Only namespaces and the file hold names that are not locals, so no other scope need be searched. */
  lookup(name: string): Expr {
    const key = this.namespace < 0 ? name : `${this.namespace} ${name}`
    if (!this.lookups.has(key)) this.lookups.set(key, { k: "name", name, scope: this.namespace })
    return this.lookups.get(key)!
  }

  /** Records a mention of the name at `node`, and returns what it means. */
  use(node: SyntaxNode): Expr {
    const name = node.text
    const local = this.flow.find(name)?.value
    const isImported = local?.k === "member" && local.of.k === "module"
    return local && local.k !== "decl" && !isImported ? local : this.facts.reference(node, local ?? this.lookup(name))
  }

  childOf(parent: number, name: string): Declared | undefined {
    return this.children.get(`${parent} ${name}`)
  }

  visitAll(nodes: SyntaxNode[]): Expr {
    for (const node of nodes) this.visit(node)
    return UNKNOWN
  }

  protected add(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions): Declared {
    const decl = this.facts.declare(node, name, kind, options)
    const key = `${decl.parent} ${decl.name}`
    const isNameable = decl.container === undefined && (decl.parent >= 0 || !(decl.flags & Flag.local))
    if (isNameable && !this.children.has(key)) this.children.set(key, decl)
    return decl
  }
}
