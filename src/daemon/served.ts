import type { Handshake } from "../platform/handshake"
import type { Host } from "../tools/host"
import type { Activity } from "./activity"
import type { Keyring } from "./keyring"
import type { Projects } from "./projects"

/** What the routes and their gates need of a running daemon. */
export interface ServedDaemon {
  readonly host: Host
  /** Absent if the daemon is read-only. */
  readonly projects: Projects | undefined
  readonly keyring: Keyring
  readonly activity: Activity
  readonly port: number
  readonly stopping: boolean
  handshake(nonce: string): Handshake
  /** Makes a daemon that a client started stay when it is unused. */
  stay(): void
  shutdown(): Promise<void>
}
