import { isCallableKind, isTypeKind } from "../../ir/facts"
import { baseName } from "../../platform/paths"
import type { EdgeRow } from "../../store/edges"
import { fileAt } from "../../store/files"
import { SymbolFlag } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { symbolIdsAround } from "../../store/symbol-lines"
import type { SymbolRow } from "../../store/symbols"
import { constructorsOf, parentSymbol, symbolByKey, symbolsByIds } from "../../store/symbols"
import type { Site } from "../site-filter"
import { enclosingSymbol, type PublicSymbol, toPublic } from "../symbols"
import type { LibrarySymbol } from "../uses/libraries"

/** A file, which imports and top-level code start in, or a module outside the project. */
export interface ModuleNode {
  module: string
  external?: boolean
  /** Set where it stands for one symbol of that module. */
  library?: LibrarySymbol
}

export type GraphNode = SymbolRow | ModuleNode

export const isSymbol = (node: GraphNode): node is SymbolRow => "key" in node
export const identityOf = (node: GraphNode): number | string => (isSymbol(node) ? node.key : node.module)
export const fileOf = (node: GraphNode): string => (isSymbol(node) ? node.file : node.module)

/** Looks up the ends of edges, each once. */
export class Nodes {
  private readonly byRow = new Map<number, SymbolRow>()
  private readonly keyed = new Map<number, SymbolRow | undefined>()

  constructor(private readonly snapshot: Snapshot) {}

  byKey(key: number): SymbolRow | undefined {
    if (!this.keyed.has(key)) this.keyed.set(key, symbolByKey(this.snapshot, key))
    return this.keyed.get(key)
  }

  /** Where an edge starts. What initialises a local variable is the work of the function around it. */
  sourceOf({ source, file }: EdgeRow): GraphNode {
    if (source === null) return { module: file }
    this.preload([source])
    return this.byRow.get(source) ?? { module: file }
  }

  /** What a line stands in. */
  around({ file, fileId, line }: Site): GraphNode {
    const symbols = symbolsByIds(this.snapshot, symbolIdsAround(this.snapshot, fileId, line))
    return enclosingSymbol(symbols, line) ?? { module: file }
  }

  /** Fetches the sources of many edges in one query. */
  preload(sources: number[]): void {
    const missing = sources.filter((source) => !this.byRow.has(source))
    if (missing.length === 0) return
    for (const symbol of symbolsByIds(this.snapshot, missing)) {
      const isLocalValue = symbol.flags & SymbolFlag.local && !isCallableKind(symbol.kind) && !isTypeKind(symbol.kind)
      this.byRow.set(symbol.id, (isLocalValue && this.parentOf(symbol)) || symbol)
    }
  }

  parentOf(symbol: SymbolRow): SymbolRow | undefined {
    return parentSymbol(this.snapshot, symbol)
  }

  constructorsOf(symbol: SymbolRow): SymbolRow[] {
    return constructorsOf(this.snapshot, symbol)
  }

  /** A module takes a symbol's shape, with its path as its id. */
  toPublic(node: GraphNode): PublicSymbol {
    if (isSymbol(node)) return toPublic(node)
    const { module, external, library } = node
    return {
      id: module,
      name: library?.name ?? (external ? module : baseName(module)),
      qualifiedName: module,
      kind: external ? "external" : "file",
      file: external ? "" : module,
      line: 1,
      endLine: (!external && fileAt(this.snapshot, module)?.lines) || 1,
      signature: "",
    }
  }
}
