import type { WorkerEvent, WorkerService } from "../indexer/worker-service"
import { CairnError, hasCode, messageOf } from "../platform/errors"
import type { Inotify } from "../platform/inotify"
import type { RpcClient } from "../platform/rpc"
import { settlesWithin } from "../platform/wait"
import type { Project } from "../store/registry"
import type { DaemonContext } from "./context"
import { WorkerProcess } from "./worker-process"

const STALL_CHECK_MS = 1000
/** A question to a hundred projects must not leave a hundred processes behind. */
const MAX_IDLE_WORKERS = 8

/** Of all projects, the longest unused first. */
const idleWorkers = new Set<ProjectWorker>()

export interface WorkerHooks {
  /** The instance to which a new worker adds its watches, if there is one. */
  inotify(): Inotify | undefined
  onEvent(event: WorkerEvent): void
}

/** One project's index worker: started on need, and ended when it is unused or has stalled. One call at a time. */
export class ProjectWorker {
  /** Why the last call failed. */
  failure: string | undefined
  private process: WorkerProcess | undefined
  private idleTimer: Timer | undefined

  constructor(
    private readonly project: Project,
    private readonly context: DaemonContext,
    private readonly hooks: WorkerHooks,
  ) {}

  /** How long it has been at work without a word. */
  get silentMs(): number {
    return this.process?.silentMs ?? 0
  }

  async run<T>(call: (rpc: RpcClient<WorkerService>) => Promise<T>): Promise<T> {
    const { settings, log } = this.context
    this.leaveIdle()
    try {
      const reply = call(this.started().rpc)
      while (!(await settlesWithin(reply, STALL_CHECK_MS))) this.endIfSilentFor(settings.stallTimeoutMs)
      this.failure = undefined
      return await reply
    } catch (error) {
      if (hasCode(error, "cancelled")) throw error
      if (this.failure !== messageOf(error)) log(`${this.project.name}: ${messageOf(error)}`)
      this.failure = messageOf(error)
      throw error
    } finally {
      this.idleTimer = setTimeout(() => this.stop(), settings.workerIdleMs)
      idleWorkers.add(this)
      for (const unused of [...idleWorkers].slice(0, -MAX_IDLE_WORKERS)) void unused.stop()
    }
  }

  endIfSilentFor(limitMs: number): void {
    if (this.silentMs <= limitMs) return
    const problem = `indexing ${this.project.name} made no progress for ${limitMs} ms, and was stopped`
    const fix = "see that its files can be read, or raise the stallTimeoutMs setting"
    void this.process?.stop(new CairnError("build_failed", problem, { fix }))
  }

  /** A call in hand is cancelled, which is no failure of the project. */
  async stop(): Promise<void> {
    this.leaveIdle()
    await this.process?.stop(new CairnError("cancelled", `indexing ${this.project.name} was cancelled`))
  }

  private leaveIdle(): void {
    clearTimeout(this.idleTimer)
    idleWorkers.delete(this)
  }

  private started(): WorkerProcess {
    if (this.process?.isAlive) return this.process
    const { home, settings, image } = this.context
    const options = { project: this.project, settings, dataFolder: home.dir }
    this.process = new WorkerProcess(image, options, this.hooks.inotify(), this.hooks.onEvent)
    return this.process
  }
}
