import { type FSWatcher, statfsSync, statSync, watch } from "node:fs"
import type { Watches } from "../indexer/worker-service"
import { fileStamp } from "../platform/files"
import { Inotify, type WatchEvent } from "../platform/inotify"
import type { Settings } from "../platform/settings"

/** The path that stands for the whole project. */
export const EVERYTHING = ""

/** NFS, SMB, CIFS, SMB2, FUSE, 9p, Ceph and AFS: inotify sees only the writes made from this machine. */
const REMOTE_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x65735546, 0x1021997, 0xc36400, 0x5346414f]
/** Of what changes under `.git`, only the index decides which files belong to the project. */
const IRRELEVANT_GIT_FILE = /(^|\/)\.git\/(?!index$)/
const MAX_PATHS = 20_000
/** Draining costs microseconds, so a slow poll notices edits without a thread of its own. */
const POLL_MS = 500
const HINT_DELAY_MS = 100

type Source =
  | { is: "inotify"; inotify: Inotify }
  /**
   * Every question needs a sweep, and `fs.watch` only hints at where to look first. On macOS Bun does not pass on the
   * flags for dropped events, and restarts its one stream "from now" whenever any watcher comes or goes.
   */
  | { is: "sweep"; reason: string; hints?: FSWatcher }
  | { is: "closed" }

/** Collects the paths of a project that may have changed, and calls `onChange` soon after one did. */
export class ChangeFeed {
  private source: Source
  private timer: Timer | undefined
  private readonly folders = new Map<number, string>()
  /** Git's configuration and excludes files, which may lie anywhere, each with its stamp when it was read. */
  private readonly ruleFiles = new Map<string, string>()
  /** Names by watch. They become paths as late as possible, when the worker has reported where a moved folder went. */
  private events = new Map<number, Set<string>>()
  private paths = new Set([EVERYTHING])
  private rootIdentity: string | undefined

  constructor(
    private readonly root: string,
    settings: Settings,
    private readonly onChange: () => void,
  ) {
    this.rootIdentity = identityOf(root)
    this.source = this.openSource(settings)
    if (this.inotify) this.timer = setInterval(() => this.drain() && onChange(), POLL_MS)
  }

  /** The worker adds the watches, each before it reads the folder. */
  get inotify(): Inotify | undefined {
    return this.source.is === "inotify" ? this.source.inotify : undefined
  }

  get sweepReason(): string | undefined {
    return this.source.is === "sweep" ? this.source.reason : undefined
  }

  get isDirty(): boolean {
    return this.paths.size + this.events.size > 0
  }

  /** Takes in every event so far, and tells whether there was any that matters. */
  drain(): boolean {
    const relevant = (this.inotify?.drain() ?? []).filter((event) => this.takeIn(event))
    const isAllSuspect = this.rootWasReplaced() || this.rulesChanged()
    if (isAllSuspect) this.markEverything()
    return isAllSuspect || relevant.length > 0
  }

  pending(): string[] {
    const named = [...this.events].flatMap(([watch, names]) =>
      [...names].flatMap((name) => this.pathOf(watch, name) ?? []),
    )
    const paths = new Set([...this.paths, ...named.filter((path) => !IRRELEVANT_GIT_FILE.test(path))])
    return paths.size > MAX_PATHS ? [EVERYTHING] : [...paths]
  }

  take(): string[] {
    const paths = this.pending()
    this.paths = new Set()
    this.events = new Map()
    return paths
  }

  putBack(paths: string[]): void {
    for (const path of paths) this.paths.add(path)
  }

  markEverything(): void {
    this.paths.add(EVERYTHING)
  }

  addWatches({ folders, ruleFiles, exhausted }: Watches): void {
    for (const [watch, path] of folders) this.folders.set(watch, path)
    // An earlier stamp stays, or a change that no scan of everything has seen yet would be forgotten.
    for (const [path, stamp] of ruleFiles) if (!this.ruleFiles.has(path)) this.ruleFiles.set(path, stamp)
    if (!exhausted || !this.inotify) return
    this.close()
    this.source = { is: "sweep", reason: "inotify watches are used up; raise fs.inotify.max_user_watches" }
  }

  close(): void {
    clearTimeout(this.timer)
    if (this.source.is === "inotify") this.source.inotify.close()
    if (this.source.is === "sweep") this.source.hints?.close()
    this.source = { is: "closed" }
  }

  private openSource(settings: Settings): Source {
    if (settings.watch === "sweep") return { is: "sweep", reason: "the watch setting asks for it", hints: this.hints() }
    if (process.platform !== "linux") return { is: "sweep", reason: "this system has no inotify", hints: this.hints() }
    const isRemote = this.rootIdentity && REMOTE_FILE_SYSTEMS.includes(statfsSync(this.root).type >>> 0)
    if (isRemote) return { is: "sweep", reason: "it is on a network or FUSE file system" }
    const inotify = Inotify.open()
    if (inotify) return { is: "inotify", inotify }
    return { is: "sweep", reason: "inotify instances are used up; raise fs.inotify.max_user_instances" }
  }

  /** Returns whether the event matters. */
  private takeIn(event: WatchEvent): boolean {
    switch (event.type) {
      case "overflow":
        this.markEverything()
        return true
      case "unwatched": {
        // A new folder in its place may have the same inode number, and the root has no watched parent to tell of it.
        const folder = this.folders.get(event.watch) ?? EVERYTHING
        this.folders.delete(event.watch)
        if (folder === EVERYTHING) this.markEverything()
        return folder === EVERYTHING
      }
      case "changed": {
        if (IRRELEVANT_GIT_FILE.test(this.pathOf(event.watch, event.name) ?? "")) return false
        const names = this.events.get(event.watch) ?? new Set<string>()
        if (names.size > MAX_PATHS) this.markEverything()
        else this.events.set(event.watch, names.add(event.name))
        return true
      }
    }
  }

  /** A renamed ancestor sends no event. */
  private rootWasReplaced(): boolean {
    const before = this.rootIdentity
    this.rootIdentity = identityOf(this.root)
    return this.rootIdentity !== before
  }

  /** The scan that follows a change reports the files again. */
  private rulesChanged(): boolean {
    const changed = this.ruleFiles.entries().some(([path, stamp]) => fileStamp(path) !== stamp)
    if (changed) this.ruleFiles.clear()
    return changed
  }

  private pathOf(watch: number, name: string): string | undefined {
    const folder = this.folders.get(watch)
    if (folder === undefined) return undefined
    return folder === "" ? name : `${folder}/${name}`
  }

  private hints(): FSWatcher | undefined {
    const onHint = (_: string, path: string | null): void => {
      if (path && (IRRELEVANT_GIT_FILE.test(path) || path.endsWith(".git"))) return
      // An event without a name says that events were lost.
      this.paths.add(!path || this.paths.size > MAX_PATHS ? EVERYTHING : path)
      this.timer ??= setTimeout(() => {
        this.timer = undefined
        this.onChange()
      }, HINT_DELAY_MS)
    }
    try {
      const watcher = watch(this.root, { recursive: true }, onHint)
      return watcher.on("error", () => watcher.close())
    } catch {
      return undefined // sweeps keep answers right without hints
    }
  }
}

function identityOf(folder: string): string | undefined {
  try {
    const { dev, ino } = statSync(folder)
    return `${dev}:${ino}`
  } catch {
    return undefined // gone, or out of reach
  }
}
