// Groups files into the few packages that an overview can show, with the dependencies and cycles between them. A small
// tree gets one for each folder. In a large one, `src/db/pool` and `src/db/sql` may be rolled up into `src/db`.

import { folderOf } from "../../platform/paths"
import { largest, sum } from "../tally"
import { shortestLoop, stronglyConnectedComponents } from "./cycles"
import type { CodeFile } from "./file-graph"

export interface Package {
  path: string
  kind: "folder" | "file"
  files: number
  lines: number
  symbols: number
  language: string
}

export interface Dependency {
  from: string
  to: string
  count: number
  cyclic: boolean
}

export interface Cycle {
  level: "package" | "file"
  members: string[]
  /** One of the loops, which ends where it starts. */
  loop: string[]
}

/** Folders are split, largest first, while there are no more packages than this. */
const LEGIBLE = 30

/** Files as a few packages: folders, rolled up where there are many, or the files themselves if they share one. */
export class Packages {
  private readonly members: Map<string, CodeFile[]>
  private readonly packageOf = new Map<CodeFile, string>()
  /** Cycles are found among real folders, not rolled-up ones, since `a/x → b → a/y` is no cycle. */
  private readonly unitOf: (file: CodeFile) => string
  private readonly flat: boolean

  constructor(private readonly files: CodeFile[]) {
    this.flat = new Set(files.map(({ path }) => folderOf(path))).size === 1
    this.unitOf = ({ path }) => (this.flat ? path : folderOf(path) || ".")
    this.members = this.flat ? Map.groupBy(files, this.unitOf) : rollUp(files)
    for (const [path, members] of this.members) for (const file of members) this.packageOf.set(file, path)
  }

  list(): Package[] {
    return [...this.members]
      .map(
        ([path, files]): Package => ({
          path,
          kind: this.flat ? "file" : "folder",
          files: files.length,
          lines: linesOf(files),
          symbols: sum(files, ({ symbols }) => symbols),
          language: mainLanguage(files),
        }),
      )
      .sort((one, other) => other.lines - one.lines)
  }

  dependencies(): Dependency[] {
    const cycleOf = new Map(this.unitCycles().flatMap((cycle) => cycle.members.map((unit) => [unit, cycle])))
    const found = new Map<string, Dependency>()
    for (const [file, from] of this.packageOf) {
      const cycle = cycleOf.get(this.unitOf(file))
      for (const [target, count] of file.uses) {
        const to = this.packageOf.get(target)
        if (to === undefined || to === from) continue
        const dependency = found.getOrInsert(`${from}\0${to}`, { from, to, count: 0, cyclic: false })
        dependency.count += count
        dependency.cyclic ||= cycle !== undefined && cycle === cycleOf.get(this.unitOf(target))
      }
    }
    return [...found.values()].sort((one, other) => other.count - one.count)
  }

  /** Folders that depend on each other, then files that import each other. */
  cycles(): Cycle[] {
    const imports = new Map(this.files.map((file) => [file.path, [...file.imports].map(({ path }) => path)]))
    return [...(this.flat ? [] : this.unitCycles()), ...cyclesOf("file", imports)]
  }

  private unitCycles(): Cycle[] {
    const usedUnits = (files: CodeFile[]): string[] => [
      ...new Set(files.flatMap(({ uses }) => [...uses.keys()].map(this.unitOf))),
    ]
    const units = [...Map.groupBy(this.files, this.unitOf)]
    return cyclesOf("package", new Map(units.map(([unit, files]) => [unit, usedUnits(files)])))
  }
}

function linesOf(files: CodeFile[]): number {
  return sum(files, ({ lines }) => lines)
}

function mainLanguage(files: CodeFile[]): string {
  const byLanguage = [...Map.groupBy(files, ({ language }) => language)]
  const [language] = largest(byLanguage, ([, written]) => linesOf(written))
  return language
}

function cyclesOf(level: Cycle["level"], graph: Map<string, string[]>): Cycle[] {
  const successors = (node: string): string[] => graph.get(node) ?? []
  return stronglyConnectedComponents([...graph.keys()], successors).map((members) => ({
    level,
    members: members.sort(),
    loop: shortestLoop(members, successors),
  }))
}

function rollUp(files: CodeFile[]): Map<string, CodeFile[]> {
  const packages = new Map<string, CodeFile[]>()
  const waiting = [{ folder: "", files, lines: 0 }]
  const takeLargest = () => waiting.sort((one, other) => one.lines - other.lines).pop()
  for (let next = takeLargest(); next; next = takeLargest()) {
    const { folder, files } = next
    const parts = Map.groupBy(files, ({ path }) => {
      const end = path.indexOf("/", folder.length + 1)
      return end < 0 ? folder : path.slice(0, end)
    })
    const others = packages.size + waiting.length
    if (parts.size > 1 && others > 0 && others + parts.size > LEGIBLE) packages.set(folder, files)
    else {
      for (const [part, inside] of parts) {
        if (part === folder) packages.set(folder || ".", inside)
        else waiting.push({ folder: part, files: inside, lines: linesOf(inside) })
      }
    }
  }
  return packages
}
