import { folderOf, joinPath } from "../../platform/paths"
import type { Conventions } from "../conventions"
import { nearestManifest } from "../packages"
import { findDependency } from "./dependencies"

export const conventions: Conventions = {
  directive: /^\s*\/\/(go:|export |line | ?\+build )|#(include|cgo|define)\b/,
  loadsWith: (path, other) => folderOf(path) === folderOf(other),
  importsFolders: true,
  standalone: /^\/\/go:build ignore/,
  testsByNameOnly: true,
  internal: /(^|\/)internal\//,
  findDependency,
  publishedAs(path, read) {
    const { folder = "", text = "" } = nearestManifest(path, "go.mod", read) ?? {}
    const module = /^module\s+"?([^\s"]+)/m.exec(text)?.[1]
    return module && joinPath(module, folderOf(path).slice(folder.length))
  },
}
