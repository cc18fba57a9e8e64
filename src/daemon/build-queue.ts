// Decides when each full build starts. A build uses every core, so small ones are quickest one after another. But a
// long or stuck one must not keep a project of three files from its first answer: it holds the next back only briefly.

const HEAD_START_MS = 2000
const MAX_BUILDS = 3
const MAX_BUILDS_PER_CLIENT = 2
/** A build whose worker has been silent for this long no longer counts towards those limits. */
const STUCK_MS = 10_000
const POLL_MS = 20

export interface QueuedBuild {
  client: string
  silentMs(): number
}

export class BuildQueue {
  private readonly waiting = new Set<QueuedBuild>()
  private readonly startTimes = new Map<QueuedBuild, number>()
  /** How many builds each client has had since nobody was waiting. Clients take turns by it. */
  private readonly turns = new Map<string, number>()

  async run<T>(build: QueuedBuild, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    this.waiting.add(build)
    try {
      while (!signal.aborted && this.next() !== build) await Bun.sleep(POLL_MS)
      signal.throwIfAborted()
      this.startTimes.set(build, performance.now())
      this.turns.set(build.client, this.turnsOf(build) + 1)
    } finally {
      this.waiting.delete(build)
      if (this.waiting.size === 0) this.turns.clear()
    }
    try {
      return await work()
    } finally {
      this.startTimes.delete(build)
    }
  }

  private next(): QueuedBuild | undefined {
    const hasHeadStart = this.startTimes.values().some((startedAt) => performance.now() - startedAt < HEAD_START_MS)
    const active = [...this.startTimes.keys()].filter((build) => build.silentMs() < STUCK_MS)
    if (hasHeadStart || active.length >= MAX_BUILDS) return undefined
    const mayStart = ({ client }: QueuedBuild): boolean =>
      active.filter((build) => build.client === client).length < MAX_BUILDS_PER_CLIENT
    return [...this.waiting].filter(mayStart).sort((one, other) => this.turnsOf(one) - this.turnsOf(other))[0]
  }

  private turnsOf({ client }: QueuedBuild): number {
    return this.turns.get(client) ?? 0
  }
}
