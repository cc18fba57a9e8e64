import { relative, resolve } from "node:path"
import { closest, distance } from "fastest-levenshtein"
import { CairnError } from "../platform/errors"
import { isInside } from "../platform/files"
import { baseName } from "../platform/paths"
import { resolveOnDisk, unicodeForms } from "../platform/real-path"
import { allFiles, fileAt, filesEndingWith, pathExists } from "../store/files"
import { FileState, type StoredFile } from "../store/model"
import type { Snapshot } from "../store/snapshot"

export const GLOB = /[*?[{]/

/**
 * A path argument as the index spells it, though it may lead through a symbolic link or spell its accents otherwise.
 * One that leads out of the project is refused.
 */
export function projectPath(snapshot: Snapshot, given: string): string {
  const { root } = snapshot.project
  const written = relative(root, resolve(root, given))
  if (written === "" || isIndexed(snapshot, written)) return written
  const real = relative(root, resolveOnDisk(resolve(root, given)))
  const indexed = [real, written].flatMap(unicodeForms).find((path) => isIndexed(snapshot, path))
  const isGlob = GLOB.test(written)
  const path = indexed ?? (isGlob ? [real, written] : [written, real]).find((one) => !isInside(one, ".."))
  if (path !== undefined) return path
  throw new CairnError("forbidden", `${given} is outside the project`, { fix: `give a path relative to ${root}` })
}

function isIndexed(snapshot: Snapshot, path: string): boolean {
  const file = fileAt(snapshot, path)
  return file ? file.state !== FileState.skipped : path === "" || pathExists(snapshot, path)
}

/** The file at this path, or else the files whose paths end with it. */
export function filesNamed(snapshot: Snapshot, given: string): StoredFile[] {
  const path = projectPath(snapshot, given)
  const exact = fileAt(snapshot, path)
  return exact ? [exact] : unicodeForms(path).flatMap((tail) => filesEndingWith(snapshot, `/${tail}`))
}

/** A `path` argument as a test: a file, a folder or a glob. A glob without a slash matches at any depth. */
export function pathFilter(snapshot: Snapshot, given: string | undefined): (path: string) => boolean {
  const path = given === undefined ? "" : projectPath(snapshot, given)
  if (path === "") return () => true
  if (pathExists(snapshot, path)) return (candidate) => isInside(candidate, path)
  if (!GLOB.test(path)) throw missingPath(snapshot, path)
  const negated = path.startsWith("!")
  const pattern = path.slice(negated ? 1 : 0)
  const globs = unicodeForms(pattern.includes("/") ? pattern : `**/${pattern}`).map((form) => new Bun.Glob(form))
  return (candidate) => globs.some((glob) => glob.match(candidate)) !== negated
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

/** A document for people. Unlike a template or a configuration, it runs nothing by naming it. */
export function isManual(path: string): boolean {
  return /\.(md|mdx|markdown|rst|txt|po)$/.test(path)
}
