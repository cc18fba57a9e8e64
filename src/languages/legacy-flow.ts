import { type Expr, NOTHING, UNKNOWN, union } from "../ir/expr"

/** A local variable, or a member of one that a test can narrow. */
export interface Slot {
  /** What it holds at this point of the walk. A member has none until it is narrowed. */
  value: Expr | undefined
  annotation?: Expr
  members?: Map<string, Slot>
}

export type Narrowing = ReadonlyMap<Slot, Expr>

/** A condition: its value, and what is known where it holds and where it does not. */
export interface Test {
  value: Expr
  yes: Narrowing
  no: Narrowing
}

/** How control leaves a branch: to the next statement, by `break` or `continue`, or out of the function. */
export type Exit = "falls" | "jumps" | "returns"

/** A class's names are visible in its own body only, as in Python. */
type ScopeKind = "function" | "block" | "class"

interface Scope {
  kind: ScopeKind
  slots: Map<string, Slot> | undefined
  outer: Scope | undefined
}

interface Change {
  slot: Slot
  value: Expr | undefined
  /** False if it was only narrowed. */
  assigned: boolean
}

type Outcome = Map<Slot, Change>

const NO_NARROWING: Narrowing = new Map()

export const plainTest = (value: Expr): Test => ({ value, yes: NO_NARROWING, no: NO_NARROWING })
export const negated = ({ yes, no }: Test): Test => ({ value: UNKNOWN, yes: no, no: yes })

/** A test of one slot; without a slot it tells nothing. */
export function testOf(slot: Slot | undefined, yes: Expr, no: Expr, value: Expr = UNKNOWN): Test {
  return slot ? { value, yes: new Map([[slot, yes]]), no: new Map([[slot, no]]) } : plainTest(value)
}

export function memberSlot(slot: Slot, name: string): Slot {
  slot.members ??= new Map()
  if (!slot.members.has(name)) slot.members.set(name, { value: undefined })
  return slot.members.get(name)!
}

/** Locals for languages in which what a variable holds depends on the path taken to it. */
export class Flow {
  private scope: Scope = { kind: "function", slots: undefined, outer: undefined }
  /** Each change with the value that it replaced, so that a branch can be undone. */
  private readonly trail: Change[] = []

  within<T>(kind: ScopeKind, walk: () => T): T {
    this.scope = { kind, slots: undefined, outer: this.scope }
    const result = walk()
    this.scope = this.scope.outer!
    return result
  }

  bind(name: string, value: Expr, annotation?: Expr): Slot {
    return addSlot(this.scope, name, { value, annotation })
  }

  /** The variable of this name in the enclosing function or class, made on first use. */
  hoisted(name: string): Slot {
    let { scope } = this
    while (scope.kind === "block") scope = scope.outer!
    return scope.slots?.get(name) ?? addSlot(scope, name, { value: NOTHING })
  }

  find(name: string): Slot | undefined {
    let inFunction = false
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.outer) {
      const slot = inFunction && scope.kind === "class" ? undefined : scope.slots?.get(name)
      if (slot) return slot
      inFunction ||= scope.kind === "function"
    }
    return undefined
  }

  assign(slot: Slot, value: Expr | undefined): void {
    this.apply({ slot, value, assigned: true })
    for (const member of slot.members?.values() ?? []) if (member.value) this.assign(member, undefined)
  }

  narrow(narrowing: Narrowing): void {
    for (const [slot, value] of narrowing) this.apply({ slot, value, assigned: false })
  }

  /** Walks an operand that runs only where `narrowing` holds. */
  assuming<T>(narrowing: Narrowing, walk: () => T): T {
    if (narrowing.size === 0) return walk()
    const before = [...narrowing.keys()].map((slot): Change => ({ slot, value: slot.value, assigned: false }))
    this.narrow(narrowing)
    const result = walk()
    for (const change of before) if (change.slot.value === narrowing.get(change.slot)) this.apply(change)
    return result
  }

  both(left: Test, walkRight: () => Test): Test {
    const right = this.assuming(left.yes, walkRight)
    if (left.yes.size + right.yes.size === 0) return plainTest(right.value)
    const shared = [...left.no].filter(([slot]) => right.no.has(slot))
    return {
      value: right.value,
      yes: new Map([...left.yes, ...right.yes]),
      no: new Map(shared.map(([slot, value]) => [slot, union([value, right.no.get(slot)!])])),
    }
  }

  either(left: Test, walkRight: () => Test): Test {
    let value = left.value
    const neither = this.both(negated(left), () => {
      const right = walkRight()
      value = union([value, right.value])
      return negated(right)
    })
    return { ...negated(neither), value }
  }

  /** Walks code that may not run, such as a loop's or a closure's body. */
  maybe(walk: () => void): void {
    this.keepAssignments(this.branch(walk))
  }

  /** Walks the two arms of a condition. */
  fork(test: Test, whenTrue: () => Exit, whenFalse: () => Exit): Exit {
    const arm = (narrowing: Narrowing, walk: () => Exit) => (): Exit => {
      this.narrow(narrowing)
      return walk()
    }
    return this.alternatives([arm(test.yes, whenTrue), arm(test.no, whenFalse)])
  }

  /** Walks branches of which exactly one runs. */
  alternatives(arms: (() => Exit)[]): Exit {
    const outcomes: Record<Exit, Outcome[]> = { falls: [], jumps: [], returns: [] }
    for (const arm of arms) {
      let exit: Exit = "falls"
      const outcome = this.branch(() => {
        exit = arm()
      })
      outcomes[exit].push(outcome)
    }
    this.join(outcomes.falls)
    for (const outcome of outcomes.jumps) this.keepAssignments(outcome)
    return outcomes.falls.length > 0 ? "falls" : outcomes.jumps.length > 0 ? "jumps" : "returns"
  }

  private branch(walk: () => void): Outcome {
    const mark = this.trail.length
    walk()
    const outcome: Outcome = new Map()
    while (this.trail.length > mark) {
      const { slot, value, assigned } = this.trail.pop()!
      const latest = outcome.get(slot)
      if (latest) latest.assigned ||= assigned
      else outcome.set(slot, { slot, value: slot.value, assigned })
      slot.value = value
    }
    return outcome
  }

  private join(outcomes: Outcome[]): void {
    if (outcomes.length === 1) {
      for (const change of outcomes[0]!.values()) this.apply(change)
      return
    }
    const assigned = new Set<Slot>()
    for (const outcome of outcomes)
      for (const change of outcome.values()) if (change.assigned) assigned.add(change.slot)
    for (const slot of assigned)
      this.merge(
        slot,
        outcomes.map((outcome) => (outcome.get(slot) ?? slot).value),
      )
  }

  private keepAssignments(outcome: Outcome): void {
    for (const { slot, value, assigned } of outcome.values()) if (assigned) this.merge(slot, [slot.value, value])
  }

  private merge(slot: Slot, values: (Expr | undefined)[]): void {
    this.apply({
      slot,
      value: values.every((value) => value !== undefined) ? union(values) : undefined,
      assigned: true,
    })
  }

  private apply({ slot, value, assigned }: Change): void {
    this.trail.push({ slot, value: slot.value, assigned })
    slot.value = value
  }
}

function addSlot(scope: Scope, name: string, slot: Slot): Slot {
  scope.slots ??= new Map()
  scope.slots.set(name, slot)
  return slot
}
