// A project in use. Its change feed says which paths may have changed, its worker takes them in, and a queue keeps the
// writes in order. A question calls `catchUp`: after an agent saves `a.ts` and asks, that drains the event, queues an
// update of `a.ts`, and settles when the index has it.
import type { Progress } from "../indexer/pipeline"
import type { Built, Sources, WorkerEvent, WorkerService } from "../indexer/worker-service"
import { CairnError, hasCode } from "../platform/errors"
import type { RpcClient } from "../platform/rpc"
import { Queue } from "../platform/wait"
import type { Project } from "../store/registry"
import type { Freshness, LiveState } from "../tools/host"
import { ChangeFeed, EVERYTHING } from "./change-feed"
import type { DaemonContext } from "./context"
import { ProjectWorker } from "./project-worker"

export interface ProjectListener {
  onEvent(event: WorkerEvent): void
  /** Another build of cairn, or other settings, made the index. */
  onOutdated(): void
}

type State =
  /** The index has not been compared with the tree since watching began. */
  | { is: "unchecked" }
  /** Edits are applied in the background, and the timer drops the snapshots that they supersede. */
  | { is: "following"; retireTimer?: Timer }
  /** The index is damaged, and is left as it is until a question or a rebuild succeeds. */
  | { is: "halted" }
  | { is: "closed" }

/** All who ask before an update starts share it. */
type Update =
  | { is: "none" }
  | { is: "queued"; done: Promise<void> }
  | { is: "running"; done: Promise<void>; paths: string[]; next?: Promise<void> }

/** A throttled sweep runs at most one part in this many of the time. */
const SWEEP_DUTY = 10
/** A new worker's first two sweeps read every folder, so they say little of what the next will cost. */
const SLOW_SWEEPS_BEFORE_THROTTLING = 3
const GIT_FILE = /(^|\/)\.git\//

export class LiveProject {
  readonly worker: ProjectWorker
  private readonly feed: ChangeFeed
  private readonly writes = new Queue()
  private state: State = { is: "unchecked" }
  private update: Update = { is: "none" }
  private lastSweep = { startedAt: 0, tookMs: 0, slowInARow: 0 }
  /** Why the last build could not start from the team's store. */
  notPulled: string | undefined
  private lastUpdate: LiveState["lastUpdate"]

  constructor(
    readonly project: Project,
    private readonly context: DaemonContext,
    private readonly listener: ProjectListener,
  ) {
    this.feed = new ChangeFeed(project.root, context.settings, () => this.updateInBackground())
    this.worker = new ProjectWorker(project, context, {
      inotify: () => this.feed.inotify,
      onEvent: (event) => this.onEvent(event),
    })
  }

  get isFollowing(): boolean {
    return this.state.is === "following"
  }

  report(building: Progress | undefined): LiveState {
    const { sweepReason: reason } = this.feed
    const mode = reason ? "sweep" : "inotify"
    const damaged = this.state.is === "halted" || undefined
    return {
      mode,
      reason,
      building,
      damaged,
      failure: this.worker.failure,
      lastUpdate: this.lastUpdate,
      notPulled: this.notPulled,
    }
  }

  /** Settles when the index has every edit that finished before now. `thorough` sweeps however large the tree is. */
  catchUp(thorough = false): Promise<void> | undefined {
    this.feed.drain()
    const isThrottled = this.isThrottled && !thorough
    if (isThrottled) this.sweepSoonIfDue()
    else if (this.feed.sweepReason) this.feed.markEverything()
    if (this.feed.isDirty) return this.queueUpdate()
    if (this.update.is !== "running") return undefined
    const isBackgroundSweep = isThrottled && this.update.paths.includes(EVERYTHING)
    return isBackgroundSweep ? undefined : this.update.done
  }

  /** What is known to have changed and is not yet in the index; "." where it is not known which files. */
  pendingEdits(): string[] {
    this.feed.drain()
    const inHand = this.update.is === "running" ? this.update.paths : []
    const pending = [...inHand, ...this.feed.pending()].filter((path) => !GIT_FILE.test(path))
    return [...new Set(pending.map((path) => path || "."))].sort()
  }

  freshness(caughtUp: boolean): Freshness {
    const checkedMsAgo = this.isThrottled ? Date.now() - this.lastSweep.startedAt : undefined
    if (caughtUp) return { stale: [], checkedMsAgo }
    const pending = this.pendingEdits()
    return { stale: pending.length > 0 ? pending : ["."], checkedMsAgo }
  }

  /** `replaces` says that an earlier index goes on answering meanwhile, so what it lacks must stay on record. */
  build(sources: Sources, replaces: boolean, signal: AbortSignal): Promise<Built> {
    return this.writes.run(async () => {
      signal.throwIfAborted()
      this.feed.drain()
      const covered = replaces ? [] : this.feed.take()
      const cancel = (): void => void this.worker.stop()
      signal.addEventListener("abort", cancel)
      try {
        this.notPulled = undefined
        const built = await this.withWorker((worker) => worker.call("build", sources))
        this.follow({ superseded: true })
        return built
      } catch (error) {
        this.feed.putBack(covered)
        throw error
      } finally {
        signal.removeEventListener("abort", cancel)
        await this.worker.stop() // returns the build's memory
      }
    })
  }

