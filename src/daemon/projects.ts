import { existsSync, rmSync } from "node:fs"
import type { BuildCost } from "../indexer/full-build"
import { soundPointer } from "../indexer/publish"
import { addressOf, type StoreAddress } from "../indexer/share/address"
import type { Pulled } from "../indexer/share/pull"
import type { Built, Sources } from "../indexer/worker-service"
import { CairnError, hasCode } from "../platform/errors"
import { siblingWorktrees } from "../platform/git"
import { Queue, settlesWithin } from "../platform/wait"
import { removeDatabase } from "../store/database"
import {
  indexPath,
  isRegistered,
  knownProjects,
  type Pointer,
  type Project,
  readPointer,
  registerProject,
} from "../store/registry"
import type { Caller, Freshness, LiveState, Owner } from "../tools/host"
import { describeProgress } from "../tools/wording"
import { BuildJob } from "./build-job"
import { BuildQueue } from "./build-queue"
import type { DaemonContext } from "./context"
import { LiveProject } from "./live-project"

interface Entry {
  live: LiveProject
  job?: BuildJob
  /** A rebuild of an outdated index is tried once, so that a failing one does not repeat. */
  renewed?: boolean
  idleTimer?: Timer
}

interface BuildRequest {
  client: string
  /** From scratch, even where a sibling worktree has an index to start from. */
  full: boolean
  /** It goes on when those who wait for it leave. */
  wanted: boolean
  /** It must come from here. */
  store?: StoreAddress
}

/** While the daemon waits to stop or to change a setting, a worker may be silent for only this long. */
const LAST_WORD_MS = 15_000
const LAST_WORD_CHECK_MS = 250

/** The daemon's projects: which are watched, which are being built, and the only way to write to them. */
export class Projects implements Owner {
  private readonly entries = new Map<string, Entry>()
  private readonly builds = new BuildQueue()
  private readonly otherWrites = new Queue()
  /** By root. A project is not opened again while its folder is being removed. */
  private readonly removals = new Map<string, Promise<void>>()

  constructor(
    private readonly context: DaemonContext,
    private readonly hooks: { onRemoved(): void },
  ) {}

  /** The roots of the projects that are being built, or wait to be. */
  get building(): string[] {
    return [...this.entries].filter(([, { job }]) => job).map(([root]) => root)
  }

  async index(root: string, full: boolean, caller: Caller): ReturnType<Owner["index"]> {
    const entry = await this.use(root)
    const { project } = entry.live
    let cost: BuildCost | undefined
    if (full || !published(project)?.graph) this.build(entry, { client: caller.id, full, wanted: false })
    do {
      const { job } = entry
      if (job && (await job.wait(caller, "graph", Number.POSITIVE_INFINITY))) cost = (await job.done).cost
      const update = entry.live.catchUp(true)
      if (update) await settlesWithin(update, Number.POSITIVE_INFINITY, caller.signal)
    } while (entry.job)
    entry.live.worker.failure = undefined // whatever failed before, the index is now whole and current
    return { project, cost, notPulled: cost && entry.live.notPulled }
  }

  /** Replaces the project's index by one from the store, or leaves it as it is. */
  async pull(root: string, store: StoreAddress, caller: Caller): Promise<Pulled | undefined> {
    const entry = await this.use(root)
    while (entry.job) await entry.job.done.catch(() => undefined) // those who asked for that build are told
    const { failure } = entry.live.worker
    const job = this.build(entry, { client: caller.id, full: false, wanted: false, store })
    try {
      await job.wait(caller, "graph", Number.POSITIVE_INFINITY)
      return (await job.done).pulled
    } catch (error) {
      entry.live.worker.failure = failure // the store's fault is none of the project's
      throw error
    }
  }

  async prepare(root: string, needsGraph: boolean, caller: Caller): Promise<Freshness & { project: Project }> {
    const entry = await this.use(root)
    const { live } = entry
    const { project } = live
    const isFirst = !published(project)?.graph
    if (isFirst) await this.waitForFirstBuild(entry, needsGraph ? "graph" : "text", caller)
    const notPulled = isFirst ? live.notPulled : undefined
    if (isFirst && !published(project)?.graph) return { project, stale: live.pendingEdits(), notPulled }
    return { project, ...live.freshness(await this.waitForEdits(entry, caller)), notPulled }
  }

  async remove(project: Project): Promise<void> {
    const removal = this.close(project.root).then(() => {
      rmSync(project.folder, { recursive: true, force: true })
      this.hooks.onRemoved()
    })
    this.removals.set(project.root, removal)
    await removal.finally(() => this.removals.delete(project.root))
  }

  enqueue<T>(write: () => T | Promise<T>): Promise<T> {
    return this.otherWrites.run(write)
  }

  liveState({ root }: Project): LiveState | undefined {
    const entry = this.entries.get(root)
    return entry?.live.report(entry.job?.progress)
  }

  /** Stops the background writes to an index that was found damaged. */
  halt({ root }: Project): void {
    this.entries.get(root)?.live.halt()
  }

  /** Waits for the builds and writes in hand, but not for one that is stuck. */
  async settle(): Promise<void> {
    const builds = [...this.entries.values()].map(({ job }) => job?.done)
    await this.endStuckWorkersUntil(Promise.allSettled([...builds, this.otherWrites.run(() => undefined)]))
  }

