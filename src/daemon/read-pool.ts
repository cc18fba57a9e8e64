import { CairnError } from "../platform/errors"
import type { Settings } from "../platform/settings"
import { Thread } from "../platform/thread"
import { settlesWithin } from "../platform/wait"
import type { Reading, ReadRequest } from "../tools/read"
import type { ReadService } from "./read-thread"

type ReadThread = Thread<ReadService>

const MAX_THREADS = 8
/** A thread costs memory, so another starts only when every one has been busy for this long. */
const GROW_AFTER_MS = 100

/** Runs queries off the main thread, each with a deadline. A thread that is stuck, or whose caller left, is ended. */
export class ReadPool {
  private readonly threads = new Set<ReadThread>()
  private readonly idle: ReadThread[] = []
  private readonly waiting: ((thread: ReadThread) => void)[] = []
  private growTimer: Timer | undefined
  private idleTimer: Timer | undefined

  constructor(private readonly settings: Settings) {}

  async read(request: ReadRequest, signal: AbortSignal): Promise<Reading> {
    const { queryTimeoutMs, snapshotTtlMs } = this.settings
    const thread = await this.acquire()
    try {
      signal.throwIfAborted()
      const reading = thread.rpc.call("read", { request, snapshotTtlMs })
      if (await settlesWithin(reading, queryTimeoutMs, signal)) return await reading
      throw new CairnError(
        "timeout",
        `${request.tool} took over ${queryTimeoutMs} ms; narrow it with \`path\` or a more specific pattern`,
      )
    } finally {
      if (thread.rpc.pending > 0) thread.end()
      this.release(thread)
    }
  }

  /** Ends the threads that have nothing to do, which closes their indexes and returns their memory. */
  shrink(): void {
    for (const thread of this.idle.splice(0)) {
      thread.end()
      this.threads.delete(thread)
    }
  }

  private acquire(): ReadThread | Promise<ReadThread> {
    const thread = this.idle.pop() ?? (this.threads.size === 0 ? this.start() : undefined)
    if (thread) return thread
    const { promise, resolve } = Promise.withResolvers<ReadThread>()
    if (this.waiting.push(resolve) === 1) this.growIfStuck()
    return promise
  }

  private release(thread: ReadThread): void {
    if (thread.ended) this.threads.delete(thread)
    const next = this.waiting.shift()
    if (next) next(thread.ended ? this.start() : thread)
    else if (!thread.ended) this.idle.push(thread)
    this.growIfStuck()
    clearTimeout(this.idleTimer)
    this.idleTimer = setTimeout(() => this.shrink(), this.settings.workerIdleMs)
  }

  private growIfStuck(): void {
    clearTimeout(this.growTimer)
    if (this.waiting.length === 0 || this.threads.size >= MAX_THREADS) return
    this.growTimer = setTimeout(() => {
      this.waiting.shift()?.(this.start())
      this.growIfStuck()
    }, GROW_AFTER_MS)
  }

  private start(): ReadThread {
    const thread = new Thread<ReadService>("read-thread")
    this.threads.add(thread)
    return thread
  }
}
