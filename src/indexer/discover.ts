import { lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs"
import { join, relative } from "node:path"
import { CairnError, isMissing, messageOf, systemCode } from "../platform/errors"
import { fileStamp, isInside } from "../platform/files"
import { type GitFolders, gitFolders } from "../platform/git"
import { baseName, folderOf } from "../platform/paths"
import type { Settings } from "../platform/settings"
import { isBuildRecord, mayHoldBuildRecord } from "./build-records"
import { IgnoreRules, readRules } from "./ignore-rules"
import { Repository } from "./repository"
import { isSecretPath, SECRET } from "./secrets"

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
  /** The innermost one around it. */
  repository: Repository | undefined
  /** Set if an ignore file excludes it, and it is entered only for what is tracked or re-included. */
  excludedBy: string | undefined
  /** The targets of the links that were followed to get here. */
  links: string[]
}

type Verdict =
  | { is: "entry"; entry: Entry }
  | { is: "folder"; folder: Folder }
  | { is: "ignored"; by: string }
  /** It is gone, or no part of any project. */
  | { is: "nothing" }

/** Told of all that a scan depends on, before it is read. */
export interface Watcher {
  /** `as` is the path under which changes in the folder are to be reported. */
  folder(absolute: string, as: string): void
  ruleFile(absolute: string, stamp: string): void
}

/** The last part of the path of the entry that says why git could not be asked about a repository. */
export const GIT_ENTRY = ".git"
const NOTHING: Verdict = { is: "nothing" }
const IGNORE_FILES = new Set([".gitignore", ".cairnignore"])
const VCS_FOLDERS = new Set([".git", ".hg", ".svn", ".jj"])
export const RULE_FILES: ReadonlySet<string> = new Set([...IGNORE_FILES, ".gitmodules", ".git"])

/** Finds a project's files as git would, inside a repository or not. */
export class Discovery {
  private readonly folders = new Map<string, Folder>()
  private readonly repositories = new Map<string, Repository>()
  /** The names in the folders that the present changes lie in. */
  private readonly listings = new Map<string, Set<string>>()

  constructor(
    private readonly root: string,
    private readonly settings: Settings,
    private readonly dataFolder: string,
    private readonly watcher?: Watcher,
    /** For a copy of a commit's files, which no `.gitignore` keeps out. */
    private readonly options = { isAllTracked: false },
  ) {}

  /** The smallest set of paths whose scan takes in these changes. */
  affectedBy(changed: string[]): string[] {
    this.listings.clear()
    const paths = new Set(changed.flatMap((path) => this.reachOf(path)))
    const isCovered = (path: string): boolean => path !== "" && (paths.has(folderOf(path)) || isCovered(folderOf(path)))
    return [...paths].filter((path) => !isCovered(path))
  }

  /** Everything at or under `path`, in a fixed order. */
  scan(path: string): Entry[] {
    const entries: Entry[] = []
    const pending: Folder[] = []
    const take = (verdict: Verdict): void => {
      if (verdict.is === "entry") entries.push(verdict.entry)
      if (verdict.is === "folder") pending.push(verdict.folder)
    }
    take(this.judgePath(path))
    if (this.folders.has(path)) this.forgetFoldersUnder(path)
    for (let folder = pending.pop(); folder; folder = pending.pop()) {
      this.folders.set(folder.path, folder)
      take(gitFailureAt(folder))
      for (const name of this.list(folder, entries)) take(this.judge(folder, name))
      if (entries.length > this.settings.maxFiles) {
        const fix = "list folders to leave out in .cairnignore, or raise the maxFiles setting"
        throw new CairnError("build_failed", `${this.root} has more than ${this.settings.maxFiles} files`, { fix })
      }
    }
    return entries
  }

  /** The ignore file that keeps `path` out, if one does. */
  ignoredBy(path: string): string | undefined {
    const verdict = this.judgePath(path)
    if (verdict.is === "entry" || verdict.is === "nothing") return undefined
    const file = verdict.is === "ignored" ? verdict.by : verdict.folder.excludedBy
    return file && isInside(file, this.root) ? relative(this.root, file) : file
  }

  /** A changed rule affects its whole folder. */
  private reachOf(path: string): string[] {
    const [, repository = "", gitFile] = path.match(/^(?:(.*)\/)?\.git\/(.+)$/s) ?? []
    if (gitFile === "index") return this.repositories.get(repository)?.changesToIndex() ?? [repository]
    if (gitFile) return [repository]
    return [RULE_FILES.has(baseName(path)) ? folderOf(path) : path]
  }

  private forgetFoldersUnder(path: string): void {
    for (const known of this.folders.keys()) if (isInside(known, path)) this.folders.delete(known)
  }

  private judgePath(path: string): Verdict {
    if (path === "") {
      const none = new IgnoreRules()
      const root = { path, git: none, cairn: none, repository: undefined, excludedBy: undefined, links: [] }
      return { is: "folder", folder: this.enter(root, gitFolders(this.root)) }
    }
    const known = this.folders.get(folderOf(path))
    const parent: Verdict = known ? { is: "folder", folder: known } : this.judgePath(folderOf(path))
    if (parent.is !== "folder") return parent.is === "ignored" ? parent : NOTHING
    this.folders.set(parent.folder.path, parent.folder)
    return this.isListed(parent.folder, baseName(path)) ? this.judge(parent.folder, baseName(path)) : NOTHING
  }

