import { askToStop, claimHome, isStarting, silentHolder, tokenRejected } from "../daemon/claim"
import type { Chore } from "../daemon/housekeeping"
import { isLocked } from "../platform/flock"
import { type Daemon, readDaemonRecord } from "../platform/handshake"
import { Home } from "../platform/home"
import { findDaemon } from "./find-daemon"
import { Heartbeat } from "./heartbeat"
import { launchDaemon } from "./launch"
import { post } from "./owner-request"

/** Starts a daemon that stays. One that it replaces passes on its port, and whether it stays. */
export async function startDaemon(home: Home, takeOver: "older" | "any"): Promise<void> {
  const before = await findDaemon(home)
  await launchDaemon(before.found === "daemon" ? new Home(before.daemon.home) : home, {
    onDemand: false,
    readOnly: false,
    takeOver,
  })
  const after = await findDaemon(home)
  if (after.found === "daemon" && takeOver === "older") await stay(after.daemon)
}

/** Tells a daemon that a client started that it is wanted, so that it no longer exits when unused. */
export async function stay(daemon: Daemon): Promise<void> {
  if (daemon.onDemand) await post(daemon, "/api/stay")
}

/** Returns when the daemon and its workers are gone; false if none ran. */
export async function stopDaemon(home: Home): Promise<boolean> {
  const probe = await findDaemon(home)
  if (probe.found === "daemon") {
    const { daemon } = probe
    const served = new Home(daemon.home)
    await askToStop(daemon)
    // It stops its workers first, and its lock goes with its process. A client may start another at once.
    const isThere = (): boolean =>
      isLocked(served.dir, served.lock) && (readDaemonRecord(served)?.pid ?? daemon.pid) === daemon.pid
    await new Heartbeat(daemon.port).watch(async (frozen) => {
      for (; isThere(); await Bun.sleep(10)) frozen.throwIfAborted()
    })
    return true
  }
  if (!isLocked(home.dir, home.lock)) return false
  if (!isStarting(home)) throw probe.found === "unproven" ? tokenRejected(home) : silentHolder(home)
  await Bun.sleep(50)
  return stopDaemon(home)
}

/** Has the daemon do a chore, or takes its lock and does it here when none runs. */
export async function runChore<Result>(home: Home, chore: Chore): Promise<Result> {
  const probe = await findDaemon(home)
  const claim =
    probe.found === "daemon" && !probe.daemon.stopping ? { peer: probe.daemon } : await claimHome(home, "none")
  if ("peer" in claim) return post(claim.peer, "/api/chores", chore)
  try {
    return (await (await import("../daemon/housekeeping")).doChore(home, chore)) as Result
  } finally {
    claim.lock.release()
  }
}
