import { type Probe, probeHome, probePort } from "../platform/handshake"
import { DEFAULT_PORT, type Home, requestedPort } from "../platform/home"
import { isSameFile } from "../platform/image"

/** Under two seconds, so that a hung daemon is reported promptly. */
const PATIENCE_MS = 1700
/** Whoever has the port need not be a cairn, nor answer at all. */
const PORT_PATIENCE_MS = 400

/** Looks for a daemon by the data folder's record, then on the port. It changes nothing. */
export async function findDaemon(home: Home): Promise<Probe> {
  const recorded = await probeHome(home, PATIENCE_MS)
  const port = requestedPort() ?? DEFAULT_PORT
  if (port === 0 || !["nothing", "stranger"].includes(recorded.found)) return recorded
  const probe = await probePort(port, PORT_PATIENCE_MS)
  if (probe.found === "denied") return probe
  // Some hosts drop CAIRN_HOME from the environment, so without it this user's daemon is adopted, whatever its folder.
  const isOurs = probe.found === "daemon" && (!process.env.CAIRN_HOME || isSameFile(probe.daemon.home, home.dir))
  return isOurs ? probe : recorded
}
