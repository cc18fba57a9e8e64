import type { BuildCost } from "../indexer/full-build"
import type { Progress } from "../indexer/pipeline"
import type { WorkerEvent, WorkerService } from "../indexer/worker-service"
import { CairnError, errorBody, messageOf } from "../platform/errors"
import type { Home } from "../platform/home"
import type { Log } from "../platform/log"
import type { RpcClient } from "../platform/rpc"
import type { Settings } from "../platform/settings"
import { Queue } from "../platform/wait"
import type { Project } from "../store/registry"
import type { Freshness, LiveState } from "../tools/host"
import { ChangeFeed } from "./change-feed"
import { WorkerProcess } from "./worker-process"

export interface Surroundings {
  home: Home
  settings: Settings
  image: string
  log: Log
}

export interface Listener {
  onEvent(event: WorkerEvent): void
  /** Another build of cairn, or other settings, made the index. */
  onOutdated(): void
}

/** Draining costs microseconds, so a slow poll applies edits in the background without a thread of its own. */
const POLL_MS = 500
const HINT_DELAY_MS = 100
/** A throttled sweep runs at most one part in this many of the time. */
const SWEEP_DUTY = 10

/** A project in use: its change feed, its worker, and the queue that puts its writes in order. */
export class LiveProject {
  /** Whether the index has been compared with the tree since watching began. */
  caughtUp = false
  private readonly feed: ChangeFeed
  private readonly queue = new Queue()
  private worker: WorkerProcess | undefined
  private nextUpdate: Promise<void> | undefined
  private running: { done: Promise<void>; paths: string[] } | undefined
  private lastSweep = { startedAt: 0, tookMs: 0 }
  private lastUpdate: LiveState["lastUpdate"]
  private failure: string | undefined
  /** Background updates wait for a first build, and stop at a damaged index. */
  private follows = false
  private closed = false
  private readonly timers: Partial<Record<"poll" | "hint" | "idle" | "retire", Timer>> = {}

  constructor(
    readonly project: Project,
    private readonly around: Surroundings,
    private readonly listener: Listener,
  ) {
    this.feed = new ChangeFeed(project.root, around.settings, () => {
      this.timers.hint ??= setTimeout(() => {
        this.timers.hint = undefined
        this.updateInBackground()
      }, HINT_DELAY_MS)
    })
    if (this.feed.inotify) this.timers.poll = setInterval(() => this.feed.drain() && this.updateInBackground(), POLL_MS)
  }

  state(building: Progress | undefined): LiveState {
    const { sweepReason: reason } = this.feed
    return { mode: reason ? "sweep" : "inotify", reason, building, failure: this.failure, lastUpdate: this.lastUpdate }
  }

  /** Settles when the index has every edit that finished before now. `thorough` sweeps however large the tree is. */
  catchUp(thorough = false): Promise<void> | undefined {
    this.feed.drain()
    const throttled = this.isThrottled && !thorough
    if (this.feed.sweepReason && !throttled) this.feed.markEverything()
    const caughtUp = this.feed.isDirty
      ? this.update()
      : throttled && this.running?.paths.includes("")
        ? undefined
        : this.running?.done
    if (throttled && Date.now() - this.lastSweep.startedAt > this.lastSweep.tookMs * SWEEP_DUTY) {
      setImmediate(() => {
        this.feed.markEverything()
        this.updateInBackground()
      })
    }
    return caughtUp
  }

  /** What is known to have changed and is not yet in the index; "." where it is not known which files. */
  pendingEdits(): string[] {
    this.feed.drain()
    const pending = [...(this.running?.paths ?? []), ...this.feed.pending()].filter(
      (path) => !/(^|\/)\.git\//.test(path),
    )
    return [...new Set(pending.map((path) => path || "."))].sort()
  }

  freshness(caughtUp: boolean): Freshness {
    const stale = caughtUp ? [] : this.pendingEdits()
    return {
      stale: caughtUp || stale.length > 0 ? stale : ["."],
      checkedMsAgo: this.isThrottled ? Date.now() - this.lastSweep.startedAt : undefined,
    }
  }

