import { isStarting } from "../daemon/claim"
import { messageOf } from "../platform/errors"
import { isLocked } from "../platform/flock"
import { type Daemon, fetchDaemon, readDaemonRecord } from "../platform/handshake"
import { Home } from "../platform/home"
import { readToken } from "../platform/token"
import { findDaemon } from "./find-daemon"
import { socketsDenied } from "./obstacles"

export interface DaemonStatus {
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
  home: string
  pid?: number
  port?: number
  version?: string
  onDemand?: boolean
  readOnly?: boolean
}

/** What the daemon is doing. Finding out starts nothing, writes nothing, and does not count as using it. */
export async function daemonStatus(home: Home): Promise<DaemonStatus> {
  const probe = await findDaemon(home)
  if (probe.found === "daemon") return statusOf(probe.daemon)
  const { pid, port } = readDaemonRecord(home) ?? {}
  const status = (state: DaemonStatus["state"], detail: string): DaemonStatus => ({ state, detail, home: home.dir })
  const denied =
    socketsDenied() ?? (probe.found === "denied" ? "connections are denied here, as in a sandbox" : undefined)
  const locked = isLocked(home.dir, home.lock)
  if (denied)
    return status(
      "sandboxed",
      `${denied}; ${locked ? "a daemon holds the lock" : "no daemon runs"}, and reads are served in-process`,
    )
  if (!locked) return status("not_running", "not running; any question, or `cairn daemon start`, starts it")
  if (isStarting(home)) return status("starting", "starting")
  if (probe.found === "unproven")
    return {
      ...status("token_rejected", `token rejected: the daemon does not hold the one in ${home.token}`),
      pid,
      port,
    }
  if (probe.found === "errors")
    return { ...status("errors", "answering with errors; see `cairn daemon logs`"), pid, port }
  return { ...status("not_answering", "its lock is held, but nothing answers; run `cairn doctor`"), pid, port }
}

async function statusOf(daemon: Daemon): Promise<DaemonStatus> {
  const { home, pid, port, version, onDemand, readOnly } = daemon
  const status = (state: DaemonStatus["state"], detail: string): DaemonStatus => ({
    state,
    detail,
    home,
    pid,
    port,
    version,
    onDemand,
    readOnly,
  })
  if (daemon.stopping) return status("stopping", "stopping")
  try {
    readToken(new Home(home))
  } catch (error) {
    return status("token_rejected", `token rejected: ${messageOf(error)}`)
  }
  const answer = await fetchDaemon(daemon, "/api/activity", { signal: AbortSignal.timeout(2000) }).catch(
    () => undefined,
  )
  if (answer?.status === 401) return status("token_rejected", "token rejected; run `cairn daemon restart`")
  if (!answer?.ok) return status("errors", "answering with errors; see `cairn daemon logs`")
  return status(
    "running",
    `running: cairn ${version}, pid ${pid}, port ${port}${onDemand ? ", until unused" : ""}${readOnly ? ", read-only" : ""}`,
  )
}
