// Makes writes to decision records safe to retry. A journal in the data folder records each write before the
// repository is touched, so a `create` that is repeated with its `idempotency_key` gets the first answer, and no
// second record.

import { join } from "node:path"
import { CairnError, messageOf } from "../../platform/errors"
import { readRecord, writeRecord } from "../../platform/files"
import type { Project } from "../../store/registry"
import { findReplay, type Replay, withReplay } from "../../store/replays"
import { readProjectFile, writeProjectFile } from "./folder"

export interface FileWrite {
  file: string
  /** What the file held when the write was planned; absent for a new file. */
  before?: string
  text: string
}

export interface Plan<Result> {
  writes: FileWrite[]
  result: Result
}

interface Journal<Result> {
  version: 1
  replays: Replay<Result>[]
  /** Writes that were recorded here, and may not have reached the repository. */
  pending: FileWrite[]
}

export const journalPath = (project: Project): string => join(project.folder, "adr-keys.json")

/**
 * Carries out a plan once for a key. The key and the plan are recorded together before the repository is touched, so
 * after a kill at any point either nothing has happened, or the next call finishes the same writes.
 */
export function writeOnce<Result extends object>(
  project: Project,
  key: string | undefined,
  request: unknown[],
  plan: () => Plan<Result>,
): Result & { replayed?: boolean } {
  const journal = finishPending<Result>(project)
  const earlier = findReplay(journal.replays, key, request)
  if (earlier) return { ...earlier, replayed: true }
  const { writes, result } = plan()
  for (const write of writes) assertLosesNothing(project, write)
  const replays = withReplay(journal.replays, key, request, result)
  writeRecord(journalPath(project), { ...journal, replays, pending: writes })
  let started = false
  try {
    for (const { file, text } of writes) {
      writeProjectFile(project.root, file, text)
      started = true
    }
  } catch (error) {
    // A write that failed outright is withdrawn, or it would block every later one.
    if (!started) writeRecord(journalPath(project), journal)
    if (error instanceof CairnError) throw error
    throw new CairnError("forbidden", `the record cannot be written (${messageOf(error)}); check the folder`)
  }
  writeRecord(journalPath(project), { ...journal, replays })
  return result
}

export function finishPending<Result>(project: Project): Journal<Result> {
  const journal = readRecord<Journal<Result>>(journalPath(project), 1) ?? { version: 1, replays: [], pending: [] }
  if (journal.pending.length === 0) return journal
  for (const { file, before, text } of journal.pending) {
    // A file with other content already has this write, or someone's later edit.
    if (readProjectFile(project.root, file) === before) writeProjectFile(project.root, file, text)
  }
  const finished = { ...journal, pending: [] }
  writeRecord(journalPath(project), finished)
  return finished
}

function assertLosesNothing(project: Project, { file, before }: FileWrite): void {
  if (before === undefined) return
  const isWhole = readProjectFile(project.root, file) !== undefined && !before.includes("\uFFFD")
  if (isWhole) return
  const problem = `${file} is too large or not UTF-8, so a rewrite would lose some of it`
  throw new CairnError("invalid_argument", problem, { fix: "edit it by hand, or save it as UTF-8" })
}
