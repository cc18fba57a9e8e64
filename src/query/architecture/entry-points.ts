import { parse } from "jsonc-parser"
import { baseName, folderOf, joinPath } from "../../platform/paths"
import { fileText } from "../../store/chunks"
import { FileRole, type StoredFile } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { symbolsSpelled } from "../../store/symbols"
import { matchingLines } from "../search/matching-lines"
import { byPlace, qualifiedName } from "../symbols"

export interface EntryPoint {
  file: string
  line: number
  name: string
  reason: string
}

/** Where programs start: what manifests name, then `main` functions, then Python's scripts. */
export function findEntryPoints(snapshot: Snapshot, scope: StoredFile[]): EntryPoint[] {
  const files = scope.filter(({ role }) => role === FileRole.source)
  const paths = new Set(files.map(({ path }) => path))
  const mains = symbolsSpelled(snapshot, "main")
    .filter(({ file, kind, signature }) => paths.has(file) && (kind === "function" || /\bstatic\b/.test(signature)))
    .sort(byPlace)
    .map((symbol) => ({ file: symbol.file, line: symbol.line, name: qualifiedName(symbol), reason: "main function" }))
  const guards = matchingLines(snapshot, /^if __name__ == .__main__.:/, (path) => paths.has(path))
  const scripts = [...guards, ...[...paths].filter(isPythonMain).map((file) => ({ file, line: 1 }))]
    .filter(({ file }, at, all) => at === all.findIndex((other) => other.file === file))
    .filter(({ file }) => !mains.some((main) => main.file === file))
    .map(({ file, line }) => ({ file, line, name: "__main__", reason: "runs as a script" }))
  return [...files.flatMap((file) => declaredIn(snapshot, file, paths)), ...mains, ...scripts]
}

function isPythonMain(path: string): boolean {
  return baseName(path) === "__main__.py"
}

function declaredIn(snapshot: Snapshot, { id, path }: StoredFile, paths: Set<string>): EntryPoint[] {
  const read = { "package.json": npmEntries, "pyproject.toml": pythonScripts }[baseName(path)]
  if (typeof read !== "function") return []
  const text = fileText(snapshot, id)
  return read(text).map(([name, target]) => {
    const file = joinPath(folderOf(path), target)
    if (paths.has(file)) return { file, line: 1, name, reason: `named in ${path}` }
    const line = text.split("\n").findIndex((written) => written.includes(target)) + 1
    return { file: path, line: line || 1, name, reason: `runs ${target}` }
  })
}

function npmEntries(text: string): [name: string, target: string][] {
  const { bin, main } = parse(text) ?? {}
  const entries = Object.entries({ ...(typeof bin === "object" ? bin : { bin }), main })
  return entries.filter((entry): entry is [string, string] => typeof entry[1] === "string")
}

function pythonScripts(text: string): [name: string, target: string][] {
  const table = text.match(/^\[(?:project|tool\.poetry)\.scripts\]([^[]*)/m)?.[1] ?? ""
  return [...table.matchAll(/^"?([\w.-]+)"?\s*=\s*["'](.+?)["']/gm)].map(([, name, target]) => [name!, target!])
}
