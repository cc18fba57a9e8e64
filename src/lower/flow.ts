// Follows what locals hold through branches. Each arm is walked and then undone, and what the arms that reach the end
// leave behind is joined: after `if (a) x = new A(); else x = new B()`, `x` is `A() | B()`, and no longer what it was.
import { type Expr, UNKNOWN, union } from "../ir/expr"
import { onlyItem } from "../platform/lists"
import type { Slot } from "./locals"

export type Narrowing = ReadonlyMap<Slot, Expr>

/** A condition: its value, and what is known where it holds and where it does not. */
export interface Test {
  value: Expr
  yes: Narrowing
  no: Narrowing
}

/** How control leaves a branch: to the next statement, by `break` or `continue`, or out of the function. */
export type Exit = "falls" | "jumps" | "returns"

interface Change {
  slot: Slot
  value: Expr | undefined
  /** False if it was only narrowed. */
  assigned: boolean
}

interface Outcome {
  exit: Exit
  changes: ReadonlyMap<Slot, Change>
}

type Arm = () => unknown

const NONE = new Map<never, never>()

export const plainTest = (value: Expr): Test => ({ value, yes: NONE, no: NONE })
export const negated = ({ yes, no }: Test): Test => ({ value: UNKNOWN, yes: no, no: yes })

/** A test of one slot; without a slot it tells nothing. */
export function testOf(slot: Slot | undefined, yes: Expr, no: Expr, value: Expr = UNKNOWN): Test {
  return slot ? { value, yes: new Map([[slot, yes]]), no: new Map([[slot, no]]) } : plainTest(value)
}

export class Flow {
  /** How the code that has been walked in the current arm ends. */
  exit: Exit = "falls"
  /** Each change with the value that it replaced, so that a branch can be undone. */
  private readonly trail: Change[] = []

  assign(slot: Slot, value: Expr | undefined): void {
    this.apply({ slot, value, assigned: true })
    for (const member of slot.members?.values() ?? []) if (member.value) this.assign(member, undefined)
  }

  narrow(narrowing: Narrowing): void {
    for (const [slot, value] of narrowing) this.apply({ slot, value, assigned: false })
  }

  /** Walks an operand that runs only where `narrowing` holds. */
  assuming<T>(narrowing: Narrowing, walk: () => T): T {
    return this.maybe(() => {
      this.narrow(narrowing)
      return walk()
    })
  }

  /** `left && right` */
  both(left: Test, walkRight: () => Test): Test {
    let rightLeaves = false
    let right = left
    const outcome = this.branch(() => {
      this.narrow(left.yes)
      right = walkRight()
      rightLeaves = this.exit !== "falls"
    })
    // `found and return` is a branch of its own.
    if (rightLeaves) this.narrow(left.no)
    else this.keepAssignments(outcome)
    if (left.yes.size + right.yes.size === 0) return plainTest(right.value)
    const no = new Map<Slot, Expr>()
    for (const [slot, value] of left.no) {
      const other = right.no.get(slot)
      if (other) no.set(slot, union([value, other]))
    }
    const stillHolds = [...left.yes].filter(([slot]) => !outcome.changes.get(slot)?.assigned)
    return { value: right.value, yes: new Map([...stillHolds, ...right.yes]), no }
  }

  /** `left || right` */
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
  maybe<T>(walk: () => T): T {
    const { exit, trail } = this
    const mark = trail.length
    this.exit = "falls"
    const result = walk()
    if (trail.length > mark) this.keepAssignments(this.undoTo(mark))
    this.exit = exit
    return result
  }

  /** Walks the two arms of a condition. */
  fork(test: Test, whenTrue: Arm, whenFalse: Arm): void {
    const arm = (narrowing: Narrowing, walk: Arm): Outcome =>
      this.branch(() => {
        this.narrow(narrowing)
        walk()
      })
    this.join([arm(test.yes, whenTrue), arm(test.no, whenFalse)])
  }

  /** Walks branches of which exactly one runs. */
  alternatives(arms: Arm[]): void {
    this.join(arms.map((arm) => this.branch(arm)))
  }

  /** Walks a `try`. Its handlers and its `finally` may start after any part of its body. */
  attempt(body: Arm, handlers: Arm[], atLast: Arm | undefined): void {
    const tried = this.branch(body)
    const afterPartOfBody = (walk: Arm) => (): void => {
      this.keepAssignments(tried)
      walk()
    }
    this.join([tried, ...handlers.map((handler) => this.branch(afterPartOfBody(handler)))])
    if (atLast) this.maybe(tried.exit === "falls" ? atLast : afterPartOfBody(atLast))
  }

  private branch(walk: Arm): Outcome {
    const { exit } = this
    const mark = this.trail.length
    this.exit = "falls"
    walk()
    const outcome = this.undoTo(mark)
    this.exit = exit
    return outcome
  }

  private undoTo(mark: number): Outcome {
    if (this.trail.length === mark) return { exit: this.exit, changes: NONE }
    const changes = new Map<Slot, Change>()
    for (const { slot, value, assigned } of this.trail.splice(mark).reverse()) {
      const latest = changes.get(slot)
      if (latest) latest.assigned ||= assigned
      else changes.set(slot, { slot, value: slot.value, assigned })
      slot.value = value
    }
    return { exit: this.exit, changes }
  }

  private join(outcomes: Outcome[]): void {
    const falling = outcomes.filter(({ exit }) => exit === "falls")
    const jumping = outcomes.filter(({ exit }) => exit === "jumps")
    const only = onlyItem(falling)
    if (only) for (const change of only.changes.values()) this.apply(change)
    else this.mergeAssignments(falling)
    for (const outcome of jumping) this.keepAssignments(outcome)
    if (falling.length === 0 && outcomes.length > 0) this.exit = jumping.length > 0 ? "jumps" : "returns"
  }

  private mergeAssignments(outcomes: Outcome[]): void {
    const given = new Map<Slot, (Expr | undefined)[]>()
    const assigned = new Set<Slot>()
    for (const { changes } of outcomes) {
      for (const change of changes.values()) {
        given.getOrInsertComputed(change.slot, () => []).push(change.value)
        if (change.assigned) assigned.add(change.slot)
      }
    }
    for (const [slot, values] of given) {
      if (assigned.has(slot)) this.merge(slot, values.length < outcomes.length ? [...values, slot.value] : values)
    }
  }

  private keepAssignments({ changes }: Outcome): void {
    for (const { slot, value, assigned } of changes.values()) if (assigned) this.merge(slot, [slot.value, value])
  }

  private merge(slot: Slot, values: (Expr | undefined)[]): void {
    const value = values.every((one) => one !== undefined) ? union(values) : undefined
    this.apply({ slot, value, assigned: true })
  }

  private apply({ slot, value, assigned }: Change): void {
    this.trail.push({ slot, value: slot.value, assigned })
    slot.value = value
  }
}
