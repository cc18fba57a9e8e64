// Shares eight slots among the queries of all clients. Nobody knows beforehand which query is slow, so each is tried.
// Up to six run undisturbed, three for any one client. The others are on trial: one that has run for half a second
// while untried queries wait is stopped, and starts over when it can run undisturbed. So beside 24 runaway regexes of
// one agent, another agent's lookup waits half a second at most.
import { CairnError } from "../platform/errors"
import { settlesWithin } from "../platform/wait"
import type { Caller } from "../tools/host"

const SLOTS = 8
const UNDISTURBED_SLOTS = 6
const UNDISTURBED_PER_CLIENT = 3
const TRIAL_MS = 500
/** A slot in use costs memory, so one more is taken only when no query has ended for this long. */
const STUCK_MS = 100

interface Waiting {
  client: string
  /** It was stopped once. */
  isSlow: boolean
  start(): void
}

interface Running {
  client: string
  startedAt: number
  isOnTrial: boolean
  stop: AbortController
}

export interface SchedulerOptions {
  /** How long a query may wait for a slot before it is refused. */
  patienceMs(): number
  /** Whether one more query could run at no cost, as on a thread that is idle. */
  hasSpare(): boolean
}

export class Scheduler {
  /** Both in the order of arrival. */
  private readonly waiting = new Set<Waiting>()
  private readonly running = new Set<Running>()
  private stuckTimer: Timer | undefined

  constructor(private readonly options: SchedulerOptions) {}

  /** `work` must stop when its signal says so, and be safe to repeat. */
  async run<T>(caller: Pick<Caller, "id" | "signal">, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    for (let isSlow = false; ; isSlow = true) {
      const query: Running = { client: caller.id, startedAt: 0, isOnTrial: !isSlow, stop: new AbortController() }
      try {
        await this.waitForSlot(query, caller.signal)
        return await work(AbortSignal.any([caller.signal, query.stop.signal]))
      } catch (error) {
        if (!query.stop.signal.aborted) throw error
      } finally {
        this.release(query)
      }
    }
  }

  private async waitForSlot(query: Running, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted()
    const started = Promise.withResolvers<void>()
    const waiting: Waiting = {
      client: query.client,
      isSlow: !query.isOnTrial,
      start: () => {
        query.startedAt = performance.now()
        this.waiting.delete(waiting)
        this.running.add(query)
        started.resolve()
      },
    }
    this.waiting.add(waiting)
    this.dispatch()
    if (this.running.has(query)) return
    const patienceMs = this.options.patienceMs()
    try {
      if (await settlesWithin(started.promise, patienceMs, signal)) return
    } finally {
      this.waiting.delete(waiting)
    }
    throw new CairnError("busy", `this call waited ${patienceMs} ms behind slow ones; send fewer at once, or ask again`)
  }

  private release(query: Running): void {
    if (!this.running.delete(query)) return
    clearTimeout(this.stuckTimer)
    this.stuckTimer = undefined
    this.dispatch()
  }

  private dispatch(): void {
    const next = this.next()
    const isCheap = this.running.size === 0 || this.options.hasSpare()
    if (next && this.running.size < SLOTS && (isCheap || next.isSlow)) next.start()
    for (const query of this.running) {
      if (query.isOnTrial && this.hasUndisturbedSlotFor(query.client)) query.isOnTrial = false
    }
    if (this.waiting.size > 0) this.stuckTimer ??= setTimeout(() => this.makeRoom(), STUCK_MS)
  }

  private makeRoom(): void {
    this.stuckTimer = undefined
    const next = this.next()
    if (this.running.size < SLOTS) next?.start()
    else if (next) this.endLongTrial()
    this.dispatch()
  }

  /** The query to start next: one of the client that has the fewest running. */
  private next(): Waiting | undefined {
    const startable = [...this.waiting].filter(({ client, isSlow }) => !isSlow || this.hasUndisturbedSlotFor(client))
    const [first] = startable.sort((one, other) => this.runningFor(one.client) - this.runningFor(other.client))
    if (!first || first.isSlow || !this.isHeldUp(first.client)) return first
    // Several agents may look like one client. A newcomer among them should not wait for the trials of a whole backlog.
    return startable.findLast(({ client, isSlow }) => client === first.client && !isSlow)
  }

  private endLongTrial(): void {
    const onTrial = [...this.running].filter(({ isOnTrial }) => isOnTrial)
    const [greediest] = onTrial.sort((one, other) => this.runningFor(other.client) - this.runningFor(one.client))
    if (greediest && hasRunLong(greediest)) greediest.stop.abort()
  }

  private hasUndisturbedSlotFor(client: string): boolean {
    const undisturbed = [...this.running].filter(({ isOnTrial }) => !isOnTrial)
    const own = undisturbed.filter((query) => query.client === client)
    return undisturbed.length < UNDISTURBED_SLOTS && own.length < UNDISTURBED_PER_CLIENT
  }

  private isHeldUp(client: string): boolean {
    const slow = [...this.running].filter((query) => query.client === client && hasRunLong(query))
    return slow.length >= UNDISTURBED_PER_CLIENT
  }

  private runningFor(client: string): number {
    let count = 0
    for (const query of this.running) if (query.client === client) count++
    return count
  }
}

function hasRunLong({ startedAt }: Running): boolean {
  return performance.now() - startedAt >= TRIAL_MS
}
