import { CairnError } from "../platform/errors"
import { type Daemon, probeHome } from "../platform/handshake"
import type { Home } from "../platform/home"
import { childEnvironment, commandLine, LAUNCH_PATH } from "../platform/image"

/** The daemon of a data folder, which is started if none runs. */
export async function connect(home: Home): Promise<Daemon> {
  let probe = await probeHome(home, 2000)
  if (probe.found === "daemon") return probe.daemon
  const env = childEnvironment({ CAIRN_HOME: home.dir })
  Bun.spawn(commandLine(LAUNCH_PATH, ["serve"]), {
    cwd: "/",
    env,
    detached: true,
    stdio: ["ignore", "ignore", "ignore"],
  }).unref()
  for (const deadline = Date.now() + 10_000; Date.now() < deadline; await Bun.sleep(10)) {
    probe = await probeHome(home, 2000)
    if (probe.found === "daemon") return probe.daemon
  }
  throw new CairnError("unavailable", "the daemon did not start; run `cairn serve` to see why")
}
