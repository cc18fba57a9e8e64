import { baseName, folderOf, joinPath } from "../../platform/paths"
import { fileText } from "../../store/chunks"
import { FileRole, type StoredFile } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { symbolsSpelled } from "../../store/symbols"
import { matchingLines } from "../search/matching-lines"
import { byPlace, qualifiedName } from "../symbols"
import { MANIFESTS } from "./manifests"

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
  const packageMains = [...paths].filter(isPythonMain).map((file) => ({ file, line: 1 }))
  const listed = new Set(mains.map(({ file }) => file))
  const scripts: EntryPoint[] = []
  for (const { file, line } of [...guards, ...packageMains]) {
    if (!listed.has(file)) scripts.push({ file, line, name: "__main__", reason: "runs as a script" })
    listed.add(file)
  }
  return [...files.flatMap((file) => declaredIn(snapshot, file, paths)), ...mains, ...scripts]
}

function isPythonMain(path: string): boolean {
  return baseName(path) === "__main__.py"
}

function declaredIn(snapshot: Snapshot, { id, path }: StoredFile, paths: Set<string>): EntryPoint[] {
  const commandsIn = MANIFESTS.get(baseName(path))
  if (!commandsIn) return []
  const text = fileText(snapshot, id)
  return commandsIn(text).map(([name, target]) => {
    const file = joinPath(folderOf(path), target)
    if (paths.has(file)) return { file, line: 1, name, reason: `named in ${path}` }
    const line = text.split("\n").findIndex((written) => written.includes(target)) + 1
    return { file: path, line: line || 1, name, reason: `runs ${target}` }
  })
}
