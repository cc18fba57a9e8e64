import { existsSync, statSync } from "node:fs"
import { messageOf } from "../platform/errors"
import type { Handshake } from "../platform/handshake"
import type { Home } from "../platform/home"
import type { Log } from "../platform/log"
import { pinOwnImage } from "../platform/own-image"
import type { Settings } from "../platform/settings"
import { handshakeProof } from "../platform/token"
import { settlesWithin } from "../platform/wait"
import type { Host } from "../tools/host"
import { Activity } from "./activity"
import { createApp } from "./app"
import { owningHost, readOnlyHost } from "./hosts"
import { Keyring } from "./keyring"
import type { Listener } from "./listen"
import type { Projects } from "./projects"
import type { ServedDaemon } from "./served"

/** How a daemon makes itself known in its data folder. */
interface Presence {
  record(): void
  erase(): void
}

const UPKEEP_MS = 5000
/** Requests that are already on their way get a clear refusal, which their clients can safely repeat. */
const LAST_CALLS_MS = 25
/** A client that freezes halfway through its request must not keep the daemon from stopping. */
const DRAIN_MS = 60_000

/** A daemon from the moment it listens until it exits. */
export class Running implements ServedDaemon {
  readonly host: Host
  readonly projects: Projects | undefined
  readonly keyring: Keyring
  readonly activity = new Activity()
  readonly fetch = createApp(this).fetch
  port = 0
  stopping = false
  private server: Bun.Server<undefined> | undefined
  private presence: Presence | undefined

  constructor(
    private readonly home: Home,
    settings: Settings,
    private readonly log: Log,
    private readonly identity: Omit<Handshake, "proof" | "stopping">,
  ) {
    this.keyring = new Keyring(home)
    const image = identity.readOnly ? undefined : pinOwnImage(home, settings.privateImage)
    const owning = image === undefined ? undefined : owningHost({ home, settings, image, log })
    this.projects = owning?.owner
    const host = owning ?? readOnlyHost(home, settings, "the daemon was started with --read-only")
    this.host = { ...host, record: (call) => this.activity.record(call) }
  }

  start({ server, port }: Listener, presence: Presence | undefined): void {
    this.server = server
    this.port = port
    this.presence = presence
    presence?.record()
    const folder = statSync(this.home.dir).ino
    setInterval(() => this.upkeep(folder), Math.min(UPKEEP_MS, this.host.settings.daemonIdleMs / 4))
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => this.stop(signal))
    process.on("unhandledRejection", (error) => this.log(`unexpected failure: ${messageOf(error)}`))
  }

  handshake(nonce: string): Handshake {
    return {
      ...this.identity,
      stopping: this.stopping,
      proof: handshakeProof(this.keyring.ownerToken, nonce, this.port),
    }
  }

  stay(): void {
    this.identity.onDemand = false
  }

  /** Goes on answering until the builds in hand are published, then answers the calls in hand and exits. */
  async shutdown(): Promise<void> {
    await this.projects?.settle()
    this.stopping = true
    const drained = settlesWithin(this.activity.drained(), DRAIN_MS)
    await (this.projects?.endStuckWorkersUntil(drained) ?? drained)
    await this.stop("asked to stop")
  }

  private async stop(reason: string): Promise<void> {
    this.stopping = true
    await this.projects?.closeAll()
    await Bun.sleep(LAST_CALLS_MS)
    await Promise.race([this.server?.stop(), Bun.sleep(1000)])
    if (this.presence) this.log(`stopped: ${reason}`)
    try {
      this.presence?.erase()
    } finally {
      process.exit(0)
    }
  }

  private upkeep(folder: number): void {
    if (this.stopping) return
    if (statSync(this.home.dir, { throwIfNoEntry: false })?.ino !== folder) {
      this.presence = undefined // whatever is there now belongs to another daemon
      void this.stop("its data folder is gone")
    } else if (this.identity.onDemand && this.isUnused) void this.stop("unused")
    else if (!existsSync(this.home.daemonRecord)) this.recordAgain()
  }

  private get isUnused(): boolean {
    return !this.projects?.building.length && this.activity.idleMs > this.host.settings.daemonIdleMs
  }

  private recordAgain(): void {
    try {
      this.presence?.record()
    } catch (error) {
      this.log(`cannot write ${this.home.daemonRecord}: ${messageOf(error)}`) // connected clients are still served
    }
  }
}
