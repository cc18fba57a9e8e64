import { posix } from "node:path"

/** The folder of a project-relative path; "" for the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")))
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1)
}

/** With its dot, in lower case. */
export function extensionOf(path: string): string {
  return posix.extname(path).toLowerCase()
}

export function joinPath(...parts: string[]): string {
  const joined = posix.join(...parts).replace(/\/$/, "")
  return joined === "." ? "" : joined
}

/** `folder` and each folder above it, ending with the root. */
export function* foldersUp(folder: string): Generator<string> {
  for (let current = folder; current !== ""; current = folderOf(current)) yield current
  yield ""
}
