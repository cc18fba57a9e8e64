import { isStarting } from "../daemon/claim"
import { messageOf } from "../platform/errors"
import { isLocked } from "../platform/flock"
import { type Daemon, fetchDaemon, type Probe, readDaemonRecord } from "../platform/handshake"
import { Home } from "../platform/home"
import { readToken } from "../platform/token"
import { findDaemon } from "./find-daemon"
import { socketsDenied } from "./obstacles"

interface Condition {
  state:
    | "running"
    | "not_running"
    | "starting"
    | "stopping"
    | "not_answering"
    | "sandboxed"
    | "token_rejected"
    | "errors"
  /** One line for a person. */
  detail: string
}

export interface DaemonStatus extends Condition {
  home: string
  pid?: number
  port?: number
  version?: string
  onDemand?: boolean
  readOnly?: boolean
}

const ERRORS: Condition = { state: "errors", detail: "answering with errors; see `cairn daemon logs`" }
const ACTIVITY_PATIENCE_MS = 2000

/** What the daemon is doing. Finding out starts nothing, writes nothing, and does not count as using it. */
export async function daemonStatus(home: Home): Promise<DaemonStatus> {
  const probe = await findDaemon(home)
  if (probe.found === "daemon") {
    const { home: served, pid, port, version, onDemand, readOnly } = probe.daemon
    return { ...(await conditionOf(probe.daemon)), home: served, pid, port, version, onDemand, readOnly }
  }
  const harmless = harmlessAbsence(home, probe)
  if (harmless) return { ...harmless, home: home.dir }
  const { pid, port } = readDaemonRecord(home) ?? {}
  return { ...faultOf(home, probe), home: home.dir, pid, port }
}

function harmlessAbsence(home: Home, { found }: Probe): Condition | undefined {
  const denied = socketsDenied() ?? (found === "denied" && "connections are denied here, as in a sandbox")
  const locked = isLocked(home.dir, home.lock)
  if (denied) {
    const holder = locked ? "a daemon holds the lock" : "no daemon runs"
    return { state: "sandboxed", detail: `${denied}; ${holder}, and reads are served in-process` }
  }
  if (!locked) return { state: "not_running", detail: "not running; any question, or `cairn daemon start`, starts it" }
  return isStarting(home) ? { state: "starting", detail: "starting" } : undefined
}

function faultOf(home: Home, { found }: Probe): Condition {
  switch (found) {
    case "unproven":
      return { state: "token_rejected", detail: `token rejected: the daemon does not hold the one in ${home.token}` }
    case "errors":
      return ERRORS
    default:
      return { state: "not_answering", detail: "its lock is held, but nothing answers; run `cairn doctor`" }
  }
}

async function conditionOf(daemon: Daemon): Promise<Condition> {
  if (daemon.stopping) return { state: "stopping", detail: "stopping" }
  try {
    readToken(new Home(daemon.home))
  } catch (error) {
    return { state: "token_rejected", detail: `token rejected: ${messageOf(error)}` }
  }
  const signal = AbortSignal.timeout(ACTIVITY_PATIENCE_MS)
  const answer = await fetchDaemon(daemon, "/api/activity", { signal }).catch(() => undefined)
  if (answer?.status === 401) return { state: "token_rejected", detail: "token rejected; run `cairn daemon restart`" }
  if (!answer?.ok) return ERRORS
  const { version, pid, port, onDemand, readOnly } = daemon
  const facts = [`cairn ${version}`, `pid ${pid}`, `port ${port}`, onDemand && "until unused", readOnly && "read-only"]
  return { state: "running", detail: `running: ${facts.filter(Boolean).join(", ")}` }
}
