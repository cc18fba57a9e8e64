import type { Subprocess } from "bun"
import type { WorkerOptions } from "../indexer/worker"
import type { WorkerEvent, WorkerService } from "../indexer/worker-service"
import { FINGERPRINT } from "../platform/build-info"
import { CairnError } from "../platform/errors"
import { childEnvironment, commandLine } from "../platform/image"
import type { Inotify } from "../platform/inotify"
import { type Reply, RpcClient } from "../platform/rpc"
import { settlesWithin } from "../platform/wait"

/**
 * Each of a worker's threads compiles the same code anew, and on a mid-sized project that cost more than running it.
 * So each JavaScript tier waits longer, and only a large project reaches the top one. The heap grows as it would on a
 * small machine, but is first collected only once it holds many syntax trees, which by then are dead. Freed pages are
 * kept for a moment, since the next files need as many.
 */
const ENGINE_OPTIONS = {
  BUN_JSC_maximumInliningDepth: "2",
  BUN_JSC_thresholdForOptimizeAfterWarmUp: "5000",
  BUN_JSC_thresholdForFTLOptimizeAfterWarmUp: "1000000",
  BUN_JSC_largeHeapSize: String(48 * 2 ** 20),
  BUN_JSC_forceRAMSize: String(Math.min(2 ** 30, process.constrainedMemory() || 2 ** 30)),
  MIMALLOC_PURGE_DELAY: "3000",
}

/** A process that waits for a dead network drive outlives even SIGKILL. It runs no more of our code, though. */
const DYING_MS = 3000

/** The daemon's end of an index worker. */
export class WorkerProcess {
  readonly rpc = new RpcClient<WorkerService>((call) => {
    this.lastHeardAt = performance.now()
    this.child.send(call)
  })
  private readonly child: Subprocess<number | "ignore", "ignore", "pipe">
  private readonly gone: Promise<void>
  private lastHeardAt = 0
  /** Set once we have ended it. */
  private stopped: { reason?: CairnError } | undefined

  constructor(
    image: string,
    options: Omit<WorkerOptions, "watching">,
    inotify: Inotify | undefined,
    onEvent: (event: WorkerEvent) => void,
  ) {
    const json = JSON.stringify({ ...options, watching: inotify !== undefined } satisfies WorkerOptions)
    this.child = Bun.spawn(commandLine(image, ["index-worker", FINGERPRINT, json]), {
      argv0: "cairn",
      cwd: "/",
      env: childEnvironment(ENGINE_OPTIONS),
      stdio: [inotify?.descriptor ?? "ignore", "ignore", "pipe"],
      ipc: (message: Reply | WorkerEvent) => {
        this.lastHeardAt = performance.now()
        if ("event" in message) onEvent(message)
        else this.rpc.receive(message)
      },
    })
    this.gone = Promise.all([new Response(this.child.stderr).text(), this.child.exited]).then(([stderr]) => {
      const cause = this.child.signalCode ?? (stderr.trim().split("\n").at(-1) || `status ${this.child.exitCode}`)
      this.rpc.failAll(this.stopped?.reason ?? ended(String(cause)))
    })
  }

  get isAlive(): boolean {
    return !this.stopped && this.child.exitCode === null && this.child.signalCode === null
  }

  /** How long it has had a call in hand without sending anything. */
  get silentMs(): number {
    return this.rpc.pending > 0 ? performance.now() - this.lastHeardAt : 0
  }

  /** Safe at any moment: an edit is one transaction, and a build counts only once it is published. */
  async stop(reason?: CairnError): Promise<void> {
    this.stopped ??= { reason }
    this.child.kill("SIGKILL")
    if (!(await settlesWithin(this.gone, DYING_MS))) this.rpc.failAll(this.stopped.reason ?? ended("SIGKILL"))
  }
}

function ended(cause: string): CairnError {
  return new CairnError("unavailable", `the index worker ended (${cause}); ask again`)
}