  async endStuckWorkersUntil(done: Promise<unknown>): Promise<void> {
    while (!(await settlesWithin(done, LAST_WORD_CHECK_MS))) {
      for (const { live } of this.entries.values()) live.worker.endIfSilentFor(LAST_WORD_MS)
    }
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((root) => this.close(root)))
  }

  private async waitForFirstBuild(entry: Entry, stage: "text" | "graph", caller: Caller): Promise<void> {
    const { project } = entry.live
    const job = this.build(entry, { client: caller.id, full: false, wanted: true })
    if (stage === "text" && published(project)) return
    if (await job.wait(caller, stage, this.context.settings.buildWaitMs)) return
    const progress = describeProgress(job.progress)
    throw new CairnError("building", `${project.name} is being indexed (${progress}); ask again shortly`)
  }

  /** Whether the index took in every edit in time. If not, it still answers, and says what it lacks. */
  private async waitForEdits(entry: Entry, caller: Caller): Promise<boolean> {
    const { live, renewed } = entry
    const { buildWaitMs, freshWaitMs } = this.context.settings
    const patienceMs = live.isFollowing ? freshWaitMs : Math.max(buildWaitMs, freshWaitMs)
    try {
      const update = live.catchUp()
      const caughtUp = !update || (await settlesWithin(update, patienceMs, caller.signal))
      // The first question after a change of settings should show it, where the rebuild is quick.
      if (entry.renewed && !renewed) await entry.job?.wait(caller, "graph", freshWaitMs)
      return caughtUp
    } catch (error) {
      if (caller.signal.aborted || hasCode(error, "index_corrupt")) throw error
      return false
    }
  }

  private async close(root: string): Promise<void> {
    const entry = this.entries.get(root)
    if (!entry) return
    this.entries.delete(root)
    clearTimeout(entry.idleTimer)
    entry.job?.cancel()
    await entry.live.close()
  }

  private async use(root: string): Promise<Entry> {
    await this.removals.get(root)
    const known = this.entries.get(root)
    // Somebody removed its folder to free room, and its worker would go on writing to files without names.
    if (known && !isRegistered(known.live.project)) {
      await this.close(root)
      this.hooks.onRemoved()
    }
    const entry = this.entries.get(root) ?? this.open(root)
    this.closeWhenIdle(entry)
    return entry
  }

  /** Only projects in recent use are watched. */
  private closeWhenIdle(entry: Entry): void {
    clearTimeout(entry.idleTimer)
    entry.idleTimer = setTimeout(() => {
      if (entry.job) this.closeWhenIdle(entry)
      else void this.close(entry.live.project.root)
    }, this.context.settings.watchIdleMs)
  }

  private open(root: string): Entry {
    const live = new LiveProject(registerProject(this.context.home, root), this.context, {
      onEvent: (event) => entry.job?.onEvent(event),
      onOutdated: () => {
        if (!entry.renewed) this.build(entry, { client: "the daemon", full: true, wanted: true })
        entry.renewed = true
      },
    })
    const entry: Entry = { live }
    this.entries.set(root, entry)
    return entry
  }

  /** Starts a full build unless one is under way. */
  private build(entry: Entry, request: BuildRequest): BuildJob {
    const { client, wanted } = request
    const queued = { client, silentMs: () => entry.live.worker.silentMs }
    const run = (signal: AbortSignal): Promise<Built> =>
      this.builds
        .run(queued, signal, () => this.runBuild(entry, this.sourcesFor(entry.live.project, request), signal))
        .finally(() => {
          entry.job = undefined
        })
    entry.job ??= new BuildJob(run, wanted)
    return entry.job
  }

  private sourcesFor(project: Project, { full, store }: BuildRequest): Sources {
    const { home, settings } = this.context
    if (store) return { siblings: [], store, mustPull: true }
    // With an encoding that is set by absolute path, a sibling may have read the same bytes as other text.
    const isReadAlike = !Object.keys(settings.encoding).some((glob) => glob.startsWith("/"))
    const roots = !full && isReadAlike ? siblingWorktrees(project.root) : []
    const siblings = knownProjects(home).filter(({ root }) => roots.includes(root))
    return { siblings, store: !full && settings.shareUrl ? addressOf(settings) : undefined }
  }

  private async runBuild(entry: Entry, sources: Sources, signal: AbortSignal): Promise<Built> {
    const { project } = entry.live
    try {
      const built = await entry.live.build(sources, soundPointer(project)?.graph === true, signal)
      const origin = built.pulled ? `the team's index of ${built.pulled.commit}` : "a sibling's index"
      this.context.log(
        `${project.name}: ${built.cost ? `built in ${Math.round(built.cost.elapsedMs)} ms` : `started from ${origin}`}`,
      )
      return built
    } catch (error) {
      // What we stopped ourselves is no crash for `doctor` to report.
      const unfinished = signal.aborted || hasCode(error, "build_failed") ? entry.job?.writing : undefined
      if (unfinished && unfinished !== soundPointer(project)?.build) removeDatabase(indexPath(project, unfinished))
      throw signal.aborted ? signal.reason : error
    }
  }
}

/** An index whose file was removed is as good as none: there is nothing in it to keep. */
function published(project: Project): Pointer | undefined {
  const pointer = readPointer(project)
  return pointer && existsSync(indexPath(project, pointer.build)) ? pointer : undefined
}
