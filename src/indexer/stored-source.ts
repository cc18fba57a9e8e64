import type { Database } from "bun:sqlite"
import { decodeBody, decodeSurface } from "../languages/codec"
import type { Body, Surface } from "../languages/facts"
import { baseName, folderOf } from "../languages/paths"
import { hash53 } from "../platform/hash"
import { LookupKey } from "../resolve/lookup-keys"
import type { ProjectSource } from "../resolve/project-view"
import { publishedName } from "../resolve/scopes"
import { FileState } from "../store/model"
import { fileText, unpackText } from "../store/text"

/** The live files of an index, for the resolver. Full builds and edits both resolve through it. */
export class StoredSource implements ProjectSource {
  private readonly ids = new Map<string, number>()
  private readonly paths = new Map<number, string>()
  private readonly byName = new Map<string, Set<string>>()
  private readonly byFolder = new Map<string, Set<string>>()

  private sortedGroups = new WeakMap<Set<string>, string[]>()

  constructor(private readonly db: Database) {
    const rows = db.query("SELECT path, id FROM files WHERE died IS NULL AND state != ?").values(FileState.skipped)
    for (const [path, id] of rows) this.add(path as string, id as number)
  }

  add(path: string, id: number): void {
    this.sortedGroups = new WeakMap()
    this.ids.set(path, id)
    this.paths.set(id, path)
    group(this.byName, baseName(path)).add(path)
    group(this.byFolder, folderOf(path)).add(path)
  }

  remove(path: string): void {
    this.paths.delete(this.ids.get(path) ?? 0)
    this.sortedGroups = new WeakMap()
    this.ids.delete(path)
    this.byName.get(baseName(path))?.delete(path)
    this.byFolder.get(folderOf(path))?.delete(path)
  }

  pathOf(id: number): string {
    return this.paths.get(id)!
  }

  exists(path: string): boolean {
    return this.ids.has(path)
  }

  surface(path: string): Surface | undefined {
    const id = this.ids.get(path)
    const packed = id && this.db.query("SELECT surface FROM facts WHERE file_id = ?").values(id)[0]?.[0]
    return packed ? decodeSurface(unpackText(packed as Uint8Array)) : undefined
  }

  body(id: number): Body {
    return decodeBody(
      unpackText(this.db.query("SELECT body FROM facts WHERE file_id = ?").values(id)[0]![0] as Uint8Array),
    )
  }

  text(path: string): string | undefined {
    const id = this.ids.get(path)
    return id === undefined ? undefined : fileText(this.db, id)
  }

  named(basename: string): string[] {
    return this.sorted(this.byName.get(basename))
  }

  filesIn(folder: string): string[] {
    return this.sorted(this.byFolder.get(folder))
  }

  providers(space: string, name: string): string[] {
    const rows = this.db
      .query("SELECT file_id FROM providers WHERE key = ?")
      .values(hash53(LookupKey.spaceName(space, name)))
    return rows.map(([id]) => this.pathOf(id as number)).sort()
  }

  hasSpace(space: string, apartFromFile = 0): boolean {
    const query = this.db.query("SELECT 1 FROM providers WHERE key = ? AND file_id != ? LIMIT 1")
    return query.get(hash53(LookupKey.space(space)), apartFromFile) !== null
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
  return [...names, ...[...spacesOf(surface)].map(LookupKey.space)].map(hash53)
}

function group(groups: Map<string, Set<string>>, key: string): Set<string> {
  const members = groups.get(key) ?? new Set()
  groups.set(key, members)
  return members
}
