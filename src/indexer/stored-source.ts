import { decodeBody, decodeSurface } from "../ir/codec"
import type { Body, Surface } from "../ir/facts"
import { OFFERS, offeredKeys } from "../ir/wiring"
import { hash53 } from "../platform/hash"
import { baseName, extensionOf, folderOf } from "../platform/paths"
import { LookupKey } from "../resolve/lookup-keys"
import type { ProjectSource } from "../resolve/project-view"
import { publishedName } from "../resolve/scopes"
import { packedText } from "../store/chunks"
import type { Connection } from "../store/database"
import { filesWithText, hasProvider, packedBody, packedSurface, providerIds } from "../store/latest"
import { unpackText } from "../store/text"

/** The live files of an index, for the resolver. Full builds and edits both resolve through it. */
export class StoredSource implements ProjectSource {
  private readonly ids = new Map<string, number>()
  private readonly paths = new Map<number, string>()
  private readonly byName = new Map<string, Set<string>>()
  private readonly byFolder = new Map<string, Set<string>>()
  /** Those that have ever had a file. */
  private readonly subfolders = new Map<string, Set<string>>()

  private sortedGroups = new WeakMap<Set<string>, string[]>()

  constructor(private readonly db: Connection) {
    for (const [id, path] of filesWithText(db)) this.add(path, id)
  }

  add(path: string, id: number): void {
    this.sortedGroups = new WeakMap()
    this.ids.set(path, id)
    this.paths.set(id, path)
    this.byName.getOrInsertComputed(baseName(path), () => new Set()).add(path)
    this.byFolder.getOrInsertComputed(folderOf(path), (folder) => this.addFolder(folder)).add(path)
  }

  remove(path: string): void {
    const id = this.ids.get(path)
    if (id !== undefined) this.paths.delete(id)
    this.sortedGroups = new WeakMap()
    this.ids.delete(path)
    this.byName.get(baseName(path))?.delete(path)
    this.byFolder.get(folderOf(path))?.delete(path)
  }

  pathOf(id: number): string {
    const path = this.paths.get(id)
    if (path === undefined) throw new Error(`the index has no live file ${id}`)
    return path
  }

  exists(path: string): boolean {
    return this.ids.has(path)
  }

  surface(path: string): Surface | undefined {
    const id = this.ids.get(path)
    const packed = id && packedSurface(this.db, id)
    return packed ? decodeSurface(Bun.zstdDecompressSync(packed)) : undefined
  }

  body(id: number): Body {
    return decodeBody(Bun.zstdDecompressSync(packedBody(this.db, id)))
  }

  text(path: string): string | undefined {
    const id = this.ids.get(path)
    return id === undefined ? undefined : packedText(this.db, id).map(unpackText).join("")
  }

  named(basename: string): string[] {
    return this.sorted(this.byName.get(basename))
  }

  filesIn(folder: string): string[] {
    return this.sorted(this.byFolder.get(folder))
  }

  hasFilesUnder(folder: string, extension: string): boolean {
    const [files = [], subfolders = []] = [this.byFolder.get(folder), this.subfolders.get(folder)]
    for (const path of files) if (extensionOf(path) === extension) return true
    return [...subfolders].some((inner) => this.hasFilesUnder(inner, extension))
  }

  providers(space: string, name: string): string[] {
    const ids = providerIds(this.db, hash53(LookupKey.spaceName(space, name)))
    return ids.map((id) => this.pathOf(id)).sort()
  }

  hasSpace(space: string, apartFromFile = 0): boolean {
    return hasProvider(this.db, hash53(LookupKey.space(space)), apartFromFile)
  }

  /** Returns the empty set of its files. */
  private addFolder(folder: string): Set<string> {
    for (let inner = folder; inner !== ""; inner = folderOf(inner))
      this.subfolders.getOrInsertComputed(folderOf(inner), () => new Set()).add(inner)
    return new Set()
  }

  private sorted(group: Set<string> | undefined): string[] {
    return group ? this.sortedGroups.getOrInsertComputed(group, () => [...group].sort()) : []
  }
}

export function spacesOf({ decls }: Surface): Set<string> {
  return new Set(decls.flatMap(({ space }) => space ?? []))
}

/** The keys under which `providers` and `hasSpace` find a file. */
export function providerKeys(surface: Surface): number[] {
  const names = surface.decls.flatMap((decl) =>
    decl.space === undefined ? [] : LookupKey.spaceName(decl.space, publishedName(decl)),
  )
  const offers = offeredKeys(surface.wiring).map((key) => LookupKey.spaceName(OFFERS, key))
  return [...names, ...offers, ...[...spacesOf(surface)].map(LookupKey.space)].map(hash53)
}
