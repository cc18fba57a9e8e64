import { isTypeKind } from "../../ir/facts"
import { detectLanguage } from "../../languages/registry"
import type { EdgeRow } from "../../store/edges"
import { fileAt } from "../../store/files"
import { FileRole, fileKey, type StoredFile } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { symbolsInFile } from "../../store/symbols"
import type { Site } from "../site-filter"
import { enclosingSymbol, qualifiedName } from "../symbols"

/** What can change or be affected: a symbol, or the top level of a file, which has the kind `file`. */
export type Unit = SymbolRow

export const isFile = ({ kind }: Unit): boolean => kind === "file"

/** Hands out the units of a snapshot, reading each file's once. */
export class Units {
  private readonly files = new Map<number, SymbolRow[]>()
  private readonly tops = new Map<string, Unit>()

  constructor(private readonly snapshot: Snapshot) {}

  inFile(fileId: number): SymbolRow[] {
    return this.files.getOrInsertComputed(fileId, () => symbolsInFile(this.snapshot, fileId))
  }

  /** The unit in which an edge starts. At the top level, that may be the variable that the line initializes. */
  sourceOf(edge: EdgeRow): Unit {
    const { fileId, source, line } = edge
    const symbols = this.inFile(fileId)
    const symbol = source === null ? enclosingSymbol(symbols, line) : symbols.find(({ id }) => id === source)
    return symbol ?? this.fileOf(edge)
  }

  at(site: Site): Unit {
    return enclosingSymbol(this.inFile(site.fileId), site.line) ?? this.fileOf(site)
  }

  /** The top level of a site's file. */
  fileOf({ file }: Site): Unit {
    return this.tops.getOrInsertComputed(file, () => topLevelAt(this.snapshot, file))
  }

  /** The symbol whose text holds this one's. */
  around({ fileId, depth, startLine, endLine }: Unit): SymbolRow | undefined {
    return this.inFile(fileId).findLast(
      (outer) => outer.depth < depth && outer.startLine <= startLine && endLine <= outer.endLine,
    )
  }

  membersOf(type: Unit): SymbolRow[] {
    const container = qualifiedName(type)
    return this.inFile(type.fileId).filter((symbol) => symbol.container === container)
  }

  /** The type that a member belongs to, which in Go and Rust is not the symbol around it. */
  holderOf(member: Unit): SymbolRow | undefined {
    const name = member.container.split(".").at(-1)
    return this.inFile(member.fileId).find((symbol) => symbol.name === name && isTypeKind(symbol.kind))
  }
}

/** The file may be gone. */
export function topLevelAt(snapshot: Snapshot, path: string): Unit {
  const file = fileAt(snapshot, path)
  return topLevelOf(
    file ?? { id: 0, path, role: FileRole.source, language: detectLanguage(path, "", {})?.name ?? null },
  )
}

export function topLevelOf({ id, path, role, language }: Pick<StoredFile, "id" | "path" | "role" | "language">): Unit {
  const place = { fileId: id, file: path, role, line: 1, startLine: 1, endLine: 1, depth: 0 }
  return {
    ...place,
    id: -id,
    key: fileKey(path),
    name: path,
    container: "",
    kind: "file",
    language: language ?? "",
    flags: 0,
    signature: "",
    doc: null,
  }
}
