import { qualify } from "../languages/facts"
import type { FileRole } from "../store/model"
import { live } from "../store/schema"
import type { Snapshot } from "../store/snapshot"

export interface SymbolRow {
  /** Its row, which edges name as their source. It differs between versions of the file; `key` does not. */
  id: number
  key: number
  fileId: number
  name: string
  container: string
  kind: string
  file: string
  role: FileRole
  language: string
  line: number
  startLine: number
  endLine: number
  depth: number
  flags: number
  signature: string
  doc: string | null
}

/** A symbol as every tool's JSON gives it. */
export interface PublicSymbol {
  id: string
  name: string
  qualifiedName: string
  kind: string
  file: string
  line: number
  endLine: number
  signature: string
}

/** The snapshot's symbols `s`, with their files `f`, for which `condition` holds. It may go on with ORDER BY. */
export function symbolsWhere(
  snapshot: Snapshot,
  condition: string,
  parameters: Record<string, string | number | null> = {},
): SymbolRow[] {
  return snapshot.all<SymbolRow>(
    `SELECT s.id, s.key, s.file_id AS fileId, s.name, s.container, s.kind, f.path AS file, f.role, f.language, s.line,
       s.start_line AS startLine, s.end_line AS endLine, s.depth, s.flags, s.signature, s.doc
     FROM symbols s CROSS JOIN files f ON f.id = s.file_id WHERE ${live("f")} AND ${condition}`,
    parameters,
  )
}

export function symbolsInFile(snapshot: Snapshot, fileId: number): SymbolRow[] {
  return symbolsWhere(snapshot, "s.file_id = $fileId ORDER BY s.start_line, s.id", { fileId })
}

/** In any case; `symbolsNamed` is exact. */
export function symbolsSpelled(snapshot: Snapshot, name: string): SymbolRow[] {
  return symbolsWhere(snapshot, "s.name = $name COLLATE NOCASE", { name })
}

export function symbolsNamed(snapshot: Snapshot, name: string): SymbolRow[] {
  return symbolsSpelled(snapshot, name).filter((symbol) => symbol.name === name)
}

export function symbolByKey(snapshot: Snapshot, key: number): SymbolRow | undefined {
  return symbolsWhere(snapshot, "s.key = $key", { key })[0]
}

/** The live symbols among these rows. */
export function symbolsByIds(snapshot: Snapshot, ids: number[]): SymbolRow[] {
  return symbolsWhere(snapshot, "s.id IN (SELECT value FROM json_each($ids))", { ids: JSON.stringify(ids) })
}

/** The innermost of a file's symbols that spans a line. */
export function enclosingSymbol<S extends Pick<SymbolRow, "startLine" | "endLine">>(
  symbols: S[],
  line: number,
): S | undefined {
  let best: S | undefined
  for (const symbol of symbols) {
    const spans = symbol.startLine <= line && line <= symbol.endLine
    if (spans && (!best || symbol.endLine - symbol.startLine < best.endLine - best.startLine)) best = symbol
  }
  return best
}

export function qualifiedName({ container, name }: Pick<SymbolRow, "container" | "name">): string {
  return qualify(container, name)
}

export function toPublic(symbol: SymbolRow): PublicSymbol {
  const { key, name, kind, file, line, endLine, signature } = symbol
  return {
    id: `#${key.toString(36)}`,
    name,
    qualifiedName: qualifiedName(symbol),
    kind,
    file,
    line,
    endLine,
    signature,
  }
}

const MINOR_KINDS = ["variable", "constant", "variant", "property", "field", "impl", "section", "key"]

/** Production code before tests, types and functions before data, then by place. */
export function byImportance(one: SymbolRow, other: SymbolRow): number {
  return one.role - other.role || MINOR_KINDS.indexOf(one.kind) - MINOR_KINDS.indexOf(other.kind) || byPlace(one, other)
}

export function byPlace(one: { file: string; line: number }, other: { file: string; line: number }): number {
  return one.file === other.file ? one.line - other.line : one.file < other.file ? -1 : 1
}

type Span = Pick<SymbolRow, "name" | "container" | "startLine" | "endLine">

/** Just enough of the symbols around some lines of a file to tell which encloses each. */
export function symbolSpans(snapshot: Snapshot, fileId: number, lines: number[]): Span[] {
  return snapshot.all<Span>(
    `SELECT name, container, start_line AS startLine, end_line AS endLine FROM symbols
     WHERE file_id = $fileId AND start_line <= $last AND end_line >= $first`,
    {
      fileId,
      first: lines.reduce((one, other) => Math.min(one, other)),
      last: lines.reduce((one, other) => Math.max(one, other)),
    },
  )
}
