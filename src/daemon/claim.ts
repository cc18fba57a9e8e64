import { mkdirSync, statSync, writeFileSync } from "node:fs"
import { isNewer, VERSION } from "../platform/build-info"
import { CairnError, isDiskFull } from "../platform/errors"
import { readText } from "../platform/files"
import { type Lock, tryLock } from "../platform/flock"
import { type Daemon, fetchDaemon, probeHome } from "../platform/handshake"
import { type Home, requestedPort } from "../platform/home"
import { assertOwnerOnly } from "../platform/token"

/** Which running daemon a new one replaces. */
export type TakeOver = "none" | "older" | "any"

export type Claim = { lock: Lock; predecessor?: Daemon } | { lock?: undefined; peer: Daemon }

/** How long a holder of the lock may be silent before that is reported. */
export const SILENCE_MS = 1500
/** How long one that has said it is starting may take, on a machine that is very busy. */
const STARTING_MS = 30_000
const SHUTDOWN_REPLY_MS = 10_000
const STARTING = "starting\n"

/** Takes a data folder's lock, or finds the healthy daemon that has it. Nothing is ever deleted to get it. */
export async function claimHome(home: Home, takeOver: TakeOver): Promise<Claim> {
  mkdirSync(home.dir, { recursive: true, mode: 0o700 })
  assertOwnerOnly(home)
  let predecessor: Daemon | undefined
  // A successor polls fast, so that it wins the lock before an old client can bring the old build back.
  for (let deadline = Date.now() + SILENCE_MS; Date.now() < deadline; await Bun.sleep(predecessor ? 2 : 20)) {
    const lock = tryLock(home.dir, home.lock)
    if (lock) return { lock, predecessor }
    const starting = isStarting(home)
    const probe = await probeHome(home, Math.max(deadline - Date.now(), 100), requestedPort())
    if (probe.found === "unproven") throw tokenRejected(home)
    if (probe.found === "daemon" && !probe.daemon.stopping && probe.daemon.pid !== predecessor?.pid) {
      const { daemon } = probe
      const isOlder = takeOver === "older" && isNewer(VERSION, daemon.version)
      const replaces = isOlder || (takeOver === "any" && !predecessor)
      if (!replaces) return { peer: daemon }
      predecessor = daemon
      await askToStop(daemon)
    }
    if (probe.found === "daemon" || starting) deadline = Date.now() + SILENCE_MS
  }
  throw silentHolder(home)
}

/** It finishes the work in hand first. */
export async function askToStop(daemon: Daemon): Promise<void> {
  // A failure means that it is already on its way out; callers go on to watch its lock.
  const init = { method: "POST", keepalive: false, signal: AbortSignal.timeout(SHUTDOWN_REPLY_MS) }
  await fetchDaemon(daemon, "/api/shutdown", init).catch(() => undefined)
}

/** Lets those who lose the race tell a slow start from a hung daemon. */
export function markStarting(home: Home, starting: boolean): void {
  try {
    writeFileSync(home.lock, starting ? STARTING : "", { mode: 0o600 })
  } catch (error) {
    if (!isDiskFull(error)) throw error // without the mark they merely wait less
  }
}

/** Meaningful only while the lock is held. */
export function isStarting(home: Home): boolean {
  const markedAt = statSync(home.lock, { throwIfNoEntry: false })?.mtimeMs ?? 0
  return Date.now() - markedAt < STARTING_MS && readText(home.lock) === STARTING
}

export function silentHolder(home: Home): CairnError {
  return new CairnError(
    "busy",
    `another process holds the lock of ${home.dir} but does not answer; run \`cairn doctor\``,
  )
}

export function tokenRejected(home: Home): CairnError {
  return new CairnError(
    "unauthorized",
    `the daemon of ${home.dir} does not hold the token in ${home.token}; run \`cairn doctor\``,
  )
}
