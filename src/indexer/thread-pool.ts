import { availableParallelism, totalmem } from "node:os"
import { messageOf } from "../platform/errors"
import type { RpcClient } from "../platform/rpc"
import { Thread } from "../platform/thread"
import { settlesWithin } from "../platform/wait"
import type { IndexService } from "./index-thread"
import { Shares } from "./shares"

const BATCH_FILES = 48
const BATCH_BYTES = 512 * 1024
/** So that a thread has work while the one that writes is busy. */
const BATCHES_AHEAD = 4
const MEMORY_PER_THREAD = 384 * 1024 * 1024
const MAX_THREADS = 16

export interface Work<Item, Result> {
  items: Item[]
  bytes(item: Item): number
  run(thread: RpcClient<IndexService>, batch: Item[]): Promise<Result[]>
  take(item: Item, result: Result): void
  /** With this, an item that crashes or hangs its thread gets a result of its own instead of ending the work. */
  isolate?: { timeoutMs: number; failed(reason: string): Result }
}

/** Spreads work over the cores that this process may use. Threads start on first need. */
export class ThreadPool {
  private readonly threads: (Thread<IndexService> | undefined)[] = []
  private readonly size = threadCount()

  /** How long it has had work in hand. The rest of a build runs on one core. */
  busyMs = 0

  /** Starts the threads, which then load while the caller does something else. */
  warm(): void {
    for (let slot = 0; slot < this.size; slot++) this.threadIn(slot)
  }

  /** `meanwhile` runs once each thread has its first batch. */
  async run<Item, Result>(work: Work<Item, Result>, meanwhile?: () => void): Promise<void> {
    const started = performance.now()
    const shares = new Shares(batchesOf(work), this.size)
    const lanes = Array.from({ length: shares.count }, (_, slot) => this.runLane(slot, work, shares))
    const alongside = Promise.all(this.threads.map((thread) => thread?.listening)).then(meanwhile)
    try {
      await Promise.all([...lanes, alongside])
    } catch (error) {
      shares.clear()
      await Promise.allSettled([...lanes, alongside])
      throw error
    }
    this.busyMs += performance.now() - started
  }

  private async runLane<Item, Result>(slot: number, work: Work<Item, Result>, shares: Shares<Item[]>): Promise<void> {
    // A batch that may end its thread must be alone in it, or others would be blamed.
    const depth = work.isolate ? 1 : BATCHES_AHEAD
    const sent: { batch: Item[]; results: Promise<Result[]> }[] = []
    const send = (): void => {
      const batch = shares.next(slot)
      if (!batch) return
      const results = this.attempt(slot, work, batch)
      results.catch(() => undefined) // awaited in its turn, unless writing fails first
      sent.push({ batch, results })
    }
    for (let count = 0; count < depth; count++) send()
    for (let current = sent.shift(); current; current = sent.shift()) {
      const results = await current.results
      send() // the thread works on while these results are written
      for (const [at, result] of results.entries()) {
        const item = current.batch[at]
        if (item !== undefined) work.take(item, result)
      }
    }
  }

  close(): void {
    for (const thread of this.threads.splice(0)) thread?.end()
  }

  private threadIn(slot: number): Thread<IndexService> {
    const running = this.threads[slot]
    if (running && !running.ended) return running
    const thread = new Thread<IndexService>("index-thread")
    this.threads[slot] = thread
    return thread
  }

  private async attempt<Item, Result>(slot: number, work: Work<Item, Result>, batch: Item[]): Promise<Result[]> {
    const thread = this.threadIn(slot)
    const results = work.run(thread.rpc, batch)
    if (!work.isolate) return results
    try {
      if (!(await settlesWithin(results, work.isolate.timeoutMs))) throw new Error("it hung")
      return await results
    } catch (error) {
      thread.end()
      if (batch.length === 1) return [work.isolate.failed(messageOf(error))]
      const singly: Result[] = []
      for (const item of batch) singly.push(...(await this.attempt(slot, work, [item])))
      return singly
    }
  }
}

/** Both figures follow cgroup limits. */
function threadCount(): number {
  const memory = Math.min(process.constrainedMemory() || Number.POSITIVE_INFINITY, totalmem())
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / MEMORY_PER_THREAD) - 1, MAX_THREADS))
}

function batchesOf<Item>({ items, bytes }: Pick<Work<Item, unknown>, "items" | "bytes">): Item[][] {
  const batches: Item[][] = []
  let batch: Item[] = []
  let size = 0
  for (const item of items) {
    batch.push(item)
    size += bytes(item)
    if (size <= BATCH_BYTES && batch.length < BATCH_FILES) continue
    batches.push(batch)
    batch = []
    size = 0
  }
  return batch.length > 0 ? [...batches, batch] : batches
}
