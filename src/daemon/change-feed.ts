import { type FSWatcher, statfsSync, statSync, watch } from "node:fs"
import { Inotify } from "../platform/inotify"
import type { Settings } from "../platform/settings"

/** NFS, SMB, CIFS, SMB2, FUSE, 9p, Ceph and AFS: inotify sees only the writes made from this machine. */
const REMOTE_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x65735546, 0x1021997, 0xc36400, 0x5346414f]
/** Of what changes under `.git`, only these decide which files belong to the project. */
const IRRELEVANT_GIT_FILE = /(^|\/)\.git\/(?!index$|info\/exclude$)/
const EVERYTHING = ""
const MAX_PATHS = 20_000

/** Collects the paths of a project that may have changed. */
export class ChangeFeed {
  /** The worker adds the watches, each before it reads the folder. */
  inotify: Inotify | undefined
  /** Why there is no inotify, so that every question needs a sweep. */
  sweepReason: string | undefined
  private hints: FSWatcher | undefined
  private readonly folders = new Map<number, string>()
  /** Names by watch. They become paths as late as possible, when the worker has reported where a moved folder went. */
  private events = new Map<number, Set<string>>()
  private paths = new Set([EVERYTHING])
  private rootIdentity: string

  constructor(
    private readonly root: string,
    settings: Settings,
    onHint: () => void,
  ) {
    this.rootIdentity = identityOf(root)
    if (settings.watch === "sweep" || process.platform !== "linux") {
      this.sweepReason = settings.watch === "sweep" ? "the watch setting asks for it" : "this system has no inotify"
      this.takeHints(onHint)
    } else if (isRemote(root)) this.sweepReason = "it is on a network or FUSE file system"
    else {
      this.inotify = Inotify.open()
      if (!this.inotify) this.sweepReason = "inotify instances are used up; raise fs.inotify.max_user_instances"
    }
  }

  get isDirty(): boolean {
    return this.paths.size + this.events.size > 0
  }

  /** Takes in every event so far, and tells whether there was any. */
  drain(): boolean {
    let news = false
    for (const event of this.inotify?.drain() ?? []) {
      if (event.type === "unwatched") {
        this.folders.delete(event.watch)
        continue
      }
      if (event.type === "overflow") this.markEverything()
      else if (IRRELEVANT_GIT_FILE.test(this.pathOf(event.watch, event.name) ?? "")) continue
      else this.events.set(event.watch, (this.events.get(event.watch) ?? new Set<string>()).add(event.name))
      news = true
    }
    // A renamed ancestor sends no event.
    const identity = identityOf(this.root)
    if (identity === this.rootIdentity) return news
    this.rootIdentity = identity
    this.markEverything()
    return true
  }

  /** The changed paths; "" stands for everything. */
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

  addWatches(folders: [watch: number, path: string][], exhausted: boolean): void {
    for (const [watch, path] of folders) this.folders.set(watch, path)
    if (!exhausted) return
    this.close()
    this.sweepReason = "inotify watches are used up; raise fs.inotify.max_user_watches"
  }

  close(): void {
    this.inotify?.close()
    this.inotify = undefined
    this.hints?.close()
  }

  private pathOf(watch: number, name: string): string | undefined {
    const folder = this.folders.get(watch)
    return folder ? `${folder}/${name}` : folder === "" ? name : undefined
  }

  /** `fs.watch` misses writes, so it only says where to look first. */
  private takeHints(onHint: () => void): void {
    try {
      this.hints = watch(this.root, { recursive: true }, (_, path) => {
        if (!path || IRRELEVANT_GIT_FILE.test(path) || path.endsWith(".git")) return
        this.paths.add(path)
        onHint()
      }).on("error", () => this.hints?.close())
    } catch {
      // Sweeps keep answers right without it.
    }
  }
}

function identityOf(folder: string): string {
  try {
    const { dev, ino } = statSync(folder)
    return `${dev}:${ino}`
  } catch {
    return "gone"
  }
}

function isRemote(folder: string): boolean {
  return identityOf(folder) !== "gone" && REMOTE_FILE_SYSTEMS.includes(statfsSync(folder).type >>> 0)
}
