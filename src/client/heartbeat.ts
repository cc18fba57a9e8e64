// A build may rightly take an hour, so no request to the daemon has a time limit. Instead, while any is in hand, the
// daemon is asked for a handshake now and then. One that gives none, as after SIGSTOP, has its requests abandoned.
import { CairnError } from "../platform/errors"
import { probePort } from "../platform/handshake"

const QUIET_MS = 2000
/** Long enough for a machine that is very busy. */
const PATIENCE_MS = 8000

export class DaemonFrozen extends CairnError {
  constructor() {
    super("unavailable", "the daemon has stopped answering", { fix: "run `cairn doctor`" })
  }
}

/** Watches over the requests to one port. They share its handshakes. */
export class Heartbeat {
  private readonly requests = new Set<AbortController>()
  private timer: Timer | undefined

  constructor(private readonly port: number) {}

  /** The signal that `request` is given aborts with `DaemonFrozen`, which is then thrown. */
  async watch<T>(request: (frozen: AbortSignal) => Promise<T>): Promise<T> {
    const frozen = new AbortController()
    this.requests.add(frozen)
    this.checkSoon()
    try {
      return await request(frozen.signal)
    } catch (error) {
      throw frozen.signal.aborted ? frozen.signal.reason : error
    } finally {
      this.requests.delete(frozen)
    }
  }

  private checkSoon(): void {
    this.timer ??= setTimeout(() => this.check(), QUIET_MS).unref()
  }

  private async check(): Promise<void> {
    const probe = this.requests.size > 0 ? await probePort(this.port, PATIENCE_MS) : undefined
    if (probe?.found === "silence") for (const request of this.requests) request.abort(new DaemonFrozen())
    this.timer = undefined
    if (this.requests.size > 0) this.checkSoon()
  }
}
