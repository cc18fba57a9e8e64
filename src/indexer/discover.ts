import { lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs"
import { join, relative } from "node:path"
import { CairnError, systemCode } from "../platform/errors"
import { isInside, isMissing } from "../platform/files"
import { gitFolders } from "../platform/git"
import { baseName, folderOf } from "../platform/paths"
import type { Settings } from "../platform/settings"
import { globalExcludesFile, IgnoreRules } from "./ignore-rules"
import { isSecretPath, SECRET } from "./secrets"
import { TrackedFiles } from "./tracked"

/** A file to index, or something that is left out for the reason in `skip`. */
export interface Entry {
  path: string
  stats?: Stats
  skip?: string
}

/** What decides which of a folder's entries belong to the project. */
interface Folder {
  path: string
  git: IgnoreRules
  cairn: IgnoreRules
  tracked: TrackedFiles | undefined
  /** Set if an ignore file excludes it, and it is entered only for what is tracked or re-included. */
  excludedBy: string | undefined
  /** The targets of the links that were followed to get here. */
  links: string[]
}

type Verdict = { entry: Entry } | { folder: Folder } | { ignoredBy: string } | undefined

/** Called before a folder is read. `as` is the path under which changes in it are to be reported. */
export type WatchFolder = (absolute: string, as: string) => void

const VCS_FOLDERS = new Set([".git", ".hg", ".svn", ".jj"])
const RULE_FILES = new Set([".gitignore", ".cairnignore", ".gitmodules", ".git"])

/** Finds a project's files as git would, inside a repository or not. */
export class Discovery {
  private readonly folders = new Map<string, Folder>()
  private readonly repositories = new Map<string, TrackedFiles>()

  constructor(
    private readonly root: string,
    private readonly settings: Settings,
    private readonly dataFolder: string,
    private readonly watch: WatchFolder = () => {},
  ) {}

  /** The smallest set of paths whose scan takes in these changes. A changed rule affects its whole folder. */
  affectedBy(changed: string[]): string[] {
    const paths = new Set(
      changed.flatMap((path) => {
        const [, repository = "", gitFile] = path.match(/^(?:(.*)\/)?\.git\/(.+)$/) ?? []
        if (gitFile === "index") return this.repositories.get(repository)?.refresh() ?? [repository]
        return gitFile ? repository : RULE_FILES.has(baseName(path)) ? folderOf(path) : path
      }),
    )
    const isCovered = (path: string): boolean => path !== "" && (paths.has(folderOf(path)) || isCovered(folderOf(path)))
    return [...paths].filter((path) => !isCovered(path))
  }

  /** Everything at or under `path`, in a fixed order. */
  scan(path: string): Entry[] {
    const entries: Entry[] = []
    const start = this.judgePath(path)
    if (start && "entry" in start) entries.push(start.entry)
    if (this.folders.has(path))
      for (const known of this.folders.keys()) if (isInside(known, path)) this.folders.delete(known)
    const pending = start && "folder" in start ? [start.folder] : []
    for (let folder = pending.pop(); folder; folder = pending.pop()) {
      this.folders.set(folder.path, folder)
      for (const name of this.list(folder, entries)) {
        const verdict = this.judge(folder, name)
        if (verdict && "entry" in verdict) entries.push(verdict.entry)
        else if (verdict && "folder" in verdict) pending.push(verdict.folder)
      }
      if (entries.length > this.settings.maxFiles) {
        const fix = "list folders to leave out in .cairnignore, or raise the maxFiles setting"
        throw new CairnError("build_failed", `${this.root} has more than ${this.settings.maxFiles} files; ${fix}`)
      }
    }
    return entries
  }

  /** The ignore file that keeps `path` out, if one does. */
  ignoredBy(path: string): string | undefined {
    const verdict = this.judgePath(path)
    const file =
      verdict &&
      ("ignoredBy" in verdict ? verdict.ignoredBy : "folder" in verdict ? verdict.folder.excludedBy : undefined)
    return file && isInside(file, this.root) ? relative(this.root, file) : file
  }

  private judgePath(path: string): Verdict {
    if (path === "") {
      const none = new IgnoreRules()
      return {
        folder: this.enter({ path, git: none, cairn: none, tracked: undefined, excludedBy: undefined, links: [] }),
      }
    }
    const known = this.folders.get(folderOf(path))
    const parent = known ? { folder: known } : this.judgePath(folderOf(path))
    if (!parent || !("folder" in parent)) return parent && "ignoredBy" in parent ? parent : undefined
    this.folders.set(parent.folder.path, parent.folder)
    return this.judge(parent.folder, baseName(path))
  }

  private list(folder: Folder, entries: Entry[]): string[] {
    try {
      return readdirSync(join(this.root, folder.path)).sort()
    } catch (error) {
      if (folder.path === "") throw new CairnError("not_found", `cannot read ${this.root} (${systemCode(error)})`)
      if (!isMissing(error)) entries.push({ path: folder.path, skip: `unreadable folder (${systemCode(error)})` })
      return []
    }
  }

  private judge(parent: Folder, name: string): Verdict {
    const path = parent.path ? `${parent.path}/${name}` : name
    const absolute = `${this.root}/${path}`
    if (VCS_FOLDERS.has(name) || absolute === this.dataFolder) return undefined
    try {
      let stats = lstatSync(absolute)
      const excludedBy = this.exclusion(parent, path, stats.isDirectory())
      if (excludedBy && !(stats.isDirectory() && this.mustEnter(parent, path))) return { ignoredBy: excludedBy }
      let { links } = parent
      if (stats.isSymbolicLink()) {
        const { target, skip } = this.follow(absolute, links)
        if (!target) return { entry: { path, skip } }
        links = [...links, target]
        stats = statSync(target)
      }
      if (!stats.isDirectory()) return { entry: { path, stats, skip: this.reasonToSkip(path, stats) } }
      if (gitFolders(absolute) && !parent.tracked?.isSubmodule(path)) {
        this.watch(absolute, path)
        return { entry: { path, skip: "a repository or worktree of its own, to be indexed as its own project" } }
      }
      return { folder: this.enter({ ...parent, path, excludedBy, links }) }
    } catch (error) {
      if (!isMissing(error)) return { entry: { path, skip: `unreadable (${systemCode(error)})` } }
      return name.includes("\uFFFD") ? { entry: { path, skip: "its name is not valid UTF-8" } } : undefined
    }
  }

  /** `.cairnignore` has the last word, then what git tracks, then `.gitignore`. */
  private exclusion(parent: Folder, path: string, isFolder: boolean): string | undefined {
    const own = parent.cairn.verdict(path, isFolder)
    if (own) return own.ignored ? own.file : undefined
    if (parent.excludedBy?.endsWith(".cairnignore")) return parent.excludedBy
    const git = parent.excludedBy ? { ignored: true, file: parent.excludedBy } : parent.git.verdict(path, isFolder)
    return git?.ignored && (isFolder || !parent.tracked?.has(path)) ? git.file : undefined
  }

  private mustEnter(parent: Folder, path: string): boolean {
    return (
      parent.cairn.reopens(path) || (!parent.cairn.verdict(path, true)?.ignored && parent.tracked?.has(path) === true)
    )
  }

  private follow(link: string, followed: string[]): { target?: string; skip?: string } {
    let target: string
    try {
      target = realpathSync(link)
    } catch {
      return { skip: "a symbolic link that dangles or loops" }
    }
    if (isInside(target, this.root)) return { skip: `a symbolic link to ${relative(this.root, target) || "."}` }
    if (!this.settings.followLinks)
      return { skip: "a symbolic link out of the project; the followLinks setting follows it" }
    if (isSecretPath(target) || isInside(target, this.dataFolder)) return { skip: SECRET }
    const loops = [this.root, ...followed].some((above) => isInside(above, target))
    return loops ? { skip: "a symbolic link that loops" } : { target }
  }

  private reasonToSkip(path: string, stats: Stats): string | undefined {
    if (!stats.isFile()) return "not a regular file"
    if (isSecretPath(path)) return SECRET
    const { maxFileBytes } = this.settings
    return stats.size > maxFileBytes ? `larger than ${maxFileBytes} bytes, the maxFileBytes setting` : undefined
  }

  /** Watches a folder, then adds its own rules to those that it inherits. */
  private enter(folder: Folder): Folder {
    const { path } = folder
    const absolute = join(this.root, path)
    this.watch(absolute, path)
    let { tracked } = folder
    let git = folder.git.entering(path)
    const repository = gitFolders(absolute)
    if (repository) {
      this.watch(repository.own, join(path, ".git"))
      this.watch(join(repository.common, "info"), join(path, ".git/info"))
      tracked = this.repositories.get(path) ?? new TrackedFiles(this.root, path, repository)
      tracked.refresh()
      this.repositories.set(path, tracked)
      git = new IgnoreRules()
        .with(globalExcludesFile(repository.common), path)
        .with(join(repository.common, "info/exclude"), path)
    }
    return {
      ...folder,
      tracked,
      git: git.with(join(absolute, ".gitignore"), path),
      cairn: folder.cairn.entering(path).with(join(absolute, ".cairnignore"), path),
    }
  }
}
