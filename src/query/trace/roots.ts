import { filesUnder } from "../../store/files"
import type { Snapshot } from "../../store/snapshot"
import { filesNamed, missingPath, projectPath } from "../files"
import { isCodeSymbol } from "../symbols"
import { findSymbols, missingSymbol } from "../targets"
import { findLibrarySymbols, importsOfPackage } from "../uses/libraries"
import { fileOf, type GraphNode } from "./nodes"
import type { Relation } from "./relations"

/** What the `symbol` of a trace stands for. */
export function nodesNamed(snapshot: Snapshot, target: string, relation: Relation): GraphNode[] {
  if (relation === "imports" || relation === "importers") return modulesNamed(snapshot, target, relation)
  const symbols = findSymbols(snapshot, target)
  if (symbols.some(isCodeSymbol)) return symbols
  // A heading about `useEffect` is not what is asked for.
  const others = relation === "callees" ? fileNodes(snapshot, target) : libraryNodes(snapshot, target)
  if (others.length > 0) return others
  if (symbols.length > 0) return symbols
  throw missingSymbol(snapshot, target)
}

/** Imports join files, so there a symbol stands for its file, and a folder for the files in it. */
function modulesNamed(snapshot: Snapshot, target: string, relation: Relation): GraphNode[] {
  const files = fileNodes(snapshot, target)
  if (files.length > 0) return files
  const inFolder = filesUnder(snapshot, projectPath(snapshot, target)).filter(({ language }) => language)
  const modules: GraphNode[] = inFolder.map(({ path }) => ({ module: path }))
  const isPackage = relation === "importers" && importsOfPackage(snapshot, target).length > 0
  if (isPackage) modules.unshift({ module: target, external: true })
  if (modules.length > 0) return modules
  const paths = new Set(findSymbols(snapshot, target).map(fileOf))
  if (paths.size === 0) throw missingPath(snapshot, target)
  return [...paths].map((module) => ({ module }))
}

function fileNodes(snapshot: Snapshot, target: string): GraphNode[] {
  return filesNamed(snapshot, target).map(({ path }) => ({ module: path }))
}

function libraryNodes(snapshot: Snapshot, target: string): GraphNode[] {
  return findLibrarySymbols(snapshot, target).map((library) => ({
    module: `${library.from}:${library.name}`,
    external: true,
    library,
  }))
}
