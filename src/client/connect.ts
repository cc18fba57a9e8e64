import { isNewer, VERSION } from "../platform/build-info"
import { CairnError, systemCode } from "../platform/errors"
import type { Daemon } from "../platform/handshake"
import { Home } from "../platform/home"
import { readToken } from "../platform/token"
import { findDaemon } from "./find-daemon"

/** A daemon that has proved itself, or else the reason why there is none to be had. */
export type Connection = { daemon: Daemon } | { daemon?: undefined; reason: string }

const MAX_STARTS = 3

/** Finds the daemon. With `mayStart`, it starts one if there is none, and has an older one hand over. */
export async function connect(home: Home, mayStart: boolean): Promise<Connection> {
  let askedToHandOver = false
  for (let starts = 0; ; ) {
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
    if (probe.found === "unproven" || probe.found === "silence") {
      const [{ silentHolder, tokenRejected }, { isLocked }] = await Promise.all([
        import("../daemon/claim"),
        import("../platform/flock"),
      ])
      const held = isLocked(home.dir, home.lock)
      if (held && probe.found === "silence") return { reason: silentHolder(home).message }
      if (held && starts++ > 0) throw tokenRejected(home)
      if (held) continue // the token may have been rotated just now
    }
    if (!mayStart) return { reason: "no daemon is running, and --no-start forbids starting one" }
    if (starts++ >= MAX_STARTS)
      throw new CairnError("unavailable", "the daemon starts but does not answer; run `cairn doctor`")
    const reason = await start(home, "none")
    if (reason) return { reason }
  }
}

/** Returns why no daemon can be started from here, where that is no fault of the user's settings. */
async function start(home: Home, takeOver: "none" | "older"): Promise<string | undefined> {
  const [{ obstacleToStarting }, { launchDaemon }] = await Promise.all([import("./obstacles"), import("./launch")])
  const obstacle = obstacleToStarting(home)
  if (obstacle) return obstacle
  try {
    await launchDaemon(home, { onDemand: true, readOnly: false, takeOver })
    return undefined
  } catch (error) {
    const { message } = error as Error
    if (systemCode(error) === "busy") return message
    if (/\b(EPERM|EACCES|EROFS)\b/.test(`${systemCode(error)} ${message}`))
      return `a daemon may not be started here (${message})`
    throw error
  }
}
