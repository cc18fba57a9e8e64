import { statSync } from "node:fs"
import { join } from "node:path"
import { readText } from "../platform/files"
import { type GitFolders, runGit } from "../platform/git"
import { folderOf } from "../platform/paths"

/** What git tracks in one repository, which no `.gitignore` can hide. Paths are relative to the project. */
export class TrackedFiles {
  private listed: { stamp: string; paths: Set<string> } | undefined

  constructor(
    private readonly root: string,
    readonly folder: string,
    private readonly git: GitFolders,
  ) {}

  /** Whether git tracks this file, or anything in this folder. Git is asked on first need. */
  has(path: string): boolean {
    this.listed ??= this.list()
    return this.listed.paths.has(path)
  }

  isSubmodule(path: string): boolean {
    const modules = readText(join(this.root, this.folder, ".gitmodules")) ?? ""
    const declared = [...modules.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)].map((match) => match[1]!)
    return declared.some((module) => join(this.folder, module) === path) || this.has(path)
  }

  /** Reads git's index again if it changed. Returns the paths that came or went, or the whole folder if unknown. */
  refresh(): string[] {
    const before = this.listed
    if (!before) return [this.folder]
    if (before.stamp === this.stamp()) return []
    this.listed = this.list()
    return [...before.paths.symmetricDifference(this.listed.paths)]
  }

  private list(): { stamp: string; paths: Set<string> } {
    const stamp = this.stamp()
    const prefix = this.folder && `${this.folder}/`
    const paths = new Set<string>()
    for (const file of runGit(join(this.root, this.folder), ["ls-files", "-z"]).stdout.toString().split("\0")) {
      for (let path = prefix + file; path.length > prefix.length && !paths.has(path); path = folderOf(path))
        paths.add(path)
    }
    return { stamp, paths }
  }

  private stamp(): string {
    const stats = statSync(join(this.git.own, "index"), { throwIfNoEntry: false })
    return `${stats?.ino}:${stats?.size}:${stats?.ctimeMs}`
  }
}
