import type { Progress } from "../indexer/pipeline"
import type { Built, WorkerEvent } from "../indexer/worker-service"
import { CairnError } from "../platform/errors"
import { settlesWithin } from "../platform/wait"
import type { Caller } from "../tools/host"

/** A full build, and the callers who wait for it. */
export class BuildJob {
  progress: Progress = { phase: "waiting", done: 0, total: 0 }
  /** The id of the build that its worker writes. */
  writing: string | undefined
  readonly done: Promise<Built>
  private readonly text = Promise.withResolvers<void>()
  private readonly cancellation = new AbortController()
  private readonly waiters = new Set<Caller>()
  /** Somebody will come back for it, so it goes on when those who wait for it leave. */
  private wanted: boolean

  constructor(run: (signal: AbortSignal) => Promise<Built>, wanted: boolean) {
    this.wanted = wanted
    this.done = run(this.cancellation.signal)
    this.done.catch(() => undefined) // it is logged, and those who wait are told
  }

  onEvent(event: WorkerEvent): void {
    if (event.event === "writing") this.writing = event.build
    if (event.event === "text-published") this.text.resolve()
    if (event.event !== "progress") return
    this.progress = event.progress
    for (const caller of this.waiters) caller.onProgress?.(event.progress)
  }

  /** Whether the build, or for `text` its text at least, was published in time. */
  async wait(caller: Caller, stage: "text" | "graph", timeoutMs: number): Promise<boolean> {
    this.wanted ||= Number.isFinite(timeoutMs)
    this.waiters.add(caller)
    caller.onProgress?.(this.progress)
    try {
      const published = stage === "text" ? Promise.race([this.text.promise, this.done]) : this.done
      return await settlesWithin(published, timeoutMs, caller.signal)
    } finally {
      this.waiters.delete(caller)
      if (caller.signal.aborted && this.waiters.size === 0 && !this.wanted) this.cancel()
    }
  }

  cancel(): void {
    this.cancellation.abort(new CairnError("cancelled", "the build was cancelled"))
  }
}
