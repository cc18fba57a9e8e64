import { type Expr, union } from "../ir/expr"

type Changes = Map<string, Expr | undefined>

/** Variables that an assignment creates and that last until their function ends, as in Ruby and PHP. */
export class FunctionLocals {
  private values: Changes = new Map()
  /** What the variables that the current branch changed held before it. */
  private before: Changes | undefined

  get(name: string): Expr | undefined {
    return this.values.get(name)
  }

  set(name: string, value: Expr | undefined): void {
    if (this.before && !this.before.has(name)) this.before.set(name, this.values.get(name))
    this.values.set(name, value)
  }

  /** Walks a function that sees no variable from outside. */
  fresh<T>(walk: () => T): T {
    const { values, before } = this
    this.values = new Map()
    this.before = undefined
    const result = walk()
    this.values = values
    this.before = before
    return result
  }

  /** Walks code whose assignments do not last, and returns them. */
  aside(walk: () => void): Changes {
    const outer = this.before
    const before: Changes = new Map()
    this.before = before
    walk()
    this.before = outer
    const changes: Changes = new Map()
    for (const [name, value] of before) {
      changes.set(name, this.values.get(name))
      this.values.set(name, value)
    }
    return changes
  }

  /** Walks branches of which at most one runs. Afterwards a variable may hold what any of them gave it. */
  branches<T>(branches: T[], walk: (branch: T) => Expr): Expr {
    const results: Expr[] = []
    const changes = branches.map((branch) => this.aside(() => results.push(walk(branch))))
    for (const changed of changes) for (const [name, value] of changed) this.widen(name, value)
    return union(results)
  }

  widen(name: string, value: Expr | undefined): void {
    const held = this.get(name)
    if (value) this.set(name, held ? union([held, value]) : value)
  }
}
