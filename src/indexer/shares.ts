/**
 * Divides a list among workers in unbroken runs. Neighbouring files share a language and their imports, so each thread
 * then compiles and loads less than if all took turns. One that has finished takes from the end of the longest run.
 */
export class Shares<Item> {
  private readonly runs: Item[][]

  constructor(items: Item[], workers: number) {
    const count = Math.min(workers, items.length)
    const startOf = (run: number): number => Math.floor((run * items.length) / count)
    this.runs = Array.from({ length: count }, (_, run) => items.slice(startOf(run), startOf(run + 1)))
  }

  get count(): number {
    return this.runs.length
  }

  next(worker: number): Item | undefined {
    return (
      this.runs[worker]?.shift() ?? this.runs.reduce((one, other) => (other.length > one.length ? other : one)).pop()
    )
  }

  clear(): void {
    for (const run of this.runs) run.length = 0
  }
}
