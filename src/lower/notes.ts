// What the walk notes down in a file that a framework will read: which node was which call, name or local. Terms are
// made from these notes afterwards, and only where a framework looks.
import { declared, type Expr, UNKNOWN } from "../ir/expr"
import { type Declared, isCallableKind } from "../ir/facts"
import type { Occurrence } from "../ir/occurrence"
import type { Extent, ParameterTerm } from "../ir/terms"
import type { SyntaxNode } from "../syntax/node"
import { assignmentParts, functionAround, isName, isReturn, mayAssign, pairParts } from "../syntax/shapes"
import type { Locals, Slot } from "./locals"

export interface NotedCall {
  at: SyntaxNode
  occurrence: Occurrence
  callee: Expr
  result: Expr
  args: { value: SyntaxNode | undefined; label?: SyntaxNode }[]
}

export interface NotedAssignment {
  /** A name, or the function that returns the value. */
  into: SyntaxNode | Declared
  value: SyntaxNode
}

/** What a local was given. */
export type Origin = SyntaxNode | ParameterTerm

export class Notes {
  readonly values = new Map<SyntaxNode, Expr>()
  readonly occurrences = new Map<Extent, Occurrence>()
  readonly calls: NotedCall[] = []
  readonly assignments: NotedAssignment[] = []
  readonly parameters: ParameterTerm[] = []
  /** For each use of a local. */
  readonly origins = new Map<SyntaxNode, Origin>()
  private readonly held = new Map<Slot, Origin>()
  private readonly assigned = new Set<SyntaxNode>()

  /** With `opensParameters`, each parameter of no known type gets an expression of its own, which a framework may fill. */
  constructor(readonly opensParameters: boolean) {}

  visited(node: SyntaxNode, value: Expr, locals: Locals, enclosing: Declared | undefined): void {
    if (value !== UNKNOWN) this.values.set(node, value)
    if (node.children.length === 0) return
    if (isReturn(node)) this.returned(node.children[0], enclosing)
    // A language may walk a declarator as a part of its statement.
    this.noteAssignment(node, locals)
    for (const part of node.children) this.noteAssignment(part, locals)
    // Or only the value of a field or of an export.
    const holder = node.role === "value" ? node.parent : undefined
    if (holder?.type === "export_statement") this.assignments.push({ into: holder, value: node })
    else if (holder?.type.endsWith("field_definition")) this.noteAssignment(holder, locals)
  }

  returned(value: SyntaxNode | undefined, from: Declared | undefined): void {
    if (value && from && isCallableKind(from.kind)) this.assignments.push({ into: from, value })
  }

  usedLocal(node: SyntaxNode, slot: Slot): void {
    const origin = this.held.get(slot)
    if (origin) this.origins.set(node, origin)
  }

  called(at: SyntaxNode, { occurrence, callee, result, args }: Omit<NotedCall, "at">): void {
    this.calls.push({ at, occurrence, callee, result, args })
  }

  /** The type that a parameter is bound to. */
  opened(type: Expr): Expr {
    return this.opensParameters && type === UNKNOWN ? { k: "fallback", of: UNKNOWN, otherwise: UNKNOWN } : type
  }

  boundParameter(name: SyntaxNode, position: number, locals: Locals, enclosing: Declared | undefined): void {
    const slot = isName(name) ? locals.find(name.text) : undefined
    if (!slot) return
    const { start, end, line, endLine } = name
    const around = functionAround(name)
    // A callback at the end of a function's body ends before the function does.
    const isDeclared = enclosing !== undefined && enclosing.end - around.end <= 1 && around.line <= enclosing.line
    const decl = isDeclared ? enclosing.index : undefined
    const type = slot.value ?? UNKNOWN
    const parameter: ParameterTerm = {
      start,
      end,
      line,
      endLine,
      name: name.text,
      position,
      type,
      function: around,
      decl,
      hasDefault: name.parent?.hasToken("=") ?? false,
      standIn: { k: "unknown" },
    }
    this.parameters.push(parameter)
    this.held.set(slot, parameter)
  }

  targetOf({ into }: NotedAssignment): Expr {
    return "index" in into
      ? declared(into.index)
      : (this.occurrences.get(into.children.at(-1) ?? into)?.target ?? UNKNOWN)
  }

  private noteAssignment(node: SyntaxNode, locals: Locals): void {
    if (node.children.length < 2 || !mayAssign(node) || this.assigned.has(node)) return
    const pair = pairParts(node)
    const parts = pair ? undefined : assignmentParts(node)
    if (pair && this.occurrences.has(pair[0])) this.assignments.push({ into: pair[0], value: pair[1] })
    else if (parts) this.assignments.push({ into: parts.target, value: parts.value })
    else return
    this.assigned.add(node)
    const slot = parts && isName(parts.target) ? locals.find(parts.target.text) : undefined
    if (slot && node.hasToken("+=")) this.held.delete(slot)
    else if (slot && parts) this.held.set(slot, parts.value)
  }
}
