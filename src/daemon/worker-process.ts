import type { Subprocess } from "bun"
import type { WorkerOptions } from "../indexer/worker"
import type { WorkerEvent, WorkerService } from "../indexer/worker-service"
import { FINGERPRINT } from "../platform/build-info"
import { CairnError } from "../platform/errors"
import { childEnvironment, commandLine } from "../platform/image"
import type { Inotify } from "../platform/inotify"
import { type Reply, RpcClient } from "../platform/rpc"

/**
 * Each of a worker's threads compiles the same code anew, and on a mid-sized project that cost more than running it.
 * So the top JavaScript tier is off and the next one waits longer. The heap grows as it would on a small machine.
 */
const ENGINE_OPTIONS = {
  BUN_JSC_useFTLJIT: "0",
  BUN_JSC_maximumInliningDepth: "2",
  BUN_JSC_thresholdForOptimizeAfterWarmUp: "5000",
  BUN_JSC_forceRAMSize: String(Math.min(2 ** 30, process.constrainedMemory() || 2 ** 30)),
}

/** The daemon's end of an index worker. */
export class WorkerProcess {
  readonly rpc = new RpcClient<WorkerService>((call) => this.child.send(call))
  private readonly child: Subprocess<number | "ignore", "ignore", "pipe">
  private readonly gone: Promise<void>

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
      ipc: (message: Reply | WorkerEvent) => ("event" in message ? onEvent(message) : this.rpc.receive(message)),
    })
    this.gone = Promise.all([new Response(this.child.stderr).text(), this.child.exited]).then(([stderr]) => {
      const cause = this.child.signalCode ?? (stderr.trim().split("\n").at(-1) || `status ${this.child.exitCode}`)
      this.rpc.failAll(new CairnError("unavailable", `the index worker ended (${cause}); ask again`))
    })
  }

  get isAlive(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null
  }

  /** Safe at any moment: an edit is one transaction, and a build counts only once it is published. */
  stop(): Promise<void> {
    this.child.kill("SIGKILL")
    return this.gone
  }
}
