import { CairnError, systemCode } from "../platform/errors"
import { folderServed, probePort } from "../platform/handshake"
import { portOccupant } from "../platform/port-occupant"

export type Handler = (request: Request) => Response | Promise<Response>

export interface Listener {
  server: Bun.Server<undefined>
  port: number
}

/** Listens on loopback. With `orAnyPort`, a port that is taken gives way to a free one. */
export async function listen(port: number, orAnyPort: boolean, fetch: Handler): Promise<Listener> {
  try {
    // Calls have deadlines of their own, and a build may rightly be silent for long.
    const options = { hostname: "127.0.0.1", port, idleTimeout: 0, development: false, reusePort: false }
    const server = Bun.serve({ ...options, fetch })
    return { server, port: server.port ?? port }
  } catch (error) {
    if (port === 0 || systemCode(error) !== "EADDRINUSE") {
      throw new CairnError(
        "forbidden",
        `cannot listen on 127.0.0.1:${port} (${systemCode(error)}); in a sandbox, use --in-process`,
        { cause: error },
      )
    }
    if (orAnyPort) return listen(0, false, fetch)
    throw new CairnError("conflict", `${await describeOccupant(port)}; stop that, or set CAIRN_PORT to another port`)
  }
}

export async function describeOccupant(port: number): Promise<string> {
  const folder = folderServed(await probePort(port, 500))
  if (folder) return `port ${port} is used by a cairn daemon with the data folder ${folder}`
  const occupant = portOccupant(port)
  return `port ${port} is used by another program${occupant ? ` (${occupant})` : ""}`
}
