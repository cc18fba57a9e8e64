import { isCallableKind, isTypeKind } from "../../ir/facts"
import { filesUnder } from "../../store/files"
import { FileState, type StoredFile } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { symbolsByIds } from "../../store/symbols"
import { findRoutes, type Route } from "../routes"
import { type PublicSymbol, toPublic } from "../symbols"
import { sum } from "../tally"
import { type Cluster, findClusters } from "./clusters"
import { type EntryPoint, findEntryPoints } from "./entry-points"
import { type CodeFile, fileGraph } from "./file-graph"
import { type Cycle, type Dependency, type Package, Packages } from "./packages"
import { findUnused } from "./unused"

export interface Aspects {
  languages: { language: string; files: number; lines: number }[]
  packages: Package[]
  dependencies: Dependency[]
  cycles: Cycle[]
  entryPoints: EntryPoint[]
  /** `dependents` counts the other files of production code that use it. */
  hotspots: (PublicSymbol & { dependents: number })[]
  clusters: Cluster[]
  routes: Route[]
  unused: PublicSymbol[]
}

export type Aspect = keyof Aspects

/** The aspects of the files that pass `accept`. Those that cost something for each row stop after `needed`. */
export function describeArchitecture(
  snapshot: Snapshot,
  accept: (path: string) => boolean,
  needed: number,
): { [Name in Aspect]: () => Aspects[Name] } {
  const scope = filesUnder(snapshot, "").filter(({ path, state }) => state !== FileState.skipped && accept(path))
  const code = (): CodeFile[] => fileGraph(snapshot).files.filter(({ path }) => accept(path))
  return {
    languages: () => languagesOf(scope),
    packages: () => new Packages(code()).list(),
    dependencies: () => new Packages(code()).dependencies(),
    cycles: () => new Packages(code()).cycles(),
    entryPoints: () => findEntryPoints(snapshot, scope),
    hotspots: () =>
      mostUsed(snapshot, accept, needed).map(({ symbol, dependents }) => ({ ...toPublic(symbol), dependents })),
    clusters: () => findClusters(code()),
    routes: () => findRoutes(snapshot).filter(({ file }) => accept(file)),
    unused() {
      const fileIds = scope.flatMap(({ id, language }) => (language ? id : []))
      return [...findUnused(snapshot, fileIds).map(toPublic).take(needed)]
    },
  }
}

/** The functions and types that most other files use. */
export function mostUsed(
  snapshot: Snapshot,
  accept: (path: string) => boolean,
  needed: number,
): { symbol: SymbolRow; dependents: number }[] {
  const found = fileGraph(snapshot)
    .used.values()
    .filter(({ file }) => accept(file.path))
    .flatMap(({ id, dependents }) => symbolsByIds(snapshot, [id]).map((symbol) => ({ symbol, dependents })))
  return [...found.filter(({ symbol }) => isCallableKind(symbol.kind) || isTypeKind(symbol.kind)).take(needed)]
}

function languagesOf(files: StoredFile[]): Aspects["languages"] {
  return [...Map.groupBy(files, ({ language }) => language)]
    .flatMap(([language, all]) =>
      language ? { language, files: all.length, lines: sum(all, ({ lines }) => lines) } : [],
    )
    .sort((one, other) => other.lines - one.lines)
}
