import { rmSync } from "node:fs"
import { portable } from "../platform/added-languages"
import { FINGERPRINT } from "../platform/build-info"
import { CairnError } from "../platform/errors"
import { syncPath } from "../platform/files"
import type { Settings } from "../platform/settings"
import type { Connection } from "../store/database"
import { checkpoint, enableWal, removeDatabase } from "../store/database"
import { indexPath, olderIndexFiles, type Pointer, type Project, readPointer, writePointer } from "../store/registry"

export function newBuildId(): string {
  return (Date.now() * 36 + Math.floor(Math.random() * 36)).toString(36)
}

/** All that decides an index's content, apart from the files. An index made otherwise is rebuilt. */
export function recipeOf({ extensions, maxParseBytes, encoding, languages = [] }: Settings): string {
  return JSON.stringify([FINGERPRINT, extensions, maxParseBytes, encoding, ...portable(languages)])
}

/** Closes a finished build, makes it durable, and points the project at it. */
export function publish(project: Project, db: Connection, build: string, graph: boolean): void {
  enableWal(db)
  checkpoint(db)
  db.close()
  for (const suffix of ["", "-wal"]) syncPath(indexPath(project, build) + suffix)
  const previous = soundPointer(project)
  const replaced = previous ? [...previous.replaced, { build: previous.build, at: Date.now() }] : []
  writePointer(project, { version: 1, build, graph, replaced })
  if (graph) for (const path of olderIndexFiles(project)) rmSync(path, { force: true })
}

/** Removes the builds that were replaced before `cutoff`. Returns when the oldest remaining one was. */
export function retireBuilds(project: Project, cutoff: number): number | undefined {
  const pointer = readPointer(project)
  if (!pointer) return undefined
  const kept = pointer.replaced.filter(({ at }) => at > cutoff)
  if (kept.length < pointer.replaced.length) {
    writePointer(project, { ...pointer, replaced: kept })
    for (const { build, at } of pointer.replaced) if (at <= cutoff) removeDatabase(indexPath(project, build))
  }
  return kept[0]?.at
}

/** The pointer, unless it is damaged: a rebuild is what mends that. */
export function soundPointer(project: Project): Pointer | undefined {
  try {
    return readPointer(project)
  } catch (error) {
    if (error instanceof CairnError) return undefined
    throw error
  }
}
