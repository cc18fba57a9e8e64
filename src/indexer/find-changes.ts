import type { Connection } from "../store/database"
import type { KnownFile } from "../store/latest"
import { knownFiles } from "../store/latest"
import { type ChunkRecord, type FileRecord, FileState, type StoredFile } from "../store/model"
import type { Entry } from "./discover"
import { readEntries, type Workshop } from "./pipeline"
import { stampOf } from "./read-file"

export interface Change {
  path: string
  before?: KnownFile
  after?: { file: FileRecord; chunks: ChunkRecord[] }
}

/** Compares parts of the tree with the index: by `stat` data first, and by content where that differs. */
export async function findChanges(
  workshop: Workshop,
  db: Connection,
  changedPaths: string[],
  onSuspects: (paths: string[]) => void,
): Promise<{ changes: Change[]; restamped: StoredFile[]; scanMs: number }> {
  const started = performance.now()
  const changes: Change[] = []
  const suspects: (Entry & { before?: KnownFile; knownHash?: number })[] = []
  for (const path of workshop.discovery.affectedBy(changedPaths)) {
    const known = new Map(knownFiles(db, path).map((file) => [file.path, file]))
    for (const entry of workshop.discovery.scan(path)) {
      const before = known.get(entry.path)
      known.delete(entry.path)
      // A file that an event names is read whatever its stamp: a write through mmap can leave that as it was.
      const unchanged =
        before &&
        (entry.skip
          ? isSkippedFor(before, entry.skip)
          : entry.path !== path && before.stamp !== 0 && before.stamp === stampOf(entry.stats!))
      if (!unchanged) suspects.push({ ...entry, before, knownHash: before?.hash })
    }
    for (const before of known.values()) changes.push({ path: before.path, before })
  }
  const scanMs = performance.now() - started
  onSuspects([...changes, ...suspects].map(({ path }) => path))
  const restamped: StoredFile[] = []
  await readEntries(workshop, suspects, ({ path, before }, read) => {
    if (read && !read.chunks) {
      if (read.file.stamp !== before!.stamp) restamped.push({ ...read.file, id: before!.id })
    } else if (read?.file.hash === 0 && before && isSkippedFor(before, read.file.reason!)) return
    else if (read || before) changes.push({ path, before, after: read && { file: read.file, chunks: read.chunks! } })
  })
  return { changes, restamped, scanMs }
}

function isSkippedFor(file: KnownFile, reason: string): boolean {
  return file.state === FileState.skipped && file.reason === reason
}
