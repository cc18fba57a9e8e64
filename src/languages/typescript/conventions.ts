import { parse as parseJsonc } from "jsonc-parser"
import type { Conventions } from "../conventions"
import { nearestManifest } from "../packages"
import { findDependency } from "./dependencies"

export const conventions: Conventions = {
  directive: /^\s*\/\/\/ <|@(jsx|vitest-environment|jest-environment)/,
  folderModule: /(^|\/)index\.\w+$/,
  offering: { manifest: "package.json", entryTest },
  findDependency,
  publishedAs(path, read) {
    const { name } = parseJsonc(nearestManifest(path, "package.json", read)?.text ?? "") ?? {}
    return typeof name === "string" ? name : undefined
  },
}

const ENTRY_FIELDS = ["main", "module", "browser", "source", "types", "typings", "bin", "exports"]
const BUILD_FOLDERS = /^(\.\/)?((src|lib|dist|build|out|esm?|cjs|types)\/)*/

/** A manifest names what is built, so `dist/esm/cli.js` stands for `src/cli.ts` too. */
function entryTest(manifest: string): (path: string) => boolean {
  const fields = parseJsonc(manifest) ?? {}
  const stems = ["index", ...ENTRY_FIELDS.flatMap((field) => stringsIn(fields[field])).map(stemOf)]
  const globs = stems.map((stem) => new Bun.Glob(`${stem.replace("*", "**/*")}{,/index}`))
  return (path) => globs.some((glob) => glob.match(stemOf(path)))
}

function stemOf(path: string): string {
  return path.replace(BUILD_FOLDERS, "").replace(/(\.d)?\.\w+$/, "")
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value]
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : []
}
