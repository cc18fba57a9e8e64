import { homedir } from "node:os"
import { dirname, join, resolve } from "node:path"
import { fileStamp } from "../platform/files"
import { type GitFolders, runGit } from "../platform/git"

/** What git's configuration says about which files are ignored. */
export interface GitConfig {
  ignoreCase: boolean
  excludesFile: string
  /** Every file that could change this, present or not, with its stamp from before git read it. */
  sources: Map<string, string>
}

interface Setting {
  file: string | undefined
  key: string
  /** Absent for a key that stands alone, which means true. */
  value: string | undefined
}

const LISTED_SETTING = /([^\0]*)\0([^\n\0]*)(?:\n([^\0]*))?\0/g
const INCLUDE = /^include(if\..*)?\.path$/s

/** Asks git, which alone knows its includes and their conditions. Where git fails, its defaults hold. */
export function readGitConfig(worktree: string, git: GitFolders): GitConfig {
  const xdg = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git")
  const files = new Set([
    "/etc/gitconfig",
    join(xdg, "config"),
    join(homedir(), ".gitconfig"),
    join(git.common, "config"),
    join(git.own, "config.worktree"),
  ])
  // A file that git turns out to read is stamped, and git is asked again, so that no edit falls in between.
  while (true) {
    const sources = new Map([...files].map((file) => [file, fileStamp(file)]))
    const settings = listSettings(worktree)
    for (const { file, key, value } of settings) {
      if (file) files.add(file)
      if (file && value && INCLUDE.test(key)) files.add(expand(value, dirname(file)))
    }
    if (files.size > sources.size) continue
    const [ignoreCase, excludes] = ["core.ignorecase", "core.excludesfile"].map((name) =>
      settings.findLast(({ key }) => key === name),
    )
    return {
      ignoreCase: ignoreCase !== undefined && !/^(false|no|off|0|)$/i.test(ignoreCase.value ?? "true"),
      excludesFile: excludes ? expand(excludes.value || "/dev/null", worktree) : join(xdg, "ignore"),
      sources,
    }
  }
}

function listSettings(worktree: string): Setting[] {
  const listing = runGit(worktree, ["config", "--list", "--show-origin", "-z"]).stdout.toString()
  return [...listing.matchAll(LISTED_SETTING)].map(([, origin = "", key = "", value]) => {
    const file = origin.startsWith("file:") ? resolve(worktree, origin.slice("file:".length)) : undefined
    return { file, key, value }
  })
}

function expand(path: string, from: string): string {
  return path.startsWith("~/") ? join(homedir(), path.slice(2)) : resolve(from, path)
}
