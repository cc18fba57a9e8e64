import { existsSync, readdirSync, statSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { isMissing, messageOf } from "./errors"
import { readText } from "./files"
import { childEnvironment } from "./image"

/** What HEAD holds in a repository that keeps its refs in a reftable. */
const REFTABLE_HEAD = "refs/heads/.invalid"
const TIMEOUT_MS = 60_000
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024
const NOTHING = Buffer.alloc(0)

export interface GitFolders {
  /** This worktree's own: HEAD and the index. */
  own: string
  /** Shared by all worktrees: refs and `info/exclude`. */
  common: string
}

export function gitFolders(root: string): GitFolders | undefined {
  const entry = join(root, ".git")
  try {
    const stats = statSync(entry, { throwIfNoEntry: false })
    if (!stats) return undefined
    const pointer = stats.isDirectory() ? ".git" : readText(entry)?.match(/^gitdir: (.+)/)?.[1]
    if (!pointer) return undefined
    const own = resolve(root, pointer)
    if (!existsSync(join(own, "HEAD"))) return undefined
    return { own, common: resolve(own, readText(join(own, "commondir"))?.trim() ?? ".") }
  } catch {
    return undefined // unreadable, and so not a repository to us
  }
}

/** The nearest folder at or above `path` that is a git worktree. */
export function enclosingWorktree(path: string): string | undefined {
  for (let folder = path; ; folder = dirname(folder)) {
    if (gitFolders(folder)) return folder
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

/** Read from git's files where they are text, since a sandbox may forbid child processes. */
export function headCommit(root: string): string | undefined {
  const git = gitFolders(root)
  const head = git && readText(join(git.own, "HEAD"))?.trim()
  if (!git || !head) return undefined
  const ref = head.match(/^ref: (refs\/.+)/)?.[1]
  const commit = ref ? commitAt(ref, root, git) : head
  return commit && /^[0-9a-f]{40,64}$/.test(commit) ? commit : undefined
}

function commitAt(ref: string, root: string, git: GitFolders): string | undefined {
  if (ref === REFTABLE_HEAD) return reftableHead(root, git)
  const loose = readText(join(git.common, ref))
  if (loose !== undefined) return loose.trim()
  return readText(join(git.common, "packed-refs"))?.match(new RegExp(`^(\\w+) ${RegExp.escape(ref)}$`, "m"))?.[1]
}

const reftableHeads = new Map<string, { tables: string; commit: string }>()

/** A reftable is binary, so git is asked, but only when the list of tables has changed. */
function reftableHead(root: string, git: GitFolders): string {
  const tables = [git.own, git.common].map((folder) => readText(join(folder, "reftable/tables.list"))).join()
  const known = reftableHeads.get(root)
  if (known?.tables === tables) return known.commit
  const commit = runGit(root, ["rev-parse", "--verify", "--quiet", "HEAD"]).stdout.toString().trim()
  reftableHeads.set(root, { tables, commit })
  return commit
}

export interface GitOutput {
  stdout: Buffer
  /** One line on why it failed, if it did. */
  failure?: string
  isTooLarge?: boolean
}

/**
 * Runs a reading command in the root of a worktree. Git refuses a repository of another owner, as is usual in a
 * container, for fear of the commands that its configuration may name. cairn trusts no repository with that: the file
 * monitor and every transport are off, and nothing is written, so no hook runs. So it names the repository outright,
 * which git then accepts.
 */
export function runGit(worktree: string, args: string[], maxBytes = MAX_OUTPUT_BYTES, input?: string): GitOutput {
  const inherited = Object.entries(childEnvironment()).filter(([name]) => !/^GIT_(?!CONFIG_)/.test(name))
  const env = {
    ...Object.fromEntries(inherited),
    GIT_DIR: gitFolders(worktree)?.own ?? join(worktree, ".git"),
    GIT_WORK_TREE: worktree,
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    LC_ALL: "C",
  }
  try {
    const command = ["git", "-c", "core.fsmonitor=false", "-C", worktree, ...args]
    const done = Bun.spawnSync(command, {
      env,
      stdin: input ? Buffer.from(input) : "ignore",
      timeout: TIMEOUT_MS,
      maxBuffer: maxBytes,
    })
    const isTooLarge = done.exitedDueToMaxBuffer || done.stdout.length > maxBytes
    if (isTooLarge) return { stdout: NOTHING, failure: `it printed over ${maxBytes} bytes`, isTooLarge }
    if (done.exitedDueToTimeout) return { stdout: NOTHING, failure: `it took over ${TIMEOUT_MS} ms` }
    if (done.success) return { stdout: done.stdout }
    const [complaint] = done.stderr.toString().trim().split("\n")
    return { stdout: NOTHING, failure: complaint || `status ${done.exitCode ?? done.signalCode}` }
  } catch (error) {
    return { stdout: NOTHING, failure: isMissing(error) ? "it is not installed, or not on the PATH" : messageOf(error) }
  }
}
