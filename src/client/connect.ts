import { isNewer, VERSION } from "../platform/build-info"
import { CairnError, hasCode, isDiskFull, messageOf, systemCode } from "../platform/errors"
import type { Daemon, Probe } from "../platform/handshake"
import { Home } from "../platform/home"
import { readToken } from "../platform/token"
import { findDaemon } from "./find-daemon"

/** Why there is no daemon to be had, where that is no fault of the user's settings. */
export interface NoDaemon {
  daemon?: undefined
  reason: string
  /** One could run, but there is no room to record where it listens. */
  isDiskFull?: boolean
}

/** A daemon that has proved itself, or else the reason why there is none. */
export type Connection = { daemon: Daemon } | NoDaemon

const MAX_STARTS = 3
const DENIALS = ["EPERM", "EACCES", "EROFS"]

/** Finds the daemon. With `mayStart`, it starts one if there is none, and has an older one hand over. */
export async function connect(home: Home, mayStart: boolean): Promise<Connection> {
  let askedToHandOver = false
  let tries = 0
  while (true) {
    const probe = await findDaemon(home)
    if (probe.found === "daemon") {
      const { daemon } = probe
      const served = new Home(daemon.home)
      readToken(served) // refuses one that others can read
      if (daemon.stopping) await Bun.sleep(10)
      else if (!mayStart || askedToHandOver || !isNewer(VERSION, daemon.version)) return { daemon }
      else {
        askedToHandOver = true
        await start(served, "older").catch(() => undefined) // the older daemon serves on
      }
      continue
    }
    if (await isHeldByUnhealthy(home, probe)) {
      const { silentHolder, tokenRejected } = await import("../daemon/claim")
      if (probe.found === "silence") return { reason: silentHolder(home).message }
      if (tries++ > 0) throw tokenRejected(home)
      continue // the token may have been rotated just now
    }
    if (!mayStart) return { reason: "no daemon is running, and --no-start forbids starting one" }
    if (tries++ >= MAX_STARTS) {
      throw new CairnError("unavailable", "the daemon starts but does not answer; run `cairn doctor`")
    }
    const refusal = await start(home, "none")
    if (refusal) return refusal
  }
}

async function isHeldByUnhealthy(home: Home, { found }: Probe): Promise<boolean> {
  if (found !== "unproven" && found !== "silence") return false
  return (await import("../platform/flock")).isLocked(home.dir, home.lock)
}

async function start(home: Home, takeOver: "none" | "older"): Promise<NoDaemon | undefined> {
  const [{ obstacleToStarting }, { launchDaemon }] = await Promise.all([import("./obstacles"), import("./launch")])
  const obstacle = obstacleToStarting(home)
  if (obstacle) return { reason: obstacle }
  try {
    await launchDaemon(home, { onDemand: true, readOnly: false, takeOver })
    return undefined
  } catch (error) {
    if (hasCode(error, "busy")) return { reason: error.message }
    if (isDiskFull(error)) {
      return { reason: `the disk that holds ${home.dir} is full; \`cairn delete\` frees an index`, isDiskFull: true }
    }
    if (DENIALS.includes(systemCode(error))) return { reason: `a daemon may not be started here (${messageOf(error)})` }
    throw error
  }
}
