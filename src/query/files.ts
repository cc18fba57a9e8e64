import { isAbsolute, posix, relative } from "node:path"
import { closest, distance } from "fastest-levenshtein"
import { baseName } from "../languages/paths"
import { CairnError } from "../platform/errors"
import { isInside } from "../platform/files"
import { FileState, type StoredFile } from "../store/model"
import { live } from "../store/schema"
import type { Snapshot } from "../store/snapshot"

const FILES = `SELECT id, path, size, mtime, stamp, hash, language, lines, role, state, reason FROM files f WHERE ${live("f")}`

/** A path argument as the index spells it. One that leads out of the project is refused. */
export function projectPath(snapshot: Snapshot, given: string): string {
  const path = posix.normalize(isAbsolute(given) ? relative(snapshot.project.root, given) : given).replace(/\/$/, "")
  if (path === ".." || path.startsWith("../")) {
    throw new CairnError(
      "forbidden",
      `${given} is outside the project; give a path relative to ${snapshot.project.root}`,
    )
  }
  return path === "." ? "" : path
}

export function fileAt(snapshot: Snapshot, path: string): StoredFile | undefined {
  return snapshot.get<StoredFile>(`${FILES} AND path = $path`, { path })
}

/** The files under a folder, by path. Skipped ones are among them. */
export function filesUnder(snapshot: Snapshot, folder: string): StoredFile[] {
  if (folder === "") return snapshot.all<StoredFile>(`${FILES} ORDER BY path`)
  // "0" is the character after "/".
  return snapshot.all<StoredFile>(`${FILES} AND path > $folder || '/' AND path < $folder || '0' ORDER BY path`, {
    folder,
  })
}

/** The file at this path, or else the files whose paths end with it. */
export function filesNamed(snapshot: Snapshot, given: string): StoredFile[] {
  const path = projectPath(snapshot, given)
  const exact = fileAt(snapshot, path)
  return exact
    ? [exact]
    : snapshot.all<StoredFile>(`${FILES} AND substr(path, -length($tail)) = $tail ORDER BY path`, { tail: `/${path}` })
}

/** Files that are not fully indexed, those with least in the index first. */
export function incompleteFiles(snapshot: Snapshot): StoredFile[] {
  return snapshot.all<StoredFile>(
    `${FILES} AND state != ${FileState.indexed} ORDER BY reason = 'binary', state DESC, path`,
  )
}

/** A `path` argument as a test: a file, a folder or a glob. A glob without a slash matches at any depth. */
export function pathFilter(snapshot: Snapshot, given: string | undefined): (path: string) => boolean {
  const path = given === undefined ? "" : projectPath(snapshot, given)
  const exists = snapshot.get(
    `SELECT 1 FROM files f WHERE ${live("f")} AND (path = $path OR path > $path || '/' AND path < $path || '0') LIMIT 1`,
    { path },
  )
  if (path === "" || exists) return (candidate) => isInside(candidate, path)
  if (!/[*?[{]/.test(path)) throw missingPath(snapshot, path)
  const negated = path.startsWith("!")
  const pattern = path.slice(negated ? 1 : 0)
  const glob = new Bun.Glob(pattern.includes("/") ? pattern : `**/${pattern}`)
  return (candidate) => glob.match(candidate) !== negated
}

export function missingPath(snapshot: Snapshot, path: string): CairnError {
  const name = baseName(path)
  const paths = snapshot.values<[string]>(`SELECT path FROM files f WHERE ${live("f")}`).map(([known]) => known)
  const alike = paths.filter((known) => distance(baseName(known), name) <= Math.min(2, name.length / 4))
  const hint =
    alike.length > 0
      ? `did you mean ${closest(path, alike)}?`
      : "get_outline lists the files, and index_status says why one is left out"
  return new CairnError("not_found", `no file or folder ${path} in the index; ${hint}`)
}
