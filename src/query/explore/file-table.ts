// Word postings name symbols by their rows. This table says which file each row is in, so that the same postings rank
// files, and which files a path from someone else's machine can mean.

import { baseName } from "../../platform/paths"
import { type FileRange, fileRanges } from "../../store/files"
import type { Snapshot } from "../../store/snapshot"
import { sum } from "../tally"

export class FileTable {
  /** Questions come in runs on one snapshot. */
  private static latest: { snapshot: string; table: FileTable } | undefined

  readonly symbolCount: number
  readonly withSymbols: FileRange[]
  private readonly byRow: FileRange[]
  private readonly byStem: Map<string, FileRange[]>

  private constructor(files: FileRange[]) {
    this.withSymbols = files.filter((file) => symbolsIn(file) > 0)
    this.byRow = this.withSymbols.toSorted((one, other) => one.firstSymbol - other.firstSymbol)
    this.byStem = Map.groupBy(files, ({ path }) => stemOf(path))
    this.symbolCount = sum(this.withSymbols, symbolsIn)
  }

  static of(snapshot: Snapshot): FileTable {
    const id = `${snapshot.project.folder} ${snapshot.id}`
    if (FileTable.latest?.snapshot !== id)
      FileTable.latest = { snapshot: id, table: new FileTable(fileRanges(snapshot)) }
    return FileTable.latest.table
  }

  get lastRow(): number {
    return this.byRow.at(-1)?.lastSymbol ?? 0
  }

  /** Calls `found` with each file that has some of these ascending rows. Those of dead symbols are passed over. */
  split(rows: number[], found: (file: FileRange, from: number, to: number) => void): void {
    let to = 0
    while (to < rows.length) {
      const from = to++
      const file = this.holding(rows[from] ?? 0)
      if (!file) continue
      while ((rows[to] ?? Number.POSITIVE_INFINITY) <= file.lastSymbol) to++
      found(file, from, to)
    }
  }

  /**
   * The files whose paths agree longest with the end of `written`, which may lack its extension. A file that is in
   * another folder than the written one is not meant: `myapp/models.py` is the reporter's own.
   */
  meantBy(written: string): FileRange[] {
    const wanted = withoutExtension(written).split("/").reverse()
    const agreeing = (this.byStem.get(stemOf(written)) ?? []).flatMap((file) => {
      if (baseName(written).includes(".") && baseName(written) !== baseName(file.path)) return []
      const parts = withoutExtension(file.path).split("/").reverse()
      const differing = parts.findIndex((part, at) => part !== wanted[at])
      const length = differing < 0 ? parts.length : differing
      return length >= Math.min(2, wanted.length, parts.length) ? { file, length } : []
    })
    const longest = agreeing.reduce((most, { length }) => Math.max(most, length), 0)
    return agreeing.filter(({ length }) => length === longest).map(({ file }) => file)
  }

  private holding(row: number): FileRange | undefined {
    let [low, high] = [0, this.byRow.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if ((this.byRow[middle]?.lastSymbol ?? row) < row) low = middle + 1
      else high = middle
    }
    const file = this.byRow[low]
    return file && file.firstSymbol <= row ? file : undefined
  }
}

export function symbolsIn({ firstSymbol, lastSymbol }: FileRange): number {
  return lastSymbol - firstSymbol + 1
}

export function stemOf(path: string): string {
  return withoutExtension(baseName(path))
}

function withoutExtension(path: string): string {
  return path.replace(/(?<=[^/])\.\w+$/, "")
}
