import { CairnError, type ErrorBody, fromErrorBody } from "../platform/errors"
import { type Daemon, fetchDaemon } from "../platform/handshake"
import { Home } from "../platform/home"
import { connect } from "./connect"

/** A request with the owner's token to the daemon, which is started if none runs. */
export async function ownerRequest(path: string, init: RequestInit = {}): Promise<Response> {
  const connection = await connect(Home.fromEnvironment(), true)
  if (!connection.daemon) throw new CairnError("unavailable", `this needs a daemon, but ${connection.reason}`)
  return checkedRequest(connection.daemon, path, init)
}

/** Throws what the daemon says, if it refuses. */
export async function checkedRequest(daemon: Daemon, path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetchDaemon(daemon, path, init)
  if (!response.ok) throw fromErrorBody(((await response.json()) as { error: ErrorBody }).error)
  return response
}
