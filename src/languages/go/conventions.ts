import { folderOf } from "../../platform/paths"
import type { Conventions } from "../conventions"
import { findDependency } from "./dependencies"

export const conventions: Conventions = {
  directive: /^\s*\/\/(go:|export |line | ?\+build )|#(include|cgo|define)\b/,
  loadsWith: (path, other) => folderOf(path) === folderOf(other),
  importsFolders: true,
  standalone: /^\/\/go:build ignore/,
  testsByNameOnly: true,
  internal: /(^|\/)internal\//,
  findDependency,
}
