import { conventionsOf } from "../../languages/registry"
import { baseName, folderOf, joinPath } from "../../platform/paths"
import { fileText } from "../../store/chunks"
import { FileRole, type StoredFile, SymbolFlag } from "../../store/model"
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

/** Where programs start: what manifests name, then `main` functions, then scripts. */
export function findEntryPoints(snapshot: Snapshot, scope: StoredFile[]): EntryPoint[] {
  const files = scope.filter(({ role }) => role === FileRole.source)
  const paths = new Set(files.map(({ path }) => path))
  const mains = symbolsSpelled(snapshot, "main")
    .filter(({ file, kind, flags }) => paths.has(file) && (kind === "function" || flags & SymbolFlag.static))
    .sort(byPlace)
    .map((symbol) => ({ file: symbol.file, line: symbol.line, name: qualifiedName(symbol), reason: "main function" }))
  const listed = new Set(mains.map(({ file }) => file))
  const scripts: EntryPoint[] = []
  for (const script of scriptsAmong(snapshot, files)) {
    if (!listed.has(script.file)) scripts.push(script)
    listed.add(script.file)
  }
  return [...files.flatMap((file) => declaredIn(snapshot, file, paths)), ...mains, ...scripts]
}

function scriptsAmong(snapshot: Snapshot, files: StoredFile[]): EntryPoint[] {
  return [...Map.groupBy(files, ({ language }) => conventionsOf(language).script)].flatMap(([script, inLanguage]) => {
    if (!script) return []
    const paths = new Set(inLanguage.map(({ path }) => path))
    const guarded = matchingLines(snapshot, script.line, (path) => paths.has(path))
    const named = [...paths].filter((path) => script.path.test(path)).map((file) => ({ file, line: 1 }))
    return [...guarded, ...named].map(({ file, line }) => ({
      file,
      line,
      name: script.name,
      reason: "runs as a script",
    }))
  })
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
