// Finds what changed where the system sends no events that can be relied on. A scan judges every name by the ignore
// rules and looks it up in the index; a sweep only compares `stat` data with what earlier scans saw, on all cores. After
// `a.ts` is saved and `b.ts` created beside it, the stamps of `a.ts` and of the folder differ, and those two files are
// all that is scanned. It may name too much, and never too little: whatever has no stamp on record is looked at again.

import { lstatSync, readdirSync, statSync } from "node:fs"
import { join } from "node:path"
import { fileStamp } from "../platform/files"
import { baseName, folderOf } from "../platform/paths"
import type { Connection } from "../store/database"
import { GIT_ENTRY, RULE_FILES, type Watcher } from "./discover"
import { stampAt, UNKNOWN_STAMP } from "./read-file"
import type { ThreadPool } from "./thread-pool"

const PATHS_PER_JOB = 1024
/** Beyond this, one scan of everything is cheaper than a scan of each. */
const MAX_STALE = 2000

/** A file that decides which others belong to the project. */
interface Rule {
  /** The path that is reported when it changes. */
  affects: string
  stamp: number
}

export class Sweeper implements Watcher {
  /** The index that the records describe. A failed update is followed by a new connection, which voids them. */
  private index: Connection | undefined
  /** Files and folders, by path. A folder's stamp is from before it was last listed here. */
  private readonly stamps = new Map<string, number>()
  private readonly folders = new Set<string>()
  /** By absolute path. */
  private readonly rules = new Map<string, Rule>()

  constructor(
    private readonly root: string,
    private readonly pool: ThreadPool,
  ) {}

  /** Replaces "", the whole project, with the paths that may have changed. The caller must scan them all. */
  async narrow(paths: string[], index: Connection): Promise<string[]> {
    if (!paths.includes("")) return paths
    const changed = index === this.index ? [...this.changedRules(), ...(await this.changedEntries())] : [""]
    if (!changed.includes("")) return [...changed, ...paths.filter(Boolean)]
    for (const records of [this.stamps, this.folders, this.rules]) records.clear()
    this.index = index
    return [""]
  }

  /** The index has this path as it was with this stamp. */
  saw(path: string, stamp: number): void {
    this.folders.delete(path)
    this.stamps.set(path, stamp)
  }

  folder(absolute: string, as: string): void {
    if (baseName(as) === GIT_ENTRY) {
      this.addRule(join(absolute, "index"), `${as}/index`)
      return
    }
    this.folders.add(as)
    this.stamps.set(as, UNKNOWN_STAMP)
    for (const name of namesIn(absolute) ?? []) if (RULE_FILES.has(name)) this.addRule(ruleAt(absolute, name), as)
  }

  ruleFile(absolute: string, stampWhenRead: string): void {
    this.addRule(absolute, "")
    if (fileStamp(absolute) !== stampWhenRead) this.rules.set(absolute, { affects: "", stamp: UNKNOWN_STAMP })
  }

  /** An earlier stamp stays, or a change that no sweep has reported yet would be forgotten. */
  private addRule(absolute: string, affects: string): void {
    if (!this.rules.has(absolute)) this.rules.set(absolute, { affects, stamp: stampAt(absolute, statSync) })
  }

  private changedRules(): string[] {
    return [...this.rules].flatMap(([absolute, rule]) => {
      const before = rule.stamp
      rule.stamp = stampAt(absolute, statSync)
      return isSame(before, rule.stamp) ? [] : rule.affects
    })
  }

  private async changedEntries(): Promise<string[]> {
    const changed: string[] = []
    const listings = new Map<string, Set<string>>()
    for (const [path, stamp] of await this.differingStamps()) {
      const names = this.folders.has(path) && namesIn(join(this.root, path))
      if (names) {
        this.stamps.set(path, stamp)
        listings.set(path, new Set(names))
      } else changed.push(path)
    }
    const stale = [...changed, ...this.unlisted(listings)]
    if (stale.length > MAX_STALE) return [""]
    for (const path of stale) {
      this.stamps.delete(path)
      this.folders.delete(path)
    }
    return [...new Set([...stale, ...this.unrecorded(listings)])]
  }

  private async differingStamps(): Promise<Map<string, number>> {
    const paths = [...this.stamps.keys()]
    const recorded = [...this.stamps.values()]
    const jobAt = (start: number): string => paths.slice(start, start + PATHS_PER_JOB).join("\0")
    const differing = new Map<string, number>()
    await this.pool.run({
      items: Array.from({ length: Math.ceil(paths.length / PATHS_PER_JOB) }, (_, job) => job * PATHS_PER_JOB),
      bytes: () => Number.POSITIVE_INFINITY, // each is a batch already
      // One string crosses to a thread far faster than many.
      run: (thread, starts) => thread.call("stamps", { root: this.root, jobs: starts.map(jobAt) }),
      take(start, stamps) {
        stamps.forEach((stamp, at) => {
          if (!isSame(recorded[start + at], stamp)) differing.set(paths[start + at] ?? "", stamp)
        })
      },
    })
    return differing
  }

  /** Where case is ignored, `Src` can still be found after it was renamed to `src`. Only the listing tells. */
  private unlisted(listings: Map<string, Set<string>>): string[] {
    if (listings.size === 0) return []
    const isUnlisted = (path: string): boolean => listings.get(folderOf(path))?.has(baseName(path)) === false
    return [...this.stamps.keys()].filter((path) => path !== "" && isUnlisted(path))
  }

  /** New names, and ignored ones, which may have become something that is not ignored. */
  private unrecorded(listings: Map<string, Set<string>>): string[] {
    const isRecorded = (folder: string, name: string): boolean =>
      this.stamps.has(join(folder, name)) ||
      (RULE_FILES.has(name) && this.rules.has(ruleAt(join(this.root, folder), name)))
    return [...listings].flatMap(([folder, names]) =>
      [...names].filter((name) => !isRecorded(folder, name)).map((name) => join(folder, name)),
    )
  }
}

function isSame(before: number | undefined, now: number): boolean {
  return before === now && now !== UNKNOWN_STAMP
}

/** Git's folder changes all the time. It makes a repository once it has a HEAD. */
function ruleAt(folder: string, name: string): string {
  const path = join(folder, name)
  return name === GIT_ENTRY && namesIn(path) ? join(path, "HEAD") : path
}

/** Undefined unless it is a folder, not a link to one, and can be read. */
function namesIn(folder: string): string[] | undefined {
  try {
    return lstatSync(folder).isDirectory() ? readdirSync(folder) : undefined
  } catch {
    return undefined // the scan that follows gives the reason
  }
}
