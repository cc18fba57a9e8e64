import { join } from "node:path"
import { fileStamp, readText } from "../platform/files"
import { type GitFolders, runGit } from "../platform/git"
import { folderOf } from "../platform/paths"
import { type GitConfig, readGitConfig } from "./git-config"

interface Listing {
  stamp: string
  /** The tracked files, and the folders that hold them. */
  paths: Set<string>
  /** The same in the form that they are looked up in, where that is another. */
  folded: Set<string>
  /** Why git gave no list. */
  failure: string | undefined
}

const SUBMODULE_PATH = /^\s*path\s*=\s*"?(.+?)"?\s*$/gm
const NOT_ASCII = /\P{ASCII}/u

/** A git repository in a project: its configuration, and what it tracks. Paths are relative to the project. */
export class Repository {
  config: GitConfig
  private readonly worktree: string
  private listing: Listing | undefined

  constructor(
    root: string,
    readonly folder: string,
    readonly git: GitFolders,
  ) {
    this.worktree = join(root, folder)
    this.config = readGitConfig(this.worktree, git)
  }

  /** Why it is not known what git tracks. */
  get failure(): string | undefined {
    return this.listed().failure
  }

  /** Whether git tracks this file, or anything in this folder. No `.gitignore` can hide that. */
  tracks(path: string): boolean {
    const { paths, folded } = this.listed()
    const key = this.fold(path)
    return paths.has(path) || paths.has(key) || folded.has(key)
  }

  isSubmodule(path: string): boolean {
    const modules = readText(join(this.worktree, ".gitmodules")) ?? ""
    const isDeclared = modules.matchAll(SUBMODULE_PATH).some(([, module = ""]) => join(this.folder, module) === path)
    return isDeclared || this.tracks(path)
  }

  /** Forgets whatever has changed since it was read, and tries again what had failed. */
  refresh(): void {
    const isConfigStale = this.config.sources.entries().some(([file, stamp]) => fileStamp(file) !== stamp)
    if (isConfigStale || this.listing?.failure) this.config = readGitConfig(this.worktree, this.git)
    if (isConfigStale || this.listing?.failure || this.listing?.stamp !== this.indexStamp()) this.listing = undefined
  }

  /** Reads git's index again. Returns the paths that came or went, or the whole folder if those do not tell. */
  changesToIndex(): string[] {
    const before = this.listing
    this.refresh()
    const now = this.listed()
    if (!before || before.failure || now.failure) return [this.folder]
    if (before === now) return []
    const changed = [...before.paths.symmetricDifference(now.paths)]
    // On the disk such a name may be spelled another way.
    return changed.map((path) => (this.config.ignoreCase || NOT_ASCII.test(path) ? this.parentOf(path) : path))
  }

  private listed(): Listing {
    this.listing ??= this.list()
    return this.listing
  }

  private list(): Listing {
    const stamp = this.indexStamp()
    const { stdout, failure } = runGit(this.worktree, ["ls-files", "-z"])
    const prefix = this.folder && `${this.folder}/`
    const paths = new Set<string>()
    const folded = new Set<string>()
    for (const file of stdout.toString().split("\0")) {
      for (let path = prefix + file; path.length > prefix.length && !paths.has(path); path = folderOf(path)) {
        paths.add(path)
        if (this.fold(path) !== path) folded.add(this.fold(path))
      }
    }
    return { stamp, paths, folded, failure }
  }

  /** On macOS git composes the accents that the disk keeps apart. */
  private fold(path: string): string {
    const composed = NOT_ASCII.test(path) ? path.normalize() : path
    return this.config.ignoreCase ? composed.toLowerCase() : composed
  }

  private parentOf(path: string): string {
    return path === this.folder ? path : folderOf(path)
  }

  private indexStamp(): string {
    return fileStamp(join(this.git.own, "index"))
  }
}
