import { conventionsOf } from "../../languages/registry"
import { importedPaths, usedSymbols } from "../../store/edges"
import type { CodeFileRow } from "../../store/files"
import { productionFiles } from "../../store/files"
import type { Snapshot } from "../../store/snapshot"
import { matchingLines } from "../search/matching-lines"

export interface CodeFile extends CodeFileRow {
  /** How often it imports or uses each other file. */
  uses: Map<CodeFile, number>
  imports: Set<CodeFile>
}

/** Production code and its certain dependencies. Tests depend on everything, so they would hide the structure. */
export interface FileGraph {
  files: CodeFile[]
  /** The symbols that other files use, most used first. */
  used: { id: number; file: CodeFile; dependents: number }[]
}

/** It takes a pass over all edges, and drilling down asks for it again and again. */
let latest: { id: string; graph: WeakRef<FileGraph> } | undefined

export function fileGraph(snapshot: Snapshot): FileGraph {
  const id = `${snapshot.project.root}@${snapshot.id}`
  const graph = (latest?.id === id && latest.graph.deref()) || readGraph(snapshot)
  latest = { id, graph: new WeakRef(graph) }
  return graph
}

function readGraph(snapshot: Snapshot): FileGraph {
  const files = codeFiles(snapshot)
  const byId = new Map(files.map((file) => [file.id, file]))
  const byPath = new Map(files.map((file) => [file.path, file]))
  const used = new Map<number, FileGraph["used"][number]>()
  for (const file of files) {
    for (const [id, fileId, count] of usedSymbols(snapshot, file.id)) {
      const target = byId.get(fileId)
      if (!target || target === file) continue
      file.uses.set(target, (file.uses.get(target) ?? 0) + count)
      used.getOrInsert(id, { id, file: target, dependents: 0 }).dependents++
    }
    for (const imported of Map.groupBy(importedPaths(snapshot, file.id), ([line]) => line).values()) {
      const targets = imported.flatMap(([, path]) => byPath.get(path) ?? [])
      if (!conventionsOf(file.language).importsFolders) for (const target of targets) file.imports.add(target)
      if (targets[0] && !targets.some((target) => file.uses.has(target))) file.uses.set(targets[0], 1)
    }
  }
  return { files, used: [...used.values()].sort((one, other) => other.dependents - one.dependents) }
}

function codeFiles(snapshot: Snapshot): CodeFile[] {
  const files = productionFiles(snapshot)
  const ignored = new Set<string>()
  for (const [standalone, inLanguage] of Map.groupBy(files, ({ language }) => conventionsOf(language).standalone)) {
    if (!standalone) continue
    const paths = new Set(inLanguage.map(({ path }) => path))
    for (const { file } of matchingLines(snapshot, standalone, (path) => paths.has(path))) ignored.add(file)
  }
  return files
    .filter(({ path }) => !ignored.has(path))
    .map((file) => ({ ...file, uses: new Map(), imports: new Set() }))
}
