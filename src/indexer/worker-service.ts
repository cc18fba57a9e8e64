import { CairnError, isDiskFull, messageOf } from "../platform/errors"
import { checkpoint, isCorruption, openForWriting, readMeta } from "../store/database"
import { corruptIndex, indexPath, type Project, readPointer } from "../store/registry"
import { retireGenerations } from "../store/retire"
import { type BuildCost, buildIndex } from "./full-build"
import type { IndexContext, Progress } from "./pipeline"
import { newBuildId, recipeOf, retireBuilds } from "./publish"
import { seedFrom } from "./seed"
import type { StoreAddress } from "./share/address"
import type { Pulled } from "./share/pull"
import { type UpdateCounts, Updater } from "./update"

/** What a scan depends on, for the daemon to follow. */
export interface Watches {
  folders: [watch: number, path: string][]
  /** Files of rules that may lie outside the project, each with its stamp from before it was read. */
  ruleFiles: [path: string, stamp: string][]
  /** The user has no inotify watches left. */
  exhausted: boolean
}

/** What a worker tells its daemon while it works. */
export type WorkerEvent =
  | { event: "progress"; progress: Progress }
  | ({ event: "watching" } & Watches)
  | { event: "suspects"; paths: string[] }
  | { event: "writing"; build: string }
  | { event: "text-published" }
  | { event: "not-pulled"; reason: string }

/** What a build may start from, in this order. With `mustPull`, it fails rather than do without the store. */
export interface Sources {
  siblings: Project[]
  store?: StoreAddress
  mustPull?: boolean
}

export interface Built {
  /** Only of a build from scratch. */
  cost?: BuildCost
  pulled?: Pulled
}

export type WorkerService = {
  build(sources: Sources): Promise<Built>
  /** `outdated` says that another build of cairn, or other settings, made this index. */
  update(request: { paths: string[] }): Promise<UpdateCounts & { outdated: boolean }>
  /** Drops what can no longer be pinned, and returns when there will be more to drop. */
  retire(request: null): Promise<number | undefined>
}

const CHECKPOINT_AFTER_MS = 200
const CHECKPOINT_AFTER_EDITS = 32
const MAX_SUSPECTS = 1000

export function workerService(context: IndexContext, emit: (event: WorkerEvent) => void): WorkerService {
  const { project, settings } = context
  let updater: Updater | undefined
  let checkpointTimer: Timer | undefined
  let unsettledEdits = 0

  const close = (): void => {
    clearTimeout(checkpointTimer)
    updater?.db.close()
    updater = undefined
  }
  const open = (): Updater => {
    if (!updater) {
      const pointer = readPointer(project)
      if (!pointer) throw new CairnError("not_found", `the index of ${project.name} was removed; ask again`)
      updater = new Updater(context, openForWriting(indexPath(project, pointer.build)))
      checkpoint(updater.db)
    }
    return updater
  }
  /** After the reply has gone, so that no answer waits for it. */
  const checkpointSoon = (): void => {
    clearTimeout(checkpointTimer)
    const settle = (): void => {
      unsettledEdits = 0
      if (updater) checkpoint(updater.db)
    }
    checkpointTimer = setTimeout(settle, ++unsettledEdits >= CHECKPOINT_AFTER_EDITS ? 0 : CHECKPOINT_AFTER_MS)
  }
  const explained = async <T>(work: () => Promise<T> | T): Promise<T> => {
    try {
      return await work()
    } catch (error) {
      close()
      throw explain(project, error)
    }
  }

  return {
    build: ({ siblings, store, mustPull }) =>
      explained(async () => {
        close()
        const build = newBuildId()
        emit({ event: "writing", build })
        for (const sibling of siblings) if (await seedFrom(context, build, sibling)) return {}
        try {
          if (store) return { pulled: await (await import("./share/pull")).pull(context, build, store) }
        } catch (error) {
          if (mustPull) throw error
          emit({ event: "not-pulled", reason: messageOf(error) })
        }
        return { cost: await buildIndex(context, build, () => emit({ event: "text-published" })) }
      }),
    update: ({ paths }) =>
      explained(async () => {
        const counts = await open().update(paths, (suspects) =>
          emit({ event: "suspects", paths: suspects.slice(0, MAX_SUSPECTS) }),
        )
        if (counts.changed > 0) checkpointSoon()
        return { ...counts, outdated: readMeta(open().db, "recipe") !== recipeOf(settings) }
      }),
    retire: () =>
      explained(() => {
        const cutoff = Date.now() - settings.snapshotTtlMs
        const oldest = [retireGenerations(open().db, cutoff), retireBuilds(project, cutoff)].filter(
          (at) => at !== undefined,
        )
        checkpoint(open().db)
        return oldest.length > 0 ? Math.min(...oldest) + settings.snapshotTtlMs : undefined
      }),
  }
}

function explain(project: Project, error: unknown): CairnError {
  if (error instanceof CairnError) return error
  if (isDiskFull(error)) {
    return new CairnError(
      "build_failed",
      `the disk that holds ${project.folder} is full; free some space and index again`,
    )
  }
  if (isCorruption(error)) return corruptIndex(project, error)
  return new CairnError("build_failed", `indexing ${project.name} failed: ${messageOf(error)}`)
}
