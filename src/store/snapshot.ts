// A snapshot is one generation of one build, and its id names both: `my5h07fa5.2`. An edit adds a generation and
// leaves the rows of the earlier one for a while, so a client that passes an id back sees the same index again.

import type { Database } from "bun:sqlite"
import type { Encodings } from "../platform/decode"
import { CairnError } from "../platform/errors"
import { isCorruption, openForReading, pastRecovery, type ReadConnection, readMeta } from "./database"
import { corruptIndex, indexPath, type Project, readPointer, wasIndexed } from "./registry"
import { CONNECTION, required, selectOne, selectValue } from "./select"
import { RowCache, UnpackedRows } from "./unpacked"

/** One generation of one build. Every query on it runs in the same read transaction. */
export class Snapshot {
  readonly [CONNECTION]: Database

  constructor(
    readonly project: Project,
    db: Database,
    readonly build: string,
    readonly generation: number,
    /** False for the text-only snapshot of a first build. */
    readonly hasGraph: boolean,
    readonly unpacked = new UnpackedRows(),
  ) {
    this[CONNECTION] = db
  }

  get id(): string {
    return `${this.build}.${this.generation.toString(36)}`
  }

  /** The `encoding` setting that its files were read with. */
  get encodings(): Encodings {
    return JSON.parse(readMeta<string>(this[CONNECTION], "encodings") ?? "{}")
  }

  get details(): { createdAt: number; commit: string | null } {
    return selectOne(
      this,
      "SELECT created_at AS createdAt, git_commit AS 'commit' FROM generations WHERE id = $generation",
    )
  }
}

interface OpenIndex extends ReadConnection {
  unpacked: UnpackedRows
}

/** Enough for the members of most groups, which are read in turn. */
const MAX_CONNECTIONS = 32

/** Opens snapshots, and keeps the connections to the indexes used last. */
export class SnapshotReader {
  private readonly connections = new Map<string, OpenIndex>()
  private readonly cache: RowCache

  constructor(
    private readonly ttlMs: number,
    cacheBytes?: number,
  ) {
    this.cache = new RowCache(cacheBytes)
  }

  /** Runs `read` on the pinned snapshot, or on the latest. */
  read<T>(project: Project, pinned: string | undefined, read: (snapshot: Snapshot) => T): T {
    return pastRecovery(() => this.attempt(project, pinned, read))
  }

  close(): void {
    for (const path of this.connections.keys()) this.disconnect(path)
  }

  private attempt<T>(project: Project, pinned: string | undefined, read: (snapshot: Snapshot) => T): T {
    const { build, generation } = this.locate(project, pinned)
    const path = indexPath(project, build)
    try {
      const { db, unchanged, unpacked } = this.connect(path)
      const result = db.transaction(() => {
        const latest = required(readMeta<number>(db, "generation"), "its generation")
        const isPast = generation !== undefined && generation !== latest
        if (isPast && !this.isRetained(db, generation)) throw expired(`${build}.${generation.toString(36)}`)
        return read(new Snapshot(project, db, build, generation ?? latest, readMeta(db, "graph") === 1, unpacked))
      })()
      if (unchanged) this.disconnect(path)
      if (unchanged?.() === false) throw new CairnError("busy", "the index changed while it was read; ask again")
      return result
    } catch (error) {
      if (error instanceof CairnError) throw error
      this.disconnect(path)
      throw isCorruption(error) ? corruptIndex(project, error) : error
    }
  }

  private locate(project: Project, pinned: string | undefined): { build: string; generation?: number } {
    const pointer = readPointer(project)
    if (!pointer) {
      const state = wasIndexed(project) ? "was indexed by an earlier release" : "is not indexed"
      throw new CairnError("not_found", `${project.root} ${state}; run \`cairn index\` there`)
    }
    if (pinned === undefined) return { build: pointer.build }
    const [, build, generation] = pinned.match(/^([0-9a-z]+)\.([0-9a-z]+)$/) ?? []
    if (!build || !generation) {
      throw new CairnError("invalid_argument", `"${pinned}" is not a snapshot id; pass one from an answer, or none`)
    }
    const replaced = pointer.replaced.find((old) => old.build === build)
    if (build !== pointer.build && !(replaced && replaced.at + this.ttlMs > Date.now())) throw expired(pinned)
    return { build, generation: Number.parseInt(generation, 36) }
  }

  /** A generation can be pinned for a while after the next one has replaced it. */
  private isRetained(db: Database, generation: number): boolean {
    const createdAt = (id: number) => selectValue(db, "SELECT created_at FROM generations WHERE id = ?", id)
    const replacedAt = createdAt(generation + 1)
    return createdAt(generation) !== undefined && replacedAt !== undefined && replacedAt + this.ttlMs > Date.now()
  }

  private connect(path: string): OpenIndex {
    const connection = this.connections.get(path) ?? { ...openForReading(path), unpacked: new UnpackedRows(this.cache) }
    this.connections.delete(path)
    this.connections.set(path, connection)
    const unused = [...this.connections.keys()].slice(0, -MAX_CONNECTIONS)
    for (const oldest of unused) this.disconnect(oldest)
    return connection
  }

  private disconnect(path: string): void {
    this.connections.get(path)?.db.close()
    this.connections.delete(path)
  }
}

function expired(pinned: string): CairnError {
  return new CairnError("snapshot_expired", `snapshot ${pinned} has expired; ask again without \`snapshot\``)
}
