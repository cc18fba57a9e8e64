import { statSync } from "node:fs"
import { basename, dirname, join, resolve } from "node:path"
import { resolveOnDisk } from "../platform/real-path"

const PLACE_ARGUMENTS = ["targets", "symbol", "to"]

/**
 * Tools take paths from the project's root, and people type them from where they stand.
 * So a path that exists from here is made absolute, and any other is left for the tool to look up.
 */
export function withLocalPaths(args: Record<string, unknown>): Record<string, unknown> {
  // With `--project`, only ./ and ../ refer to the current folder.
  const isLocal = (text: string): boolean => args.project === undefined || /^(\.\.?(\/|$)|\/)/.test(text)
  const convert = (name: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((item) => convert(name, item))
    if (typeof value !== "string" || !isLocal(value)) return value
    if (name === "path") return localPath(value)
    return PLACE_ARGUMENTS.includes(name) ? localPlace(value) : value
  }
  return Object.fromEntries(Object.entries(args).map(([name, value]) => [name, convert(name, value)]))
}

/** A file, a folder, or a glob that starts with a folder. */
function localPath(text: string): string {
  if (kindOf(text) || /^\.\.?\//.test(text)) return absolute(text)
  const folder = text.match(/^([^*?[{!]+)\/[^/]*[*?[{]/)?.[1]
  return folder && kindOf(folder) === "folder" ? absolute(folder) + text.slice(folder.length) : text
}

/** `file`, `file:10-40` or `file:name`. A bare word stays a symbol's name, even if a file shares it. */
function localPlace(text: string): string {
  const [file = text] = text.split(":")
  return /[./]/.test(file) && kindOf(file) === "file" ? absolute(file) + text.slice(file.length) : text
}

/** Projects are known by their real paths, but a file that is a link keeps its own name. */
function absolute(text: string): string {
  const path = resolve(text)
  if (kindOf(path) === "folder") return resolveOnDisk(path)
  return kindOf(dirname(path)) ? join(resolveOnDisk(dirname(path)), basename(path)) : path
}

function kindOf(path: string): "file" | "folder" | undefined {
  try {
    return statSync(resolveOnDisk(resolve(path))).isDirectory() ? "folder" : "file"
  } catch {
    return undefined // whatever the cause, it names nothing here
  }
}
