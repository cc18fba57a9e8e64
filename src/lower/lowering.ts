// The walk over one file's tree. It hands each node to the handler that the language names for it, and keeps what
// every language has: scopes, locals, the receiver, and the function whose body it is in.
import { declared, type Expr, member, UNKNOWN } from "../ir/expr"
import {
  type Binding,
  type Declared,
  Flag,
  has,
  isCallableKind,
  isTypeKind,
  isValueKind,
  type SymbolKind,
} from "../ir/facts"
import { type Occurrence, OccurrenceFlag, type OccurrenceRole } from "../ir/occurrence"
import type { SyntaxNode } from "../syntax/node"
import type { DeclareOptions, FactsBuilder } from "./builder"
import { Flow, plainTest, type Test } from "./flow"
import { Locals, type ScopeKind, type Slot } from "./locals"
import type { Binder, Expectation, Frame } from "./meaning"
import type { Tables } from "./tables"
import { initialText } from "./texts"

/** An expression that has been walked. If it ends in a name, it can still turn out to be called, written or tested. */
export interface Operand {
  value: Expr
  whole: SyntaxNode
  /** The name that it ends in, or else the whole. */
  at: SyntaxNode
  occurrence?: Occurrence
  /** The local that it is, or the member of one that has been narrowed. */
  slot?: Slot
  /** What it is a member of. */
  holder?: Operand
}

export class Lowering {
  readonly locals = new Locals()
  readonly flow = new Flow()
  frame: Frame = { returns: [], yields: [], expected: undefined }
  /** What `this` or `self` is. It is a slot, so that its members can be narrowed. */
  receiver: Slot = { value: UNKNOWN }
  /** Above zero inside a function body. */
  functionDepth = 0
  /** The innermost declaration in which names other than locals can be found, and the lookups made from it. */
  private names = { scope: -1, lookups: new Map<string, Expr>() }
  private lastOperand: Operand | undefined

  constructor(
    readonly facts: FactsBuilder,
    readonly meaning: Tables<Lowering>,
  ) {}

  get self(): Expr {
    return this.receiver.value ?? UNKNOWN
  }

  /** The declaration that is being walked. */
  get enclosing(): Declared | undefined {
    return this.facts.decls[this.facts.scope]
  }

  // Walking

  readonly visit = (node: SyntaxNode | undefined, expected?: Expectation): Expr => {
    if (!node) return UNKNOWN
    const value = this.walk(node, expected)
    this.facts.notes?.visited(node, value, this.locals, this.enclosing)
    return value
  }

  private walk(node: SyntaxNode, expected: Expectation | undefined): Expr {
    const handler = this.meaning.nodes.get(node.type) ?? this.meaning.otherNode
    if (handler) return handler(this, node, expected) ?? UNKNOWN
    // Nothing says that its children all run, so a `return` among them ends nothing.
    const { exit } = this.flow
    this.visitAll(node.children)
    this.flow.exit = exit
    return UNKNOWN
  }

  /** Walks nodes in turn, and returns the value of the last. */
  visitAll(nodes: (SyntaxNode | undefined)[]): Expr {
    let value = UNKNOWN
    for (const node of nodes) value = this.visit(node)
    return value
  }

  values(nodes: SyntaxNode[], expected?: Expectation): Expr[] {
    return nodes.map((node) => this.visit(node, expected))
  }

  /** A value of the type that is written at `node`. */
  readonly type = (node: SyntaxNode | undefined): Expr => {
    const handler = node && (this.meaning.types.get(node.type) ?? this.meaning.otherType)
    if (node && handler) return handler(this, node)
    this.visit(node)
    return UNKNOWN
  }

  /** Like `type`, for one that may be left out. */
  annotation(node: SyntaxNode | undefined): Expr | undefined {
    return node && this.type(node)
  }

  /** Walks a condition, and says what it reveals. */
  test(node: SyntaxNode | undefined, expected?: Expectation): Test {
    const handler = node && this.meaning.conditions.get(node.type)
    return node && handler ? handler(this, node, expected) : plainTest(this.visit(node, expected))
  }

  /** Takes `value` apart as the pattern does, and hands each name its part. */
  destructure(pattern: SyntaxNode | undefined, value: Expr, bind: Binder = this.bind): void {
    if (!pattern) return
    const handler = this.meaning.patterns.get(pattern.type) ?? this.meaning.otherPattern
    if (handler) handler(this, pattern, value, bind)
    else for (const part of pattern.children) this.destructure(part, value, bind)
  }

  operand(node: SyntaxNode, expected?: Expectation): Operand {
    return this.offered(node, this.visit(node, expected))
  }

  /** The operand for a node that has just been walked to `value`. */
  offered(node: SyntaxNode, value: Expr): Operand {
    const last = this.lastOperand
    return last?.value === value && wraps(node, last.whole) ? last : { value, whole: node, at: node }
  }

  /** The operand in a field of `parent`, which broken code may lack. */
  operandIn(parent: SyntaxNode, field: string): Operand {
    const node = parent.field(field)
    return node ? this.operand(node) : { value: UNKNOWN, whole: parent, at: parent }
  }

  /** Makes `operand` the answer to whoever asked for the expression that is being walked, and returns its value. */
  offer(operand: Operand): Expr {
    this.lastOperand = operand
    if (operand.slot) this.facts.notes?.usedLocal(operand.whole, operand.slot)
    return operand.value
  }

  // Scopes

  /** Locals that are bound during `walk` end with it. */
  block<T>(walk: () => T, kind: ScopeKind = "block"): T {
    return this.locals.within(kind, walk)
  }

