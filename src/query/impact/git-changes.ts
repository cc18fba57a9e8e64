import { CairnError } from "../../platform/errors"
import { gitFolders, runGit } from "../../platform/git"

export interface ChangedPath {
  path: string
  /** The blob that it was in the base. Absent for a new file. */
  blob?: string
}

const RAW_ENTRY = /:(\d+) (\d+) (\w+) \w+ \w+\0([^\0]+)\0/g
const isRegular = (mode: string): boolean => mode.startsWith("100")

/**
 * The files that may differ between a base and the working tree: committed, staged, unstaged or untracked.
 * One that was only touched can be among them, since git is not allowed to refresh its index.
 */
export function changedPaths(root: string, base: string | undefined): ChangedPath[] {
  if (!gitFolders(root)) {
    throw new CairnError("invalid_argument", `${root} is not a git repository, so it has no diff; pass \`targets\``)
  }
  const commit = base === undefined ? commitOf(root, "HEAD") : forkPoint(root, base)
  const options = ["--raw", "-z", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules=all"]
  const raw = commit ? git(root, [...withoutFilters(root), "diff-index", ...options, commit, "--"]).toString() : ""
  const tracked = [...raw.matchAll(RAW_ENTRY)]
    .filter(([, before, after]) => isRegular(before!) || isRegular(after!))
    .map(([, before, , blob, path]) => ({ path: path!, blob: isRegular(before!) ? blob : undefined }))
  // Before the first commit, everything is new.
  const listing = git(root, ["ls-files", "-z", "--others", "--exclude-standard", ...(commit ? [] : ["--cached"])])
  const untracked = listing
    .toString()
    .split("\0")
    .filter((path) => path !== "" && !path.endsWith("/"))
  return [...new Map([...untracked.map((path) => ({ path })), ...tracked].map((one) => [one.path, one])).values()]
}

export function readBlob(root: string, blob: string): Buffer {
  return git(root, ["cat-file", "blob", blob])
}

export function isBlobOf(blob: string, text: string): boolean {
  const hasher = new Bun.CryptoHasher(blob.length === 40 ? "sha1" : "sha256")
  return (
    hasher
      .update(`blob ${Buffer.byteLength(text)}\0`)
      .update(text)
      .digest("hex") === blob
  )
}

/** Where HEAD left `base`, so that what `base` has gained since does not count as a change. */
function forkPoint(root: string, base: string): string {
  const commit = /^-|\0/.test(base) ? undefined : commitOf(root, base)
  if (!commit) {
    throw new CairnError(
      "not_found",
      `git knows no commit ${JSON.stringify(base)}; pass one branch, tag or commit as \`base\``,
    )
  }
  return runGit(root, ["merge-base", commit, "HEAD"]).stdout.toString().trim() || commit
}

function commitOf(root: string, revision: string): string | undefined {
  const { stdout } = runGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`])
  return stdout.toString().match(/^[0-9a-f]{40,64}(?=\n$)/)?.[0]
}

/** To compare a file, git would run the `clean` command that the repository's configuration names for it. */
function withoutFilters(root: string): string[] {
  const keys = git(root, ["config", "--list", "--name-only", "-z"]).toString().split("\0")
  const filters = new Set(keys.flatMap((key) => key.match(/^(filter\..*)\.\w+$/s)?.[1] ?? []))
  if ([...filters].some((filter) => filter.includes("="))) {
    throw new CairnError(
      "forbidden",
      "a git filter with = in its name cannot be turned off; rename it, or pass `targets`",
    )
  }
  return [...filters].flatMap((filter) =>
    ["clean=", "process=", "required=false"].flatMap((off) => ["-c", `${filter}.${off}`]),
  )
}

function git(root: string, args: string[]): Buffer {
  const { ok, stdout, stderr } = runGit(root, args)
  if (!ok)
    throw new CairnError("unavailable", `git failed (${stderr.split("\n")[0]}); pass \`targets\` to do without it`)
  return stdout
}
