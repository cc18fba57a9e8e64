import { mkdirSync, rmSync } from "node:fs"
import { FINGERPRINT, PROTOCOL, VERSION } from "../platform/build-info"
import { CairnError } from "../platform/errors"
import { writeAtomically, writeRecord } from "../platform/files"
import { type Lock, tryLock } from "../platform/flock"
import { type DaemonRecord, probeHome } from "../platform/handshake"
import { DEFAULT_PORT, Home, requestedPort } from "../platform/home"
import { openLog } from "../platform/log"
import { loadSettings } from "../platform/settings"
import { assertOwnerOnly, handshakeProof, newToken, readToken } from "../platform/token"

/** Runs the daemon. Returns at once, with false, if a healthy one already serves the data folder. */
export async function serve({ onDemand }: { onDemand: boolean }): Promise<boolean> {
  const home = Home.fromEnvironment()
  mkdirSync(home.dir, { recursive: true, mode: 0o700 })
  assertOwnerOnly(home)
  if (!(await claim(home))) return false
  const settings = loadSettings(home)
  const log = openLog(home.log, settings.maxLogBytes)
  if (!readToken(home)) writeAtomically(home.token, `${newToken()}\n`)
  const token = readToken(home)!
  // Loaded only by the winner of a race to start.
  const [{ createApp }, { owningHost }] = await Promise.all([import("./app"), import("./hosts")])
  const host = owningHost(home, settings, log)
  const shutdown = async (): Promise<void> => {
    await server.stop()
    await host.owner.closeAll()
    rmSync(home.daemonRecord, { force: true })
    process.exit()
  }
  const port = (): number => server.port!
  const identity = {
    protocolVersion: PROTOCOL,
    version: VERSION,
    build: FINGERPRINT,
    home: home.dir,
    pid: process.pid,
    onDemand,
    readOnly: false,
  }
  const app = createApp({
    host,
    port,
    token: () => token,
    shutdown: () => void setTimeout(shutdown),
    handshake: (nonce) => ({ ...identity, proof: handshakeProof(token, nonce, port()) }),
  })
  const server: Bun.Server<undefined> = Bun.serve({
    hostname: "127.0.0.1",
    port: requestedPort() ?? DEFAULT_PORT,
    idleTimeout: 0,
    fetch: app.fetch,
  })
  writeRecord<DaemonRecord>(home.daemonRecord, { version: 1, pid: process.pid, port: port() })
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, shutdown)
  log(`cairn ${VERSION} listens on port ${port()}`)
  return true
}

async function claim(home: Home): Promise<Lock | undefined> {
  for (const deadline = Date.now() + 1500; Date.now() < deadline; await Bun.sleep(20)) {
    const lock = tryLock(home.dir, home.lock)
    if (lock) return lock
    if ((await probeHome(home, 500)).found === "daemon") return undefined
  }
  throw new CairnError(
    "unavailable",
    `another process holds the lock of ${home.dir} but does not answer; run \`cairn doctor\``,
  )
}
