import { existsSync, readdirSync, statSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { readText } from "./files"
import { childEnvironment } from "./image"

export interface GitFolders {
  /** This worktree's own: HEAD and the index. */
  own: string
  /** Shared by all worktrees: refs and `info/exclude`. */
  common: string
}

export function gitFolders(root: string): GitFolders | undefined {
  const entry = join(root, ".git")
  try {
    const pointer = statSync(entry).isDirectory() ? ".git" : readText(entry)?.match(/^gitdir: (.+)/)?.[1]
    if (!pointer) return undefined
    const own = resolve(root, pointer)
    if (!existsSync(join(own, "HEAD"))) return undefined
    return { own, common: resolve(own, readText(join(own, "commondir"))?.trim() ?? ".") }
  } catch {
    return undefined // absent or unreadable: either way, not a repository to us
  }
}

/** The nearest folder at or above `path` that is a git worktree. */
export function enclosingWorktree(path: string): string | undefined {
  for (let folder = path; ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git")) && gitFolders(folder)) return folder
    if (folder === dirname(folder)) return undefined
  }
}

/** The other worktrees of the same repository. */
export function siblingWorktrees(root: string): string[] {
  const git = gitFolders(root)
  if (!git) return []
  const linked = join(git.common, "worktrees")
  const entries = (existsSync(linked) ? readdirSync(linked) : []).flatMap((name) => {
    const entry = readText(join(linked, name, "gitdir"))?.trim()
    return entry ? [resolve(linked, name, entry)] : []
  })
  return [git.common, ...entries].map((entry) => dirname(entry)).filter((folder) => folder !== root)
}

/** Read from git's files, since a sandbox may forbid child processes. */
export function headCommit(root: string): string | undefined {
  const git = gitFolders(root)
  const head = git && readText(join(git.own, "HEAD"))?.trim()
  if (!git || !head) return undefined
  const ref = head.match(/^ref: (refs\/.+)/)?.[1]
  const commit = ref
    ? (readText(join(git.common, ref))?.trim() ??
      readText(join(git.common, "packed-refs"))?.match(new RegExp(`^(\\w+) ${RegExp.escape(ref)}$`, "m"))?.[1])
    : head
  return commit && /^[0-9a-f]{40,64}$/.test(commit) ? commit : undefined
}

export interface GitOutput {
  ok: boolean
  stdout: Buffer
  stderr: string
}

/** Runs a reading git command, without the file monitor that a repository's config could name, and without locks. */
export function runGit(root: string, args: string[]): GitOutput {
  const inherited = Object.entries(childEnvironment()).filter(([name]) => !/^GIT_(?!CONFIG)/.test(name))
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1" }
  try {
    const done = Bun.spawnSync(["git", "-c", "core.fsmonitor=false", "-C", root, ...args], { env, timeout: 60_000 })
    return { ok: done.success, stdout: done.stdout, stderr: done.stderr.toString().trim() }
  } catch (error) {
    return { ok: false, stdout: Buffer.alloc(0), stderr: `cannot run git: ${(error as Error).message}` }
  }
}
