import { rmSync } from "node:fs"
import { FINGERPRINT, PROTOCOL, VERSION } from "../platform/build-info"
import { messageOf } from "../platform/errors"
import { whyNotWritable, writeRecord } from "../platform/files"
import type { Daemon, DaemonRecord } from "../platform/handshake"
import { DEFAULT_PORT, Home, requestedPort } from "../platform/home"
import { claimHome, markStarting, type TakeOver } from "./claim"
import { type Handler, listen } from "./listen"

export interface ServeOptions {
  /** A client started it: it may take any port, and exits when unused. */
  onDemand: boolean
  readOnly: boolean
  takeOver: TakeOver
}

/** Becomes the daemon and returns its port, or else returns the healthy daemon that is there already. */
export async function serve(options: ServeOptions): Promise<{ port: number } | { peer: Daemon }> {
  const home = Home.fromEnvironment()
  const asked = requestedPort()
  // On a read-only mount there is nothing to own, and clients find the daemon by its port.
  const claim = options.readOnly && whyNotWritable(home.dir) ? undefined : await claimHome(home, options.takeOver)
  if (claim && !claim.lock) return claim
  if (claim) markStarting(home, true)
  const { onDemand, readOnly } = claim?.predecessor ?? options

  // Only the winner of a race loads these.
  const [{ loadSettings }, { openLog }, { Running }] = await Promise.all([
    import("../platform/settings"),
    import("../platform/log"),
    import("./running"),
  ])
  const settings = loadSettings(home)
  const log = claim ? openLog(home.log, settings.maxLogBytes) : console.error
  try {
    const running = new Running(home, settings, log, {
      protocolVersion: PROTOCOL,
      version: VERSION,
      build: FINGERPRINT,
      home: home.dir,
      pid: process.pid,
      onDemand,
      readOnly,
    })
    const handle: Handler = (request) => running.fetch(request)
    const inherited = claim?.predecessor?.port
    const anyPortWillDo = inherited !== undefined || (onDemand && asked === undefined)
    const listener = await listen(inherited ?? asked ?? DEFAULT_PORT, anyPortWillDo, handle)
    const { port } = listener
    const record = (): void => writeRecord<DaemonRecord>(home.daemonRecord, { version: 1, pid: process.pid, port })
    running.start(listener, claim && { record, erase: () => rmSync(home.daemonRecord, { force: true }) })
    log(`cairn ${VERSION} listens on port ${port}${onDemand ? ", on demand" : ""}${readOnly ? ", read-only" : ""}`)
    return { port }
  } catch (error) {
    if (claim) log(`cannot start: ${messageOf(error)}`)
    throw error
  } finally {
    if (claim) markStarting(home, false)
  }
}
