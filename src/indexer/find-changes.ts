import type { Connection } from "../store/database"
import type { KnownFile } from "../store/latest"
import { knownFiles } from "../store/latest"
import { type ChunkRecord, type FileRecord, FileState, type StoredFile } from "../store/model"
import type { Entry } from "./discover"
import { type IndexContext, readEntries } from "./pipeline"
import { stampOf, UNKNOWN_STAMP } from "./read-file"

export interface Change {
  path: string
  before?: KnownFile
  after?: { file: FileRecord; chunks: ChunkRecord[] }
}

/** Compares parts of the tree with the index: by `stat` data first, and by content where that differs. */
export async function findChanges(
  context: IndexContext,
  db: Connection,
  changedPaths: string[],
  onSuspects: (paths: string[]) => void,
): Promise<{ changes: Change[]; restamped: StoredFile[]; scanMs: number }> {
  const started = performance.now()
  const changes: Change[] = []
  const suspects: (Entry & { before?: KnownFile; knownHash?: number })[] = []
  const { discovery, sweeper } = context
  const paths = (await sweeper?.narrow(changedPaths, db)) ?? changedPaths
  for (const path of discovery.affectedBy(paths)) {
    const known = new Map(knownFiles(db, path).map((file) => [file.path, file]))
    for (const entry of discovery.scan(path)) {
      const before = known.get(entry.path)
      known.delete(entry.path)
      sweeper?.saw(entry.path, entry.stats ? stampOf(entry.stats) : UNKNOWN_STAMP)
      // A file that an event names is read whatever its stamp: a write through mmap can leave that as it was.
      const trustsStamp = entry.path !== path
      if (before && looksUnchanged(before, entry, trustsStamp)) continue
      suspects.push({ ...entry, before, knownHash: before?.hash })
    }
    for (const before of known.values()) changes.push({ path: before.path, before })
  }
  const scanMs = performance.now() - started
  onSuspects([...changes, ...suspects].map(({ path }) => path))
  const restamped: StoredFile[] = []
  await readEntries(context, suspects, ({ path, before }, read) => {
    sweeper?.saw(path, read?.file.stamp ?? UNKNOWN_STAMP)
    if (!read) {
      if (before) changes.push({ path, before })
      return
    }
    const { file, chunks } = read
    const isStillUnread = before && file.hash === 0 && isSkippedFor(before, file.reason)
    if (chunks && !isStillUnread) changes.push({ path, before, after: { file, chunks } })
    // Two recent writes both have the stamp 0, so the time is compared as well.
    const isTouched = before && (file.stamp !== before.stamp || file.mtime !== before.mtime)
    if (!chunks && isTouched) restamped.push({ ...file, id: before.id })
  })
  return { changes, restamped, scanMs }
}

function looksUnchanged(before: KnownFile, { skip, stats }: Entry, trustsStamp: boolean): boolean {
  if (skip) return isSkippedFor(before, skip)
  return trustsStamp && before.stamp !== UNKNOWN_STAMP && stats !== undefined && before.stamp === stampOf(stats)
}

function isSkippedFor(file: KnownFile, reason: string | null): boolean {
  return file.state === FileState.skipped && file.reason === reason
}