  /** Walks code whose declarations are local. */
  inFunction<T>(walk: () => T, kind: ScopeKind = "function"): T {
    this.functionDepth++
    const result = this.block(walk, kind)
    this.functionDepth--
    return result
  }

  /** Walks code that belongs to a declaration, but sees only what is around it. */
  attributeTo<T>(decl: Declared | undefined, walk: () => T): T {
    const { facts, names } = this
    const { scope } = facts
    if (decl) facts.scope = decl.index
    const result = walk()
    facts.scope = scope
    this.names = names
    return result
  }

  /** Walks the inside of a type or a module, whose members may be in scope there. */
  within<T>(decl: Declared, walk: () => T): T {
    return this.attributeTo(decl, () => {
      if (decl.kind === "module" || has(decl, Flag.membersInScope)) this.seeEnclosing()
      return walk()
    })
  }

  /** Has names looked up from the declaration that is being walked, until it ends. Few functions hold any. */
  seeEnclosing(): void {
    if (this.names.scope !== this.facts.scope) this.names = { scope: this.facts.scope, lookups: new Map() }
  }

  withReceiver<T>(value: Expr, walk: () => T): T {
    const outer = this.receiver
    this.receiver = { value }
    const result = walk()
    this.receiver = outer
    return result
  }

  // Declaring

  /** Declares a symbol where the language places it. One that is declared in a function's body is a local too. */
  declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const { facts, meaning, enclosing } = this
    const placed = meaning.placement?.(this, node, kind, options.name ?? name.text)
    const isLocal = options.parent === undefined && this.functionDepth > 0
    const flags = (placed?.flags ?? 0) | (options.flags ?? 0) | (isLocal ? Flag.local : 0)
    const text = isValueKind(kind) && !isLocal ? initialText(name, (part) => this.name(part)) : undefined
    const decl = facts.declare(node, name, kind, { ...placed, ...options, flags, text })
    const isMember = enclosing !== undefined && (isTypeKind(enclosing.kind) || enclosing.kind === "impl")
    if (isLocal && !isMember && !has(decl, Flag.anonymous)) this.bindDeclared(decl)
    const annotations = meaning.annotations?.(node) ?? []
    if (annotations.length > 0) this.attributeTo(decl, () => this.visitAll(annotations))
    return decl
  }

  protected bindDeclared({ name, kind, index }: Declared): void {
    if (kind !== "impl") this.bindSymbol(name, declared(index), !isCallableKind(kind))
  }

  /** Binds a name that stands for a declaration or an import until its block ends. */
  bindSymbol(name: string, symbol: Expr, mayBeType = true): void {
    this.locals.bind(name, symbol).symbol = symbol
    if (mayBeType) this.locals.bindType(name, symbol)
  }

  readonly bind = (name: SyntaxNode | undefined, value: Expr, annotation?: Expr): void => {
    if (!name) return
    this.facts.markLocal(name)
    this.locals.bind(name.text, value, annotation)
  }

  /** Introduces an imported or exported name. Inside a function it is a local. */
  alias(name: string, value: Expr, visible: Binding["visible"] = "inside"): void {
    const isLocal = this.functionDepth > 0 && visible !== "outside"
    if (isLocal && name !== "*") this.bindSymbol(name, value)
    else this.facts.bindings.push({ name, value, scope: this.facts.scope, visible })
    if (isLocal && name === "*") this.seeEnclosing()
  }

  // Names

  /** What a name means here: a local's value, or else a lookup. */
  name(name: string): Expr {
    return this.locals.find(name)?.value ?? this.lookup(name)
  }

  /** A lookup that passes over locals. */
  lookup(name: string): Expr {
    const { scope, lookups } = this.names
    return lookups.get(name) ?? lookups.getOrInsert(name, { k: "name", name, scope })
  }

  module(specifier: string): Expr {
    return { k: "module", name: specifier, scope: this.names.scope }
  }

  /** Records a use of the name at `node`, and returns what it means. `meaning` stands in for a plain lookup. */
  use(node: SyntaxNode, meaning?: (name: string) => Expr): Expr {
    const name = node.text
    const slot = this.locals.find(name)
    const value = slot ? (slot.value ?? UNKNOWN) : this.locals.findType(name)
    if (!value) return this.mention(node, meaning ? meaning(name) : this.lookup(name))
    const occurrence = slot?.symbol && this.facts.occur(node, "read", slot.symbol)
    if (!occurrence) this.facts.markLocal(node)
    return this.offer({ value, whole: node, at: node, occurrence, slot })
  }

  /** Records that the name at `at` means `target`, and returns that. */
  mention(at: SyntaxNode, target: Expr, role: OccurrenceRole = "read", whole = at): Expr {
    const flags = whole === at ? 0 : OccurrenceFlag.qualified
    return this.offer({ value: target, whole, at, occurrence: this.facts.occur(at, role, target, flags) })
  }

  /** Records `holder.name`, and returns what it is. */
  access(holder: Operand, at: SyntaxNode, whole: SyntaxNode, target = member(holder.value, at.text)): Expr {
    const occurrence = this.facts.occur(at, "read", target, OccurrenceFlag.qualified)
    const slot = holder.slot?.members?.get(at.text)
    return this.offer({ value: slot?.value ?? target, whole, at, occurrence, slot, holder })
  }
}

/** Whether `node` is `inner`, or only brackets and the like around it. */
function wraps(node: SyntaxNode, inner: SyntaxNode): boolean {
  let at: SyntaxNode | undefined = inner
  while (at && at !== node) at = at.parent?.children.length === 1 ? at.parent : undefined
  return at !== undefined
}
