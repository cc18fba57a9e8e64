import { describeOccupant } from "../../daemon/listen"
import { isNewer, VERSION } from "../../platform/build-info"
import { messageOf } from "../../platform/errors"
import { probePort } from "../../platform/handshake"
import { DEFAULT_PORT, type Home, requestedPort } from "../../platform/home"
import { commandLine, LAUNCH_PATH } from "../../platform/image"
import { daemonStatus } from "../daemon-status"
import { obstacleToStarting } from "../obstacles"
import { type Finding, note, ok, problem } from "./finding"

export function checkSandbox(home: Home): Finding[] {
  const obstacle = obstacleToStarting(home)
  return [
    obstacle
      ? note("sandbox", obstacle, "index from outside the sandbox; reads work here")
      : ok("sandbox", "a daemon can be started from here"),
  ]
}

export function checkBinary(): Finding[] {
  try {
    commandLine(LAUNCH_PATH, [])
    return [ok("binary", `${LAUNCH_PATH}, cairn ${VERSION}`)]
  } catch (error) {
    return [problem("binary", messageOf(error), "install cairn again")]
  }
}

export async function checkDaemon(home: Home): Promise<Finding[]> {
  const { state, detail, pid, version } = await daemonStatus(home)
  const endIt = pid
    ? `check with \`ps -p ${pid}\` that pid ${pid} is the daemon, then end it with \`kill ${pid}\``
    : `end the holder, which \`lsof ${home.lock}\` names; a \`cairn stdio --standalone\` holds it rightly`
  switch (state) {
    case "running": {
      const fix = "it is older than this binary; the next question, or `cairn daemon restart`, replaces it"
      return [version && isNewer(VERSION, version) ? note("daemon", detail, fix) : ok("daemon", detail)]
    }
    case "not_running":
      return [ok("daemon", detail), ...(await checkPort())]
    case "not_answering":
      return [problem("daemon", `the lock of ${home.dir} is held, but nothing answers`, endIt)]
    case "token_rejected":
      return [problem("daemon", detail, version ? "run `cairn token rotate`" : endIt)]
    case "errors":
      return [problem("daemon", detail, endIt)]
    default:
      return [ok("daemon", detail)]
  }
}

async function checkPort(): Promise<Finding[]> {
  const asked = requestedPort()
  const port = asked ?? DEFAULT_PORT
  if (port === 0 || (await probePort(port, 500)).found === "nothing") return []
  const occupant = await describeOccupant(port)
  return [
    asked
      ? problem("port", occupant, "set CAIRN_PORT to another port")
      : note("port", occupant, "clients will use a free port; `serve` needs CAIRN_PORT set"),
  ]
}
