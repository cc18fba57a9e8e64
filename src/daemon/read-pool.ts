import { CairnError } from "../platform/errors"
import { releaseMemory } from "../platform/memory"
import type { Settings } from "../platform/settings"
import { Thread } from "../platform/thread"
import { settlesWithin } from "../platform/wait"
import type { Caller, Reading, ReadRequest } from "../tools/host"
import type { ReadService } from "./read-thread"
import { Scheduler } from "./scheduler"

const THREAD_EXIT_MS = 1000

/** Runs queries off the main thread, each with a deadline. A thread that is stuck, or whose caller left, is ended. */
export class ReadPool {
  private readonly idle: Thread<ReadService>[] = []
  /** Only one thread has the large cache, and it takes every query that finds it idle. */
  private foremost: Thread<ReadService> | undefined
  private readonly scheduler: Scheduler
  private idleTimer: Timer | undefined
  /** A thread that was busy during a `shrink` ends with its query. */
  private shrinks = 0

  constructor(private readonly settings: Settings) {
    this.scheduler = new Scheduler({ patienceMs: () => settings.queueTimeoutMs, hasSpare: () => this.idle.length > 0 })
  }

  read(request: ReadRequest, caller: Caller): Promise<Reading> {
    return this.scheduler.run(caller, (signal) => this.readOnThread(request, signal))
  }

  /** Ends the threads, which closes their indexes and returns their memory. */
  shrink(): void {
    this.shrinks++
    for (const thread of this.idle.splice(0)) thread.end()
  }

  private takeThread(): Thread<ReadService> {
    const thread = this.idle.pop() ?? new Thread<ReadService>("read-thread")
    if (!this.foremost || this.foremost.ended) this.foremost = thread
    return thread
  }

  private rest(): void {
    this.shrink()
    setTimeout(releaseMemory, THREAD_EXIT_MS).unref()
  }

  private async readOnThread(request: ReadRequest, signal: AbortSignal): Promise<Reading> {
    signal.throwIfAborted()
    const { queryTimeoutMs, snapshotTtlMs } = this.settings
    const { shrinks } = this
    const thread = this.takeThread()
    const cacheBytes = thread === this.foremost ? this.settings.readCacheBytes : 0
    try {
      const reading = thread.rpc.call("read", { request, snapshotTtlMs, cacheBytes })
      if (await settlesWithin(reading, queryTimeoutMs, signal)) return await reading
      throw new CairnError(
        "timeout",
        `${request.tool} took over ${queryTimeoutMs} ms; narrow it with \`path\` or a more specific pattern`,
      )
    } finally {
      if (thread.rpc.pending > 0 || shrinks !== this.shrinks) thread.end()
      if (!thread.ended) this.idle.splice(thread === this.foremost ? this.idle.length : 0, 0, thread)
      clearTimeout(this.idleTimer)
      this.idleTimer = setTimeout(() => this.rest(), this.settings.workerIdleMs)
    }
  }
}
