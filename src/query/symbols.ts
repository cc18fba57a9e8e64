import { qualify } from "../ir/facts"
import type { Snapshot } from "../store/snapshot"
import { symbolIdsAround } from "../store/symbol-lines"
import { type SymbolRow, type SymbolSpan, symbolSpans } from "../store/symbols"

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
  /** In an answer about several projects. */
  project?: string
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

/** The same for each of many lines, in one query. */
export function enclosingSpans(
  snapshot: Snapshot,
  sites: { fileId: number; line: number }[],
): (SymbolSpan | undefined)[] {
  const around = sites.map(({ fileId, line }) => ({ line, ids: symbolIdsAround(snapshot, fileId, line) }))
  const rows = symbolSpans(snapshot, [...new Set(around.flatMap(({ ids }) => ids))])
  const byId = new Map(rows.map((row) => [row.id, row]))
  return around.map(({ line, ids }) =>
    enclosingSymbol(
      ids.flatMap((id) => byId.get(id) ?? []),
      line,
    ),
  )
}

export function qualifiedName({ container, name }: Pick<SymbolRow, "container" | "name">): string {
  return qualify(container, name)
}

/** `Cart::total`, `Cart->total` and `Cart#total` are all `Cart.total`. */
export function dottedForm(name: string): string {
  return name.replace(/::|->|\\|(?<=\w)#/g, ".")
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
  if (one.file === other.file) return one.line - other.line
  return one.file < other.file ? -1 : 1
}

/** Not a heading of a document, or a key of data. */
export function isCodeSymbol({ kind }: Pick<SymbolRow, "kind">): boolean {
  return kind !== "section" && kind !== "key"
}
