import { isLocked } from "../platform/flock"
import { fetchLocal, probeHome } from "../platform/handshake"
import { Home } from "../platform/home"
import { type Commands, command } from "./command"

const stop = command({
  meta: { description: "Stop the daemon" },
  async run() {
    const home = Home.fromEnvironment()
    const probe = await probeHome(home, 2000)
    if (probe.found !== "daemon") return
    await fetchLocal(probe.daemon.port, "/api/shutdown", {
      method: "POST",
      headers: { authorization: `Bearer ${probe.daemon.token}` },
      keepalive: false,
    })
    while (isLocked(home.dir, home.lock)) await Bun.sleep(10)
  },
})

export const daemonCommands: Commands = {
  daemon: command({ meta: { description: "Control the daemon" }, subCommands: { stop } }),
}