  halt(): void {
    this.moveTo({ is: "halted" })
  }

  /** Returns when nothing writes to the project's folder any more. */
  async close(): Promise<void> {
    if (this.state.is !== "closed") this.feed.close()
    this.moveTo({ is: "closed" })
    await this.worker.stop()
    await this.writes.run(() => this.worker.stop())
  }

  private moveTo(state: State): void {
    if (this.state.is === "closed") return
    if (this.state.is === "following") clearTimeout(this.state.retireTimer)
    this.state = state
  }

  /** After a write that succeeded. An earlier daemon may have left snapshots to drop, too. */
  private follow({ superseded }: { superseded: boolean }): void {
    const isNew = !this.isFollowing
    if (isNew) this.moveTo({ is: "following" })
    if (isNew || superseded) this.retireAt(Date.now() + this.context.settings.snapshotTtlMs)
  }

  private get isThrottled(): boolean {
    return this.feed.sweepReason !== undefined && this.lastSweep.slowInARow >= SLOW_SWEEPS_BEFORE_THROTTLING
  }

  private sweepSoonIfDue(): void {
    if (Date.now() - this.lastSweep.startedAt <= this.lastSweep.tookMs * SWEEP_DUTY) return
    setImmediate(() => {
      this.feed.markEverything()
      this.updateInBackground()
    })
  }

  private updateInBackground(): void {
    if (this.isFollowing) this.queueUpdate().catch(() => undefined) // logged, and reported by the next answer
  }

  private queueUpdate(): Promise<void> {
    const enqueue = (): Promise<void> => {
      const done: Promise<void> = this.writes.run(() => this.runUpdate(done))
      return done
    }
    if (this.update.is === "none") this.update = { is: "queued", done: enqueue() }
    if (this.update.is === "queued") return this.update.done
    this.update.next ??= enqueue()
    return this.update.next
  }

  private async runUpdate(done: Promise<void>): Promise<void> {
    const paths = this.feed.take()
    const running: Update = { is: "running", done, paths }
    this.update = running
    try {
      if (paths.length > 0) await this.applyOrSweep(paths)
    } catch (error) {
      this.feed.putBack(paths)
      throw error
    } finally {
      this.update = running.next ? { is: "queued", done: running.next } : { is: "none" }
    }
  }

  /** A worker that died may have added watches that it never reported, so its successor looks at everything. */
  private async applyOrSweep(paths: string[]): Promise<void> {
    try {
      await this.apply(paths)
    } catch (error) {
      if (!hasCode(error, "unavailable")) throw error
      await this.apply([EVERYTHING])
    }
  }

  private async apply(paths: string[]): Promise<void> {
    const startedAt = Date.now()
    const {
      outdated,
      scanMs,
      parsed: _,
      ...counts
    } = await this.withWorker((worker) => worker.call("update", { paths }))
    if (paths.includes(EVERYTHING)) this.noteSweep(startedAt, scanMs)
    if (counts.changed > 0) this.lastUpdate = counts
    this.follow({ superseded: counts.changed > 0 })
    if (outdated && this.isFollowing) this.listener.onOutdated()
  }

  private noteSweep(startedAt: number, tookMs: number): void {
    const isSlow = tookMs > this.context.settings.sweepBudgetMs
    this.lastSweep = { startedAt, tookMs, slowInARow: isSlow ? this.lastSweep.slowInARow + 1 : 0 }
  }

  private retireAt(time: number): void {
    const { state } = this
    if (state.is !== "following") return
    const retire = async (): Promise<void> => {
      state.retireTimer = undefined
      if (this.state !== state) return
      const next = await this.withWorker((worker) => worker.call("retire", null))
      const soonest = Date.now() + this.context.settings.snapshotTtlMs / 10
      if (next !== undefined) this.retireAt(Math.max(next, soonest))
    }
    state.retireTimer ??= setTimeout(() => this.writes.run(retire).catch(() => undefined), time - Date.now()) // logged
  }

  private async withWorker<T>(call: (worker: RpcClient<WorkerService>) => Promise<T>): Promise<T> {
    if (this.state.is === "closed") throw new CairnError("cancelled", `${this.project.name} was closed`)
    try {
      return await this.worker.run(call)
    } catch (error) {
      if (hasCode(error, "index_corrupt")) this.halt()
      throw error
    }
  }

  private onEvent(event: WorkerEvent): void {
    switch (event.event) {
      case "watching":
        this.feed.addWatches(event)
        break
      case "not-pulled":
        this.notPulled = event.reason
        this.context.log(`${this.project.name}: building here, since ${event.reason}`)
        break
      case "suspects":
        if (this.update.is === "running" && event.paths.length > 0) this.update.paths = event.paths
        break
      default:
        this.listener.onEvent(event)
    }
  }
}
