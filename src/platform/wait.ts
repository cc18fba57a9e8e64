/** Whether `work` settled within the time. It goes on either way, and its failure is thrown only while we wait. */
export async function settlesWithin(
  work: Promise<unknown>,
  milliseconds: number,
  signal?: AbortSignal,
): Promise<boolean> {
  signal?.throwIfAborted()
  const { promise, resolve, reject } = Promise.withResolvers<boolean>()
  const timer = Number.isFinite(milliseconds) ? setTimeout(() => resolve(false), milliseconds) : undefined
  const abort = (): void => reject(signal?.reason)
  signal?.addEventListener("abort", abort)
  work.then(() => resolve(true), reject)
  try {
    return await promise
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener("abort", abort)
  }
}

/** Runs tasks one after another. A failure does not hold up the rest. */
export class Queue {
  private tail: Promise<unknown> = Promise.resolve()

  run<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.tail.then(task)
    this.tail = result.catch(() => undefined) // the caller of `run` gets the failure
    return result
  }
}
