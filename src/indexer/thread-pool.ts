import { availableParallelism, totalmem } from "node:os"
import { messageOf } from "../platform/errors"
import type { RpcClient } from "../platform/rpc"
import { Thread } from "../platform/thread"
import { settlesWithin } from "../platform/wait"
import type { IndexService } from "./index-thread"

const BATCH_FILES = 48
const BATCH_BYTES = 512 * 1024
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

  async run<Item, Result>(work: Work<Item, Result>): Promise<void> {
    const batches = batchesOf(work).reverse()
    const lane = async (slot: number): Promise<void> => {
      const start = (): { batch: Item[]; results: Promise<Result[]> } | undefined => {
        const batch = batches.pop()
        return batch && { batch, results: this.attempt(slot, work, batch) }
      }
      for (let current = start(); current; ) {
        const { batch } = current
        const results = await current.results
        current = start() // the thread works on while these results are written
        current?.results.catch(() => undefined) // awaited on the next turn, unless writing fails first
        for (const [at, result] of results.entries()) {
          const item = batch[at]
          if (item !== undefined) work.take(item, result)
        }
      }
    }
    const lanes = Array.from({ length: Math.min(this.size, batches.length) }, (_, slot) => lane(slot))
    try {
      await Promise.all(lanes)
    } catch (error) {
      batches.length = 0
      await Promise.allSettled(lanes)
      throw error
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
