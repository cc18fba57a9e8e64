import { isAbsolute, posix, relative } from "node:path"
import { closest, distance } from "fastest-levenshtein"
import { CairnError } from "../platform/errors"
import { isInside } from "../platform/files"
import { baseName } from "../platform/paths"
import { allFiles, fileAt, filesEndingWith, pathExists } from "../store/files"
import type { StoredFile } from "../store/model"
import type { Snapshot } from "../store/snapshot"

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

/** The file at this path, or else the files whose paths end with it. */
export function filesNamed(snapshot: Snapshot, given: string): StoredFile[] {
  const path = projectPath(snapshot, given)
  const exact = fileAt(snapshot, path)
  return exact ? [exact] : filesEndingWith(snapshot, `/${path}`)
}

/** A `path` argument as a test: a file, a folder or a glob. A glob without a slash matches at any depth. */
export function pathFilter(snapshot: Snapshot, given: string | undefined): (path: string) => boolean {
  const path = given === undefined ? "" : projectPath(snapshot, given)
  if (path === "" || pathExists(snapshot, path)) return (candidate) => isInside(candidate, path)
  if (!/[*?[{]/.test(path)) throw missingPath(snapshot, path)
  const negated = path.startsWith("!")
  const pattern = path.slice(negated ? 1 : 0)
  const glob = new Bun.Glob(pattern.includes("/") ? pattern : `**/${pattern}`)
  return (candidate) => glob.match(candidate) !== negated
}

export function missingPath(snapshot: Snapshot, path: string): CairnError {
  const name = baseName(path)
  const paths = allFiles(snapshot).map(([, known]) => known)
  const alike = paths.filter((known) => distance(baseName(known), name) <= Math.min(2, name.length / 4))
  const hint =
    alike.length > 0
      ? `did you mean ${closest(path, alike)}?`
      : "get_outline lists the files, and index_status says why one is left out"
  return new CairnError("not_found", `no file or folder ${path} in the index; ${hint}`)
}
