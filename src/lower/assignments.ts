import { declared, type Expr, isAlias, orElse, refined, UNKNOWN } from "../ir/expr"
import type { Declared, SymbolKind } from "../ir/facts"
import type { SyntaxNode } from "../syntax/node"
import type { DeclareOptions } from "./builder"
import type { Construct } from "./expressions"
import type { Slot } from "./locals"
import type { Lowering, Operand } from "./lowering"
import { type Part, partOf } from "./parts"

/** Walks an expression that is written to. */
export function written(cx: Lowering, target: SyntaxNode): Operand {
  const operand = cx.operand(target)
  if (operand.occurrence) operand.occurrence.role = "write"
  // What a test showed about a member holds no longer.
  if (operand.holder && operand.slot?.value) cx.flow.assign(operand.slot, undefined)
  return operand
}

/** An assignment that leaves its target's type as it is. Without a value, it is an increment. */
export const assignment =
  (parts: { target: Part; value?: Part }): Construct =>
  (cx, node) => {
    const target = partOf(node, parts.target)
    const operand = target && written(cx, target)
    const type = operand?.value ?? UNKNOWN
    const value = cx.visit(partOf(node, parts.value), () => type)
    // A local that was another name for a function is that no longer.
    if (operand?.slot && isAlias(type)) operand.slot.value = orElse(type, value)
    return type
  }

/** Gives a local a new value, of which an annotation keeps only the alternatives that it names. */
export function reassign(cx: Lowering, slot: Slot, value: Expr): void {
  cx.flow.assign(slot, slot.annotation ? assignedTo(slot.annotation, value) : value)
}

export function assignedTo(annotation: Expr, value: Expr): Expr {
  return value === UNKNOWN || annotation.k === "builtin" ? annotation : refined("picks", annotation, value)
}

export interface Variable {
  /** Its name or, for a local, a pattern. */
  name: SyntaxNode | undefined
  /** Reads its written type, if it has one. */
  type?(): Expr | undefined
  value?: SyntaxNode
}

/** Walks a variable's type and initial value, and returns what it holds. */
export function initialize(cx: Lowering, { type, value }: Variable): Expr {
  const annotation = type?.()
  const initial = cx.visit(value, annotation && (() => annotation))
  return annotation ?? initial
}

export function localVariable(cx: Lowering, variable: Variable): void {
  cx.destructure(variable.name, initialize(cx, variable))
}

/** Declares a field, a constant or a variable that is a symbol. */
export function declareVariable(
  cx: Lowering,
  node: SyntaxNode,
  kind: SymbolKind,
  variable: Variable,
  options?: DeclareOptions,
): Declared | undefined {
  const decl = variable.name && cx.declare(node, variable.name, kind, options)
  const type = cx.attributeTo(decl, () => initialize(cx, variable))
  if (decl) decl.type ??= type
  return decl
}

/** Records that a declaration's name is written once more, as an overload's signature or a second assignment does. */
export function redeclare(cx: Lowering, at: SyntaxNode | undefined, decl: Declared): void {
  if (at) cx.facts.occur(at, "declare", declared(decl.index))
}
