// The locals that are in sight at a point of the walk. Values and types are named apart: in `<T>(T: T)`, both stay.
import { type Expr, NOTHING } from "../ir/expr"

/** A local variable, or a member of one that a test can narrow. */
export interface Slot {
  /** What it holds at this point of the walk. A member has none until it is narrowed. */
  value: Expr | undefined
  annotation?: Expr
  /** For a local declaration or import: what its name means. Each use of it is an occurrence. */
  symbol?: Expr
  members?: Map<string, Slot>
}

/**
 * A `class` keeps its names from the functions inside it, as in Python. An `isolated` function sees no variable from
 * outside, as in Ruby and PHP.
 */
export type ScopeKind = "block" | "function" | "isolated" | "class"

interface Scope {
  kind: ScopeKind
  values: Map<string, Slot> | undefined
  types: Map<string, Expr> | undefined
  outer: Scope | undefined
}

export class Locals {
  private scope: Scope = { kind: "function", values: undefined, types: undefined, outer: undefined }

  within<T>(kind: ScopeKind, walk: () => T): T {
    const outer = this.scope
    this.scope = { kind, values: undefined, types: undefined, outer }
    const result = walk()
    this.scope = outer
    return result
  }

  bind(name: string, value: Expr, annotation?: Expr): Slot {
    return addSlot(this.scope, name, { value, annotation, symbol: undefined, members: undefined })
  }

  bindType(name: string, type: Expr): void {
    this.scope.types ??= new Map()
    this.scope.types.set(name, type)
  }

  /** The variable of this name in the enclosing function or class, made on first use. */
  hoisted(name: string): Slot {
    let { scope } = this
    while (scope.kind === "block" && scope.outer) scope = scope.outer
    return scope.values?.get(name) ?? addSlot(scope, name, { value: NOTHING })
  }

  find(name: string): Slot | undefined {
    let inFunction = false
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.outer) {
      const slot = inFunction && scope.kind === "class" ? undefined : scope.values?.get(name)
      if (slot || scope.kind === "isolated") return slot
      inFunction ||= scope.kind === "function"
    }
    return undefined
  }

  findType(name: string): Expr | undefined {
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.outer) {
      const type = scope.types?.get(name)
      if (type) return type
    }
    return undefined
  }
}

function addSlot(scope: Scope, name: string, slot: Slot): Slot {
  scope.values ??= new Map()
  scope.values.set(name, slot)
  return slot
}

export function memberSlot(slot: Slot, name: string): Slot {
  slot.members ??= new Map()
  return slot.members.getOrInsert(name, { value: undefined })
}
