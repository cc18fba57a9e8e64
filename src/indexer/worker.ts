import { constants, getPriority, setPriority } from "node:os"
import { FINGERPRINT } from "../platform/build-info"
import { CairnError } from "../platform/errors"
import { tryLock } from "../platform/flock"
import { Inotify } from "../platform/inotify"
import { dieWithParent } from "../platform/libc"
import { rpcHandler } from "../platform/rpc"
import type { Settings } from "../platform/settings"
import { type Project, workerLockPath } from "../store/registry"
import { Discovery, type WatchFolder } from "./discover"
import type { Progress } from "./pipeline"
import { ThreadPool } from "./thread-pool"
import { type WorkerEvent, workerService } from "./worker-service"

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

  const send = (message: unknown): void => void process.send!(message)
  const watches = watching ? watchRecorder(new Inotify(0), send) : undefined
  const emit = (message: unknown): void => {
    watches?.flush()
    send(message)
  }
  const discovery = new Discovery(project.root, settings, dataFolder, watches?.watch)
  const report = throttled((progress) => emit({ event: "progress", progress }))
  process.on(
    "message",
    rpcHandler(workerService({ project, settings, discovery, pool: new ThreadPool(), report }, emit), emit),
  )
}

/** A killed daemon's own lock is free a moment before its worker is gone. */
function lockProject(project: Project): void {
  for (
    const deadline = Date.now() + LOCK_WAIT_MS;
    !tryLock(project.folder, workerLockPath(project));
    Bun.sleepSync(20)
  ) {
    if (Date.now() > deadline)
      throw new CairnError("busy", `another worker holds ${project.folder}; run \`cairn doctor\``)
  }
}

function watchRecorder(inotify: Inotify, send: (event: WorkerEvent) => void): { watch: WatchFolder; flush(): void } {
  let folders: [number, string][] = []
  let exhausted = false
  return {
    watch(absolute, as) {
      const watch = inotify.watch(absolute)
      if (watch === "exhausted") exhausted = true
      else if (watch !== undefined) folders.push([watch, as])
    },
    flush() {
      if (folders.length > 0 || exhausted) send({ event: "watching", folders, ruleFiles: [], exhausted })
      folders = []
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
