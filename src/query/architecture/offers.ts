// Tells whether code that the index does not hold may import a file's exports. A package offers what its entry points
// export, also through `export * from`. A file that nothing imports may be loaded by a tool, as a page or a config is.

import type { Offering } from "../../languages/conventions"
import { conventionsOf } from "../../languages/registry"
import { folderOf, joinPath } from "../../platform/paths"
import { fileText } from "../../store/chunks"
import { type EdgeRow, edgesTo, importsOfFile } from "../../store/edges"
import { fileAt } from "../../store/files"
import { FileRole, fileKey, UseRole, UseStatus } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { type SymbolRow, symbolsInFile } from "../../store/symbols"
import { usesInFile } from "../../store/uses"

export class Offers {
  private readonly offered = new Map<string, boolean>()
  private readonly entryTests = new Map<number, (path: string) => boolean>()

  constructor(private readonly snapshot: Snapshot) {}

  offers({ file, language }: SymbolRow): boolean {
    const { offering, internal } = conventionsOf(language)
    return offering ? this.offersFile(file, offering) : !internal?.test(file)
  }

  private offersFile(path: string, offering: Offering): boolean {
    const known = this.offered.get(path)
    if (known !== undefined) return known
    this.offered.set(path, true) // in a cycle of imports, doubt wins
    const imports = edgesTo(this.snapshot, fileKey(path))
    const passesOn = (edge: EdgeRow): boolean =>
      this.takesAll(edge) && (!this.isBarrel(edge.fileId) || this.offersFile(edge.file, offering))
    const isOffered =
      imports.every(({ role }) => role === FileRole.test) || this.isEntry(path, offering) || imports.some(passesOn)
    this.offered.set(path, isOffered)
    return isOffered
  }

  /** Without a manifest, there is no telling. */
  private isEntry(path: string, { manifest, entryTest }: Offering): boolean {
    for (let folder = folderOf(path); ; folder = folderOf(folder)) {
      const file = fileAt(this.snapshot, joinPath(folder, manifest))
      const test = file && this.entryTests.getOrInsertComputed(file.id, (id) => entryTest(fileText(this.snapshot, id)))
      if (test) return test(folder === "" ? path : path.slice(folder.length + 1))
      if (folder === "") return true
    }
  }

  /** An import that names nothing: not on its line, nor on one next to it that no other import has. */
  private takesAll({ fileId, line }: EdgeRow): boolean {
    const others = new Set(importsOfFile(this.snapshot, fileId).map((other) => other.line))
    const near = usesInFile(this.snapshot, fileId)?.list.between(line - 1, line + 1) ?? []
    const named = near.filter(({ role, status }) => role === UseRole.import && status <= UseStatus.guess)
    return !named.some((use) => use.line === line || !others.has(use.line))
  }

  private isBarrel(fileId: number): boolean {
    return symbolsInFile(this.snapshot, fileId).length === 0
  }
}
