import { constants, getPriority, setPriority } from "node:os"
import { FINGERPRINT } from "../platform/build-info"
import { CairnError } from "../platform/errors"
import { tryLock } from "../platform/flock"
import { Home } from "../platform/home"
import { Inotify } from "../platform/inotify"
import { dieWithParent } from "../platform/libc"
import { openLog } from "../platform/log"
import { rpcHandler } from "../platform/rpc"
import type { Settings } from "../platform/settings"
import { type Project, workerLockPath } from "../store/registry"
import { Discovery, type Watcher } from "./discover"
import type { Progress } from "./pipeline"
import { Sweeper } from "./sweeper"
import { ThreadPool } from "./thread-pool"
import { type Watches, type WorkerEvent, workerService } from "./worker-service"

export interface WorkerOptions {
  project: Project
  settings: Settings
  dataFolder: string
  /** Its standard input is the daemon's inotify instance, to which it adds each folder before reading it. */
  watching: boolean
}

const LOCK_WAIT_MS = 10_000
const PROGRESS_EVERY_MS = 100

/** `cairn index-worker FINGERPRINT OPTIONS`: does all the writing to one project's index, for the daemon that started it. */
export async function runIndexWorker([fingerprint, json]: string[]): Promise<void> {
  if (fingerprint !== FINGERPRINT) {
    throw new CairnError(
      "conflict",
      `this worker is build ${FINGERPRINT}, not its daemon's ${fingerprint}; run \`cairn daemon restart\``,
    )
  }
  if (!process.send || !json)
    throw new CairnError("invalid_argument", "only the daemon starts index workers; use `cairn index`")
  const { project, settings, dataFolder, watching } = JSON.parse(json) as WorkerOptions
  dieWithParent()
  process.on("disconnect", () => process.exit())
  if (getPriority() < constants.priority.PRIORITY_BELOW_NORMAL) setPriority(constants.priority.PRIORITY_BELOW_NORMAL)
  lockProject(project)

  const send = (message: unknown): void => void process.send?.(message)
  const watches = watching ? watchRecorder(new Inotify(0), send) : undefined
  const emit = (message: unknown): void => {
    watches?.flush()
    send(message)
  }
  const pool = new ThreadPool()
  const sweeper = watching ? undefined : new Sweeper(project.root, pool)
  const discovery = new Discovery(project.root, settings, dataFolder, watches ?? sweeper)
  const log = openLog(new Home(dataFolder).log, settings.maxLogBytes)
  const report = throttled((progress) => emit({ event: "progress", progress }))
  process.on(
    "message",
    rpcHandler(workerService({ project, settings, discovery, sweeper, pool, report, log }, emit), emit),
  )
}

/** A killed daemon's own lock is free a moment before its worker is gone. */
function lockProject(project: Project): void {
  const deadline = Date.now() + LOCK_WAIT_MS
  while (!tryLock(project.folder, workerLockPath(project))) {
    if (Date.now() > deadline) {
      throw new CairnError("busy", `another worker holds ${project.folder}`, { fix: "run `cairn doctor`" })
    }
    Bun.sleepSync(20)
  }
}

function watchRecorder(inotify: Inotify, send: (event: WorkerEvent) => void): Watcher & { flush(): void } {
  const unsent: Watches = { folders: [], ruleFiles: [], exhausted: false }
  return {
    folder(absolute, as) {
      const watch = inotify.watch(absolute)
      if (watch === "exhausted") unsent.exhausted = true
      else if (watch !== undefined) unsent.folders.push([watch, as])
    },
    ruleFile(absolute, stamp) {
      unsent.ruleFiles.push([absolute, stamp])
    },
    flush() {
      if (unsent.folders.length + unsent.ruleFiles.length === 0 && !unsent.exhausted) return
      send({ ...unsent, event: "watching", folders: unsent.folders.splice(0), ruleFiles: unsent.ruleFiles.splice(0) })
    },
  }
}

function throttled(report: (progress: Progress) => void): (progress: Progress) => void {
  let last = 0
  return (progress) => {
    if (progress.total > 0 && performance.now() - last < PROGRESS_EVERY_MS) return
    last = performance.now()
    report(progress)
  }
}
