import { CairnError, type ErrorBody, fromErrorBody } from "../platform/errors"
import { type Daemon, fetchDaemon } from "../platform/handshake"
import { Home } from "../platform/home"
import { connect } from "./connect"
import { Heartbeat } from "./heartbeat"

/** Posts to the daemon with the owner's token, and starts one if none runs. */
export async function postAsOwner<Reply>(path: string, body?: object): Promise<Reply> {
  const connection = await connect(Home.fromEnvironment(), true)
  if (!connection.daemon) throw new CairnError("unavailable", `this needs a daemon, but ${connection.reason}`)
  return post(connection.daemon, path, body)
}

/** Throws what the daemon says, if it refuses. */
export function post<Reply>(daemon: Daemon, path: string, body: object = {}): Promise<Reply> {
  return new Heartbeat(daemon.port).watch(async (signal) => {
    const response = await fetchDaemon(daemon, path, { method: "POST", body: JSON.stringify(body), signal })
    const reply = await response.json()
    if (!response.ok) throw fromErrorBody((reply as { error: ErrorBody }).error)
    return reply as Reply
  })
}