  /** Where a file system ignores case or accents, a file is also found under names that it no longer has. */
  private isListed(folder: Folder, name: string): boolean {
    const names = this.listings.get(folder.path) ?? new Set(this.list(folder, []))
    this.listings.set(folder.path, names)
    return names.has(name)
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
    if (VCS_FOLDERS.has(name) || absolute === this.dataFolder) return NOTHING
    try {
      let stats = lstatSync(absolute)
      const excludedBy = this.exclusion(parent, path, stats.isDirectory())
      if (excludedBy && !this.isNeeded(parent, path, stats, excludedBy)) return { is: "ignored", by: excludedBy }
      let { links } = parent
      if (stats.isSymbolicLink()) {
        const link = this.follow(absolute, links)
        if ("skip" in link) return skipped(path, link.skip)
        links = [...links, link.target]
        stats = statSync(link.target)
      }
      if (!stats.isDirectory()) return { is: "entry", entry: { path, stats, skip: this.reasonToSkip(path, stats) } }
      const git = gitFolders(absolute)
      if (git && !this.belongs(parent, path, git)) {
        this.watcher?.folder(absolute, path)
        return skipped(path, "a repository or worktree of its own, to be indexed as its own project")
      }
      return { is: "folder", folder: this.enter({ ...parent, path, excludedBy, links }, git) }
    } catch (error) {
      if (!isMissing(error)) return skipped(path, `unreadable (${systemCode(error) || messageOf(error)})`)
      return name.includes("\uFFFD") ? skipped(path, "its name is not valid UTF-8") : NOTHING
    }
  }

  /** A repository takes in its submodules. A plain folder takes in every repository, but only one worktree of each. */
  private belongs(parent: Folder, path: string, git: GitFolders): boolean {
    if (parent.repository) return parent.repository.isSubmodule(path)
    return git.own === git.common || !isInside(git.common, this.root)
  }

  /** `.cairnignore` has the last word, then what git tracks, then `.gitignore`. */
  private exclusion(parent: Folder, path: string, isFolder: boolean): string | undefined {
    const own = parent.cairn.verdict(path, isFolder)
    if (own) return own.ignored ? own.file : undefined
    if (parent.excludedBy?.endsWith(".cairnignore")) return parent.excludedBy
    if (this.options.isAllTracked) return undefined
    const git = parent.excludedBy ? { ignored: true, file: parent.excludedBy } : parent.git.verdict(path, isFolder)
    return git?.ignored && (isFolder || !parent.repository?.tracks(path)) ? git.file : undefined
  }

  /** Whether something that is ignored is taken, or entered, all the same. */
  private isNeeded(parent: Folder, path: string, stats: Stats, excludedBy: string): boolean {
    if (stats.isDirectory() && this.mustEnter(parent, path)) return true
    if (excludedBy.endsWith(".cairnignore")) return false
    if (!stats.isDirectory()) return stats.isFile() && isBuildRecord(path)
    return !parent.excludedBy && mayHoldBuildRecord(path) && !gitFolders(join(this.root, path))
  }

  private mustEnter(parent: Folder, path: string): boolean {
    if (parent.cairn.reopens(path)) return true
    return !parent.cairn.verdict(path, true)?.ignored && parent.repository?.tracks(path) === true
  }

  private follow(link: string, followed: string[]): { target: string } | { skip: string } {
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
    const unusedRules = IGNORE_FILES.has(baseName(path)) && readRules(join(this.root, path)).problem
    if (unusedRules) return unusedRules
    const { maxFileBytes } = this.settings
    return stats.size > maxFileBytes ? `larger than ${maxFileBytes} bytes, the maxFileBytes setting` : undefined
  }

  /** Watches a folder, then adds its own rules to those that it inherits. `git` is set if it is a worktree's root. */
  private enter(folder: Folder, git: GitFolders | undefined): Folder {
    const { path } = folder
    const absolute = join(this.root, path)
    this.watcher?.folder(absolute, path)
    const own = git && this.openRepository(path, git)
    const inherited = own ? this.excludesOf(own) : folder.git.entering(path)
    return {
      ...folder,
      repository: own ?? folder.repository,
      git: inherited.with(join(absolute, ".gitignore"), path),
      cairn: folder.cairn.entering(path).with(join(absolute, ".cairnignore"), path),
    }
  }

  private openRepository(path: string, git: GitFolders): Repository {
    this.watcher?.folder(git.own, join(path, ".git"))
    const known = this.repositories.get(path)
    const repository = known?.git.own === git.own ? known : new Repository(this.root, path, git)
    if (repository === known) repository.refresh()
    this.repositories.set(path, repository)
    for (const [file, stamp] of repository.config.sources) this.watcher?.ruleFile(file, stamp)
    return repository
  }

  private excludesOf({ folder, git, config }: Repository): IgnoreRules {
    let rules = new IgnoreRules(config.ignoreCase)
    for (const file of [config.excludesFile, join(git.common, "info/exclude")]) {
      this.watcher?.ruleFile(file, fileStamp(file))
      rules = rules.with(file, folder)
    }
    return rules
  }
}

function skipped(path: string, skip: string): Verdict {
  return { is: "entry", entry: { path, skip } }
}

function gitFailureAt({ path, repository }: Folder): Verdict {
  const failure = repository?.folder === path && repository.failure
  if (!failure) return NOTHING
  const reason = `git failed (${failure}), so tracked files that an ignore rule matches are left out`
  return skipped(join(path, GIT_ENTRY), reason)
}
