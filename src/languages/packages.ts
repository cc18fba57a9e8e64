// The names by which other projects import a file.
import { folderOf, foldersUp, joinPath } from "../platform/paths"

type Read = (path: string) => string | undefined

/** The nearest file of this name at or above a path's folder. */
export function nearestManifest(path: string, name: string, read: Read): { folder: string; text: string } | undefined {
  for (const folder of foldersUp(folderOf(path))) {
    const text = read(joinPath(folder, name))
    if (text !== undefined) return { folder, text }
  }
  return undefined
}

/** On the JVM, a file's folder under its source root is its package. */
export function jvmPackageOf(path: string): string | undefined {
  return /(?:^|\/)(?:java|kotlin|scala)\/(.+)\/[^/]+$/.exec(path)?.[1]?.replaceAll("/", ".")
}
