import { hash53 } from "../platform/hash"

// These numbers are stored. Add to them; never renumber.

export const FileRole = { source: 0, test: 1, generated: 2 } as const
export type FileRole = (typeof FileRole)[keyof typeof FileRole]

/** `partial` has symbols but lost some to a syntax error; `unparsed` is searchable only; `skipped` has no text. */
export const FileState = { indexed: 0, partial: 1, unparsed: 2, skipped: 3 } as const
export type FileState = (typeof FileState)[keyof typeof FileState]

export const EdgeKind = {
  call: 0,
  reference: 1,
  extends: 2,
  implements: 3,
  overrides: 4,
  import: 5,
} as const
export type EdgeKind = (typeof EdgeKind)[keyof typeof EdgeKind]

/** An `external` edge is known to leave the project; an `unresolved` one could go anywhere. Neither has a target. */
export const Confidence = { certain: 0, guess: 1, unresolved: 2, external: 3 } as const
export type Confidence = (typeof Confidence)[keyof typeof Confidence]

/** What a use does with its name. `declare` is a declaration's own name, and no edge. */
export const UseRole = { call: 0, read: 1, write: 2, type: 3, import: 4, inherit: 5, declare: 6 } as const
export type UseRole = (typeof UseRole)[keyof typeof UseRole]

/** `local` is something of the project that is no symbol, such as a module or a field of an anonymous record. */
export const UseStatus = { ...Confidence, local: 4 } as const
export type UseStatus = (typeof UseStatus)[keyof typeof UseStatus]

/** Those of the IR's occurrences, and `repeat`: another edge on its line says the same. */
export const UseFlag = { qualified: 1, repeat: 2, super: 4, implicit: 8, local: 16, annotation: 32 } as const
/** The bits from here up number the framework whose rule made a use, from 1. */
export const USE_RULE_SHIFT = 6

/** Those of the IR's flags that queries read. */
export const SymbolFlag = {
  exported: 1,
  local: 2,
  decorated: 4,
  abstract: 8,
  private: 16,
  static: 32,
  inactive: 256,
  embeds: 16384,
  implicit: 131072,
  test: 262144,
} as const

/** The name of a stored number, such as "guess" for `Confidence.guess`. */
export function labelOf<T extends Record<string, number>>(table: T, value: number): keyof T & string {
  for (const label in table) if (table[label] === value) return label
  throw new Error(`${value} is not one of ${Object.keys(table).join(", ")}`)
}

export const symbolKey = (path: string, qualifiedName: string, duplicate: number): number =>
  hash53(`${path}\0${qualifiedName}\0${duplicate}`)
export const fileKey = (path: string): number => hash53(`file\0${path}`)
export const nameKey = (name: string): number => hash53(`name\0${name}`)

export interface FileRecord {
  path: string
  size: number
  mtime: number
  stamp: number
  hash: number
  language: string | null
  lines: number
  role: FileRole
  state: FileState
  reason: string | null
  /** The folder whose import brings it in, where packages are imported whole. It is written, and never read back. */
  package?: string
}

export interface ParsableFile extends FileRecord {
  language: string
}

export interface StoredFile extends FileRecord {
  id: number
}

export interface ChunkRecord {
  firstLine: number
  compressed: Uint8Array
  keys: Int32Array
}

/** One row of `symbols`, as a tuple, since a build sends millions between threads. */
export type SymbolRecord = [
  key: number,
  name: string,
  container: string,
  kind: string,
  line: number,
  startLine: number,
  endLine: number,
  depth: number,
  flags: number,
  signature: string,
  doc: string | null,
]

export interface GraphRecord {
  surface: Uint8Array
  body: Uint8Array
  layout: Uint8Array
  provides: number[]
  symbols: SymbolRecord[]
  /** For each symbol in turn: the number of its word keys, then those keys. */
  words: Int32Array
}

/** `source` counts the file's symbols, or is -1. */
export type EdgeRecord = [
  line: number,
  source: number,
  kind: EdgeKind,
  flags: number,
  confidence: Confidence,
  target: number,
]
export const EDGE_NUMBERS: EdgeRecord["length"] = 6

/** A file's packed uses, with how many edges are among them. */
export interface ListRecord {
  packed: Uint8Array
  postings: Int32Array
  references: number
  unresolvedCalls: number
  externalCalls: number
}

/** `symbol` counts the file's symbols, and `handler` is a key. A route that is mounted twice has two. */
export type RouteRecord = [symbol: number, method: string, path: string, framework: string, handler: number | null]

export type WireKind = "request" | "rpc" | "service"
export type WireRecord = [kind: WireKind, line: number, scope: string, key: string, isSure: number]

/** `source` counts the file's symbols, or is -1. */
export type PackageImportRecord = [line: number, source: number, folder: string]

export interface LinkRecord {
  packageImports: PackageImportRecord[]
  wires: WireRecord[]
  list: ListRecord
  routes: RouteRecord[]
  /** An `EdgeRecord` for each edge that has a row. */
  edges: Float64Array
  /** For each edge, its `name` column. */
  names: (string | null)[]
  edgesHash: number
  lookups: Int32Array
}
