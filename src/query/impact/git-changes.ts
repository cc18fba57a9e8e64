// What git says has changed in a project, and what those files were before. A project may be several repositories: one
// with submodules, or a plain folder of clones. Each is asked on its own, and its paths are made the project's.
import { join } from "node:path"
import { decodeText, encodingOf } from "../../platform/decode"
import { CairnError } from "../../platform/errors"
import { gitFolders, runGit } from "../../platform/git"
import { foldersUp } from "../../platform/paths"
import { allFiles } from "../../store/files"
import type { Snapshot } from "../../store/snapshot"

export interface ChangedPath {
  path: string
  /** The blob that it was in the base. Absent for a new file. */
  blob?: string
  /** The folder of the repository that has it, relative to the project. */
  repository: string
}

const RAW_ENTRY = /:(\d+) (\d+) (\w+) \w+ \w+\0([^\0]+)\0/g
const SUBMODULE_ENTRY = /(?:^|\0)160000 \w+ \d\t([^\0]+)/g
const OBJECT_ID = /^[0-9a-f]{40,64}(?=\n$)/
const DIFF_OPTIONS = ["--raw", "-z", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules=all"]
const MAX_BLOB_BYTES = 64 * 1024 * 1024

/**
 * The files that may differ between a base and the working tree: committed, staged, unstaged or untracked.
 * One that was only touched can be among them, since git is not allowed to refresh its index.
 */
export function changedPaths(snapshot: Snapshot, base: string | undefined): ChangedPath[] {
  const { root } = snapshot.project
  const repositories = gitFolders(root) ? [""] : outermostRepositories(snapshot)
  if (repositories.length === 0) {
    throw new CairnError("invalid_argument", `${root} is not a git repository, so it has no diff; pass \`targets\``)
  }
  const starts = repositories.map((repository) => {
    const worktree = join(root, repository)
    git(worktree, ["rev-parse", "--git-dir"]) // or a git that fails would seem to know no commit
    return { repository, worktree, fork: base === undefined ? undefined : forkPoint(worktree, base) }
  })
  if (base !== undefined && !starts.some(({ fork }) => fork)) {
    const fix = "pass one branch, tag or commit as `base`"
    throw new CairnError("not_found", `git knows no commit ${JSON.stringify(base)}`, { fix })
  }
  return starts.flatMap(({ repository, worktree, fork }) =>
    changesIn(root, repository, fork ?? objectNamed(worktree, "HEAD^{commit}")),
  )
}

/** A file's text in the base. That of a new, binary or huge file is empty. */
export function baseText(snapshot: Snapshot, { path, blob, repository }: ChangedPath): string {
  if (!blob) return ""
  const { root } = snapshot.project
  const { stdout, failure, isTooLarge } = runGit(join(root, repository), ["cat-file", "blob", blob], MAX_BLOB_BYTES)
  if (isTooLarge) return ""
  if (failure) throw gitFailed(failure)
  return decodeText(stdout, encodingOf(snapshot.encodings, root, path)) ?? ""
}

/** For a file whose text is not in the index. */
export function isUnchangedOnDisk(root: string, { path, blob, repository }: ChangedPath): boolean {
  if (!blob) return false
  const { stdout } = runGit(join(root, repository), ["hash-object", "--no-filters", "--", join(root, path)])
  return stdout.toString().trim() === blob
}

export function isBlobOf(blob: string, text: string): boolean {
  const hasher = new Bun.CryptoHasher(blob.length === 40 ? "sha1" : "sha256")
  hasher.update(`blob ${Buffer.byteLength(text)}\0`)
  return hasher.update(text).digest("hex") === blob
}

function outermostRepositories(snapshot: Snapshot): string[] {
  const isRepository = new Map<string, boolean>()
  const found = new Set<string>()
  for (const [, path] of allFiles(snapshot)) {
    const outermost = [...foldersUp(path)].slice(1).findLast((folder) => {
      if (!isRepository.has(folder)) isRepository.set(folder, !!gitFolders(join(snapshot.project.root, folder)))
      return isRepository.get(folder)
    })
    if (outermost) found.add(outermost)
  }
  return [...found].sort()
}

/** Without a commit, as before the first one, everything is new. */
function changesIn(root: string, repository: string, commit: string | undefined): ChangedPath[] {
  const worktree = join(root, repository)
  const changes = new Map<string, ChangedPath>()
  const add = (path: string, blob?: string): unknown =>
    changes.set(path, { path: join(repository, path), blob, repository })

  const untracked = git(worktree, ["ls-files", "-z", "--others", "--exclude-standard", ...(commit ? [] : ["--cached"])])
  for (const path of untracked.split("\0")) if (path !== "" && !path.endsWith("/")) add(path)
  const diff = commit ? git(worktree, [...withoutFilters(worktree), "diff-index", ...DIFF_OPTIONS, commit, "--"]) : ""
  for (const [, before = "", after = "", blob, path = ""] of diff.matchAll(RAW_ENTRY)) {
    if (isRegular(before) || isRegular(after)) add(path, isRegular(before) ? blob : undefined)
  }
  const inSubmodules = submodulesOf(worktree).flatMap((path) => {
    const recorded = commit && objectNamed(worktree, `${commit}:${path}`)
    return changesIn(
      root,
      join(repository, path),
      recorded && objectNamed(join(worktree, path), `${recorded}^{commit}`),
    )
  })
  return [...changes.values(), ...inSubmodules]
}

/** Those that are checked out. */
function submodulesOf(worktree: string): string[] {
  const entries = git(worktree, ["ls-files", "-z", "--stage"]).matchAll(SUBMODULE_ENTRY)
  const paths = new Set(entries.map(([, path = ""]) => path))
  return [...paths].filter((path) => gitFolders(join(worktree, path)))
}

function isRegular(mode: string): boolean {
  return mode.startsWith("100")
}

/** Where HEAD left `base`, so that what `base` has gained since does not count as a change. */
function forkPoint(worktree: string, base: string): string | undefined {
  const commit = /^-|\0/.test(base) ? undefined : objectNamed(worktree, `${base}^{commit}`)
  return commit && (runGit(worktree, ["merge-base", commit, "HEAD"]).stdout.toString().trim() || commit)
}

function objectNamed(worktree: string, revision: string): string | undefined {
  const { stdout } = runGit(worktree, ["rev-parse", "--verify", "--quiet", "--end-of-options", revision])
  return stdout.toString().match(OBJECT_ID)?.[0]
}

/** To compare a file, git would run the `clean` command that the repository's configuration names for it. */
function withoutFilters(worktree: string): string[] {
  const keys = git(worktree, ["config", "--list", "--name-only", "-z"]).split("\0")
  const filters = new Set(keys.flatMap((key) => key.match(/^(filter\..*)\.\w+$/s)?.[1] ?? []))
  if ([...filters].some((filter) => filter.includes("="))) {
    const fix = "rename it, or pass `targets`"
    throw new CairnError("forbidden", "a git filter with = in its name cannot be turned off", { fix })
  }
  return [...filters].flatMap((filter) =>
    ["clean=", "process=", "required=false"].flatMap((off) => ["-c", `${filter}.${off}`]),
  )
}

function git(worktree: string, args: string[]): string {
  const { stdout, failure } = runGit(worktree, args)
  if (failure) throw gitFailed(failure)
  return stdout.toString()
}

function gitFailed(failure: string): CairnError {
  return new CairnError("unavailable", `git failed (${failure})`, { fix: "pass `targets` to do without it" })
}