  /** `replaces` says that an earlier index goes on answering meanwhile, so what it lacks must stay on record. */
  build(siblings: Project[], replaces: boolean, signal: AbortSignal): Promise<BuildCost | undefined> {
    return this.queue.run(async () => {
      signal.throwIfAborted()
      this.feed.drain()
      const covered = replaces ? [] : this.feed.take()
      const cancel = (): void => void this.worker?.stop()
      signal.addEventListener("abort", cancel)
      try {
        const cost = await this.withWorker((worker) => worker.call("build", { siblings }))
        this.caughtUp ||= !replaces
        this.follows = true
        this.retireLater()
        return cost
      } catch (error) {
        this.feed.putBack(covered)
        throw error
      } finally {
        signal.removeEventListener("abort", cancel)
        await this.worker?.stop() // returns the build's memory
      }
    })
  }

  /** No more writes until the next question or rebuild: suspect data is left as it is. */
  leaveAlone(): void {
    this.follows = false
  }

  async close(): Promise<void> {
    this.closed = true
    for (const timer of Object.values(this.timers)) clearTimeout(timer)
    this.feed.close()
    await this.worker?.stop()
  }

  /** Runs after the writes that are queued now. */
  afterWrites<T>(task: () => T | Promise<T>): Promise<T> {
    return this.queue.run(task)
  }

  private get isThrottled(): boolean {
    return this.feed.sweepReason !== undefined && this.lastSweep.tookMs > this.around.settings.sweepBudgetMs
  }

  private updateInBackground(): void {
    if (this.follows) this.update().catch(() => undefined) // logged, and reported by the next answer
  }

  /** All who ask before an update starts share it. */
  private update(): Promise<void> {
    this.nextUpdate ??= this.queue.run(async () => {
      const done = this.nextUpdate!
      this.nextUpdate = undefined
      const paths = this.feed.take()
      if (paths.length === 0) return
      this.running = { done, paths }
      try {
        await this.apply(paths).catch((error) =>
          errorBody(error).code === "unavailable" ? this.apply([""]) : Promise.reject(error),
        )
      } catch (error) {
        this.feed.putBack(paths)
        throw error
      } finally {
        this.running = undefined
      }
    })
    return this.nextUpdate
  }

  private async apply(paths: string[]): Promise<void> {
    const startedAt = Date.now()
    const { outdated, scanMs, ...counts } = await this.withWorker((worker) => worker.call("update", { paths }))
    if (paths.includes("")) this.lastSweep = { startedAt, tookMs: scanMs }
    if (counts.changed > 0) this.lastUpdate = counts
    if (counts.changed > 0 || !this.caughtUp) this.retireLater()
    this.caughtUp = true
    this.follows = true
    if (outdated) this.listener.onOutdated()
  }

  private retireLater(at = Date.now() + this.around.settings.snapshotTtlMs): void {
    const retire = async (): Promise<void> => {
      this.timers.retire = undefined
      const next = this.follows ? await this.withWorker((worker) => worker.call("retire", null)) : undefined
      if (next !== undefined) this.retireLater(Math.max(next, Date.now() + this.around.settings.snapshotTtlMs / 10))
    }
    this.timers.retire ??= setTimeout(() => this.queue.run(retire).catch(() => undefined), at - Date.now()) // logged
  }

  private async withWorker<T>(work: (worker: RpcClient<WorkerService>) => Promise<T>): Promise<T> {
    const { home, settings, image, log } = this.around
    if (this.closed) throw new CairnError("cancelled", `${this.project.name} was closed`)
    clearTimeout(this.timers.idle)
    try {
      if (!this.worker?.isAlive) {
        this.worker = new WorkerProcess(
          image,
          { project: this.project, settings, dataFolder: home.dir },
          this.feed.inotify,
          (event) => this.onEvent(event),
        )
      }
      const result = await work(this.worker.rpc)
      this.failure = undefined
      return result
    } catch (error) {
      if (this.failure !== messageOf(error)) log(`${this.project.name}: ${messageOf(error)}`)
      this.failure = messageOf(error)
      if (errorBody(error).code === "index_corrupt") this.leaveAlone()
      throw error
    } finally {
      this.timers.idle = setTimeout(() => this.queue.run(() => this.worker?.stop()), settings.workerIdleMs)
    }
  }

  private onEvent(event: WorkerEvent): void {
    if (event.event === "watching") this.feed.addWatches(event.folders, event.exhausted)
    else if (event.event === "suspects" && this.running && event.paths.length > 0) this.running.paths = event.paths
    else this.listener.onEvent(event)
  }
}
