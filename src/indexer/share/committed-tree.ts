// Writes out a commit's files from git's objects. Neither a checkout nor `git archive` would do: they run the filters
// that a repository names, and the second leaves out what its attributes say.
import { mkdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { CairnError } from "../../platform/errors"
import { runGit } from "../../platform/git"

const BATCH_BYTES = 32 * 1024 * 1024
const PLAIN_FILE = /^100\d{3} blob (\w+) +(\d+)\t(.+)$/s
/** Git itself refuses to check these out. */
const UNSAFE_PATH = /(^|\/)(\.\.?|\.git|)(\/|$)/i

interface Blob {
  id: string
  bytes: number
  path: string
}

/** Links and submodules are left out, and so is what `accept` refuses. A pull takes them in from its own checkout. */
export function writeCommittedTree(
  root: string,
  commit: string,
  folder: string,
  accept: (blob: Blob) => boolean,
): void {
  const listing = git(root, ["ls-tree", "-r", "-z", "--long", "--full-tree", commit]).toString()
  let batch: Blob[] = []
  let bytes = 0
  mkdirSync(folder, { recursive: true })
  for (const entry of listing.split("\0")) {
    const [, id, size, path] = PLAIN_FILE.exec(entry) ?? []
    const blob = id && path && !UNSAFE_PATH.test(path) ? { id, bytes: Number(size), path } : undefined
    if (!blob || !accept(blob)) continue
    batch.push(blob)
    bytes += blob.bytes
    if (bytes < BATCH_BYTES) continue
    writeBlobs(root, batch, folder)
    batch = []
    bytes = 0
  }
  writeBlobs(root, batch, folder)
}

/** Each comes as a line of header, its bytes, and a line break. */
function writeBlobs(root: string, blobs: Blob[], folder: string): void {
  const output = git(root, ["cat-file", "--batch"], blobs.map(({ id }) => `${id}\n`).join(""))
  let at = 0
  for (const { id, bytes, path } of blobs) {
    const header = `${id} blob ${bytes}\n`
    if (output.toString("latin1", at, at + header.length) !== header) {
      throw new CairnError("not_found", `git lacks the content of ${path}`, {
        fix: "push from a clone that has all files",
      })
    }
    at += header.length
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), output.subarray(at, at + bytes))
    at += bytes + 1
  }
}

export function git(root: string, args: string[], input?: string): Buffer {
  const { stdout, failure } = runGit(root, args, undefined, input)
  if (failure) throw new CairnError("invalid_argument", `git ${args[0]} failed in ${root}: ${failure}`)
  return stdout
}
