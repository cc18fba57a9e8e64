import { rmSync } from "node:fs"
import type { BuildCost } from "../indexer/full-build"
import { soundPointer } from "../indexer/publish"
import { CairnError, errorBody } from "../platform/errors"
import { siblingWorktrees } from "../platform/git"
import { Queue, settlesWithin } from "../platform/wait"
import { removeDatabase } from "../store/database"
import { indexPath, knownProjects, type Project, readPointer, registerProject } from "../store/registry"
import type { Caller, Freshness, LiveState, Owner } from "../tools/host"
import { describeProgress } from "../tools/wording"
import { BuildJob } from "./build-job"
import { LiveProject, type Surroundings } from "./live-project"

interface Entry {
  live: LiveProject
  job?: BuildJob
  /** The build that the job is writing. */
  unfinished?: string
  /** A rebuild of an outdated index is tried once, so that a failing one does not repeat. */
  renewed?: boolean
  idleTimer?: Timer
}

/** The daemon's projects: which are watched, which are being built, and the only way to write to them. */
export class Projects implements Owner {
  private readonly entries = new Map<string, Entry>()
  private readonly fullBuilds = new Queue()
  private readonly otherWrites = new Queue()

  constructor(private readonly around: Surroundings) {}

  /** The roots of the projects that are being built, or wait to be. */
  get building(): string[] {
    return [...this.entries].flatMap(([root, { job }]) => (job ? root : []))
  }

  async index(root: string, full: boolean, caller: Caller): Promise<{ project: Project; cost?: BuildCost }> {
    const entry = this.use(root)
    const { project } = entry.live
    let cost: BuildCost | undefined
    if (full || !readPointer(project)?.graph) this.build(entry, { full, wanted: false })
    do {
      const { job } = entry
      if (await job?.wait(caller, "graph", Number.POSITIVE_INFINITY)) cost = await job!.done
      await entry.live.catchUp(true)
    } while (entry.job)
    return { project, cost }
  }

  async prepare(root: string, needsGraph: boolean, caller: Caller): Promise<Freshness & { project: Project }> {
    const { buildWaitMs, freshWaitMs } = this.around.settings
    const entry = this.use(root)
    const { live } = entry
    const { project } = live
    if (!readPointer(project)?.graph) {
      const job = this.build(entry, { full: false, wanted: true })
      const hasEnough = !needsGraph && readPointer(project) !== undefined
      if (!hasEnough && !(await job.wait(caller, needsGraph ? "graph" : "text", buildWaitMs))) {
        throw new CairnError(
          "building",
          `${project.name} is being indexed (${describeProgress(job.progress)}); ask again shortly`,
        )
      }
      if (!readPointer(project)?.graph) return { project, stale: live.pendingEdits() }
    }
    try {
      const update = live.catchUp()
      const caughtUp =
        !update ||
        (await settlesWithin(update, live.caughtUp ? freshWaitMs : Math.max(buildWaitMs, freshWaitMs), caller.signal))
      return { project, ...live.freshness(caughtUp) }
    } catch (error) {
      if (caller.signal.aborted || errorBody(error).code === "index_corrupt") throw error
      return { project, ...live.freshness(false) } // the last good index still answers, and says what it lacks
    }
  }

  async remove(project: Project): Promise<void> {
    await this.close(project.root)
    rmSync(project.folder, { recursive: true, force: true })
  }

  enqueue<T>(write: () => T | Promise<T>): Promise<T> {
    return this.otherWrites.run(write)
  }

  liveState({ root }: Project): LiveState | undefined {
    const entry = this.entries.get(root)
    return entry?.live.state(entry.job?.progress)
  }

  leaveAlone({ root }: Project): void {
    this.entries.get(root)?.live.leaveAlone()
  }

  /** Waits for the builds and writes in hand. */
  async settle(): Promise<void> {
    await Promise.all([this.fullBuilds, this.otherWrites].map((queue) => queue.run(() => undefined)))
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((root) => this.close(root)))
  }

  private async close(root: string): Promise<void> {
    const entry = this.entries.get(root)
    this.entries.delete(root)
    clearTimeout(entry?.idleTimer)
    entry?.job?.cancel()
    await entry?.live.close()
    await entry?.live.afterWrites(() => undefined)
  }

  /** Only projects in recent use are watched. */
  private use(root: string): Entry {
    const entry = this.entries.get(root) ?? this.open(root)
    const rest = (): void => void (entry.job ? this.use(root) : this.close(root))
    clearTimeout(entry.idleTimer)
    entry.idleTimer = setTimeout(rest, this.around.settings.watchIdleMs)
    return entry
  }

  private open(root: string): Entry {
    const entry: Entry = {
      live: new LiveProject(registerProject(this.around.home, root), this.around, {
        onEvent(event) {
          if (event.event === "progress") entry.job?.report(event.progress)
          else if (event.event === "writing") entry.unfinished = event.build
          else if (event.event === "text-published") entry.job?.textPublished()
        },
        onOutdated: () => {
          if (!entry.renewed) this.build(entry, { full: true, wanted: true })
          entry.renewed = true
        },
      }),
    }
    this.entries.set(root, entry)
    return entry
  }

  /** Starts a full build unless one is under way. One runs at a time, across all projects. */
  private build(entry: Entry, { full, wanted }: { full: boolean; wanted: boolean }): BuildJob {
    const { live } = entry
    const { project } = live
    const run = async (signal: AbortSignal): Promise<BuildCost | undefined> => {
      try {
        signal.throwIfAborted()
        const roots = full ? [] : siblingWorktrees(project.root)
        const siblings = knownProjects(this.around.home).filter(({ root }) => roots.includes(root))
        const cost = await live.build(siblings, soundPointer(project)?.graph === true, signal)
        this.around.log(
          `${project.name}: ${cost ? `built in ${Math.round(cost.elapsedMs)} ms` : "started from a sibling's index"}`,
        )
        return cost
      } catch (error) {
        if (!signal.aborted) throw error
        // We stopped it ourselves, so this is no crash for `doctor` to report.
        if (entry.unfinished && entry.unfinished !== soundPointer(project)?.build)
          removeDatabase(indexPath(project, entry.unfinished))
        throw signal.reason
      } finally {
        entry.job = undefined
        entry.unfinished = undefined
      }
    }
    entry.job ??= new BuildJob((signal) => this.fullBuilds.run(() => run(signal)), wanted)
    return entry.job
  }
}
