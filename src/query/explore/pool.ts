import { importsOfFile } from "../../store/edges"
import type { FileRange } from "../../store/files"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { byPlace } from "../symbols"
import type { Candidates } from "./candidates"
import { Matcher } from "./matcher"
import { priorOf, weightOfRole } from "./priors"
import { type Line, readOutside, readOwnLines } from "./symbol-text"

export interface Ranked {
  symbol: SymbolRow
  lines: Line[]
  /** The parts of its score: its own words, being named or quoted, its file, and its neighbours in the graph. */
  why: { words: number; exact: number; file: number; graph: number }
  score: number
  /** The lines that the question quotes or points at. */
  marked: number[]
}

/** The symbols under consideration, each read and scored once. */
export class Pool {
  readonly matcher: Matcher
  private readonly entries = new Map<number, Ranked>()
  private scale = 1

  constructor(
    readonly snapshot: Snapshot,
    readonly candidates: Candidates,
    readonly accept: (path: string) => boolean,
  ) {
    this.matcher = new Matcher(candidates.words)
    const entries = [
      ...this.add(candidates.symbols),
      ...candidates.outside.flatMap((file) => this.addOutside(file) ?? []),
    ]
    this.scale = 1 / (this.ranked()[0]?.score ?? 1)
    for (const { why } of entries) why.words *= this.scale
  }

  add(symbols: SymbolRow[]): Ranked[] {
    const accepted = symbols.filter(({ file }) => this.accept(file))
    const unread = accepted.filter(({ id }) => !this.entries.has(id))
    for (const [fileId, inFile] of Map.groupBy(unread, (symbol) => symbol.fileId)) {
      for (const [symbol, lines] of readOwnLines(this.snapshot, fileId, inFile)) this.enter(symbol, lines)
    }
    return [...new Set(accepted.flatMap((symbol) => this.entryFor(symbol) ?? []))]
  }

  /** The code outside any symbol, around a line or else where it matches best. A file has one such entry. */
  addOutside(file: Pick<FileRange, "id" | "path" | "role" | "language">, line?: number): Ranked | undefined {
    const known = this.entries.get(-file.id)
    if (known && (line === undefined || known.marked.length > 0)) return known
    // An import only mentions what is defined elsewhere.
    const imports = new Set(importsOfFile(this.snapshot, file.id).map((edge) => edge.line))
    const suits = (row: Line): number =>
      line === undefined ? this.matcher.share(row.text) : -Math.abs(row.line - line)
    const found =
      this.accept(file.path) && readOutside(this.snapshot, file, suits, line === undefined ? imports : new Set())
    return found ? this.enter(found.symbol, found.lines) : undefined
  }

  entryFor({ id }: SymbolRow): Ranked | undefined {
    return this.entries.get(id)
  }

  all(): Ranked[] {
    return [...this.entries.values()]
  }

  ranked(): Ranked[] {
    const all = this.all()
    for (const entry of all) {
      const { words, exact, file, graph } = entry.why
      // What is named is meant, whatever its kind.
      entry.score = (words + graph) * priorOf(entry.symbol) + (exact + file) * weightOfRole(entry.symbol)
    }
    return all.filter(({ score }) => score > 0).sort(byScore)
  }

  private enter(symbol: SymbolRow, lines: Line[]): Ranked {
    const words = this.matcher.score(symbol, lines) * this.scale
    const entry: Ranked = { symbol, lines, why: { words, exact: 0, file: 0, graph: 0 }, score: 0, marked: [] }
    this.entries.set(symbol.id, entry)
    return entry
  }
}

export function byScore(one: Ranked, other: Ranked): number {
  return other.score - one.score || byPlace(one.symbol, other.symbol) || one.symbol.key - other.symbol.key
}
