import { call, type Expr, expected, UNKNOWN, union } from "../ir/expr"
import { type Binding, type Declared, Flag, isCallableKind, isTypeKind, type SymbolKind } from "../ir/facts"
import { OccurrenceFlag } from "../ir/occurrence"
import type { FactsBuilder as Builder } from "../lower/builder"
import type { SyntaxNode } from "../syntax/node"

interface Local {
  value: Expr
  /** Annotated, so an assignment does not change what it is. */
  fixed: boolean
  depth: number
  shadows: Local | undefined
}

export interface DeclareOptions extends Partial<Declared> {
  /** The node that carries its doc comment and first line, where that wraps the declaration. */
  outer?: SyntaxNode
  /** Where its signature ends; by default at its `body` field. */
  body?: SyntaxNode
}

/** Collects a file's facts while an extractor walks its tree, and keeps track of scopes and locals. */
export class FactsBuilder {
  readonly decls: Declared[]
  readonly bindings: Binding[]
  readonly spaces: string[]
  readonly path: string
  readonly source: string
  /** Above zero inside a function body. */
  functionDepth = 0
  private readonly locals = new Map<string, Local | undefined>()
  private readonly blocks: string[][] = [[]]
  private names = new Map<string, Expr>()

  constructor(
    readonly inner: Builder,
    private readonly traits: { type: number; callable: number; module: number; callMember?: string },
  ) {
    this.decls = inner.decls
    this.bindings = inner.bindings
    this.spaces = inner.spaces
    this.path = inner.path
    this.source = inner.source
  }

  get scope(): number {
    return this.inner.scope
  }

  set scope(index: number) {
    this.inner.scope = index
  }

  get enclosing(): Declared | undefined {
    return this.decls[this.scope]
  }

  /** Declares `node` under the text of `name`, inside the current scope. */
  declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const { traits } = this
    let flags = (options.flags ?? 0) | (options.parent === undefined && this.functionDepth > 0 ? Flag.local : 0)
    if (isCallableKind(kind)) flags |= traits.callable
    if (isTypeKind(kind) || kind === "impl") flags |= traits.type
    else flags |= traits.type & Flag.membersInScope
    if (kind === "module") flags |= traits.module
    if ((options.name ?? name.text) === traits.callMember) flags |= Flag.callOperator
    return this.inner.declare(node, name, kind, { ...options, flags })
  }

  /** Walks the inside of a declaration, as a block of its own. */
  within<T>(decl: Declared, walk: () => T): T {
    const { scope, names } = this
    this.scope = decl.index
    this.names = new Map()
    const result = isCallableKind(decl.kind) ? this.inFunction(walk) : this.block(walk)
    this.scope = scope
    this.names = names
    return result
  }

  /** Walks the body of a function that may have no name. */
  inFunction<T>(walk: () => T): T {
    this.functionDepth++
    const result = this.block(walk)
    this.functionDepth--
    return result
  }

  /** Locals that are bound during `walk` end with it. */
  block<T>(walk: () => T): T {
    this.blocks.push([])
    const result = walk()
    for (const name of this.blocks.pop()!) this.locals.set(name, this.locals.get(name)?.shadows)
    return result
  }

  bind(name: string, value: Expr, fixed = false): void {
    this.locals.set(name, { value, fixed, depth: this.blocks.length, shadows: this.locals.get(name) })
    this.blocks.at(-1)!.push(name)
  }

  /** Gives a local a new value, and tells whether there is one. From an inner block, it may keep the old value too. */
  assign(name: string, value: Expr): boolean {
    const local = this.locals.get(name)
    if (local && !local.fixed) local.value = local.depth === this.blocks.length ? value : union([local.value, value])
    return local !== undefined
  }

  local(name: string): Expr | undefined {
    return this.locals.get(name)?.value
  }

  /** What a name means here: a local's value, or else a lookup. */
  name(name: string): Expr {
    return this.local(name) ?? this.lookup(name)
  }

  /** A lookup that passes over locals, for names that a local cannot shadow. */
  lookup(name: string): Expr {
    let lookup = this.names.get(name)
    if (!lookup) {
      lookup = { k: "name", name, scope: this.scope }
      this.names.set(name, lookup)
    }
    return lookup
  }

  /** Records a use of the name at `node`, and returns what it means. */
  use(node: SyntaxNode): Expr {
    const local = this.local(node.text)
    if (local && local.k !== "decl") this.inner.markLocal(node)
    return local && local.k !== "decl" ? local : this.reference(node, local ?? this.lookup(node.text))
  }

  /** Records that `target` is mentioned other than by calling it. */
  reference(at: SyntaxNode, target: Expr): Expr {
    this.inner.occur(at, "read", target)
    return target
  }

  /** Records a call, at the line of the callee's name, and returns its result. */
  call(at: SyntaxNode, callee: Expr, args: Expr[]): Expr {
    const target = call(callee, args)
    const named = callee.k === "applied" || callee.k === "instance" ? callee.of : callee
    const name =
      "name" in named && !named.name.startsWith("#") && named.k !== "builtin" && named.k !== "module"
        ? named.name
        : undefined
    const occurrence = this.inner.occur(at, "call", target, name ? 0 : OccurrenceFlag.implicit)
    if (name) occurrence.name = name
    return target
  }

  /** Walks a call's arguments. `visit` can ask what the callee expects, which gives a callback's parameters their types. */
  arguments(callee: Expr, nodes: SyntaxNode[], visit: (node: SyntaxNode, context: () => Expr) => Expr): Expr[] {
    const args: Expr[] = []
    const context = (): Expr => expected(callee, args.slice(), nodes.length)
    for (const node of nodes) args.push(visit(node, context))
    return args
  }

  module(specifier: string): Expr {
    return { k: "module", name: specifier, scope: this.scope }
  }

  /** Records that the file imports `target`, which is usually a `module`. */
  import(at: SyntaxNode, target: Expr): Expr {
    this.inner.import(at, target)
    return target
  }

  /** Introduces an imported or exported name. Inside a function it is a local. */
  alias(name: string, value: Expr, visible: Binding["visible"] = "inside"): void {
    if (this.functionDepth > 0 && name !== "*" && visible !== "outside") this.bind(name, value)
    else this.bindings.push({ name, value, scope: this.scope, visible })
  }

  /** Walks nodes for their declarations and references alone. */
  visitAll(nodes: SyntaxNode[], visit: (node: SyntaxNode) => Expr): Expr {
    for (const node of nodes) visit(node)
    return UNKNOWN
  }
}
