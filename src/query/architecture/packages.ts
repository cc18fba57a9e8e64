import { folderOf } from "../../platform/paths"
import { heaviest, sum } from "../tally"
import { shortestLoop, tangles } from "./cycles"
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
  /** What is in a cycle or not. Rolled-up folders are not: `a/x → b → a/y` is no cycle. */
  private readonly unitOf: (file: CodeFile) => string
  private readonly flat: boolean

  constructor(private readonly files: CodeFile[]) {
    this.flat = new Set(files.map(({ path }) => folderOf(path))).size === 1
    this.unitOf = ({ path }) => (this.flat ? path : folderOf(path) || ".")
    this.members = this.flat ? Map.groupBy(files, this.unitOf) : rollUp(files)
    for (const [path, members] of this.members) for (const file of members) this.packageOf.set(file, path)
  }

  list(): Package[] {
    const size = (file: CodeFile): number => file.lines
    return [...this.members]
      .map(
        ([path, files]): Package => ({
          path,
          kind: this.flat ? "file" : "folder",
          files: files.length,
          lines: sum(files, size),
          symbols: sum(files, ({ symbols }) => symbols),
          language: heaviest(files, ({ language }) => language, size)[0]!,
        }),
      )
      .sort((one, other) => other.lines - one.lines)
  }

  dependencies(): Dependency[] {
    const tangleOf = new Map(this.unitTangles().flatMap((cycle) => cycle.members.map((unit) => [unit, cycle])))
    const found = new Map<string, Dependency>()
    for (const [file, from] of this.packageOf) {
      const tangle = tangleOf.get(this.unitOf(file))
      for (const [target, count] of file.uses) {
        const to = this.packageOf.get(target)
        if (to === undefined || to === from) continue
        const dependency = found.get(`${from}\0${to}`) ?? { from, to, count: 0, cyclic: false }
        dependency.count += count
        dependency.cyclic ||= tangle !== undefined && tangle === tangleOf.get(this.unitOf(target))
        found.set(`${from}\0${to}`, dependency)
      }
    }
    return [...found.values()].sort((one, other) => other.count - one.count)
  }

  /** Folders that depend on each other, then files that import each other. */
  cycles(): Cycle[] {
    const imports = new Map(this.files.map((file) => [file.path, [...file.imports].map(({ path }) => path)]))
    return [...(this.flat ? [] : this.unitTangles()), ...cyclesOf("file", imports)]
  }

  private unitTangles(): Cycle[] {
    const usedUnits = (files: CodeFile[]): string[] => [
      ...new Set(files.flatMap(({ uses }) => [...uses.keys()].map(this.unitOf))),
    ]
    const units = [...Map.groupBy(this.files, this.unitOf)]
    return cyclesOf("package", new Map(units.map(([unit, files]) => [unit, usedUnits(files)])))
  }
}

function cyclesOf(level: Cycle["level"], graph: Map<string, string[]>): Cycle[] {
  const successors = (node: string): string[] => graph.get(node)!
  return tangles([...graph.keys()], successors).map((members) => ({
    level,
    members: members.sort(),
    loop: shortestLoop(members, successors),
  }))
}

function rollUp(files: CodeFile[]): Map<string, CodeFile[]> {
  const packages = new Map<string, CodeFile[]>()
  const waiting = [{ folder: "", files, lines: 0 }]
  while (waiting.length > 0) {
    const { folder, files } = waiting.sort((one, other) => one.lines - other.lines).pop()!
    const parts = Map.groupBy(files, ({ path }) => {
      const end = path.indexOf("/", folder.length + 1)
      return end < 0 ? folder : path.slice(0, end)
    })
    const others = packages.size + waiting.length
    if (parts.size > 1 && others > 0 && others + parts.size > LEGIBLE) packages.set(folder, files)
    else {
      for (const [part, inside] of parts) {
        if (part === folder) packages.set(folder || ".", inside)
        else waiting.push({ folder: part, files: inside, lines: sum(inside, ({ lines }) => lines) })
      }
    }
  }
  return packages
}
