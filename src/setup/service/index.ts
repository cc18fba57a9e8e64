import { existsSync, mkdirSync, rmSync } from "node:fs"
import { dirname } from "node:path"
import { stopDaemon } from "../../client/daemon-control"
import { CairnError } from "../../platform/errors"
import { readText, writeAtomically } from "../../platform/files"
import { probeHome } from "../../platform/handshake"
import { Home } from "../../platform/home"
import { installation, locatingVariables } from "../installation"
import { attempt } from "../programs"
import { launchd } from "./launchd"
import type { ServiceManager } from "./manager"
import { systemd } from "./systemd"

export interface ServiceStatus {
  manager: string | null
  file: string | null
  installed: boolean
  running: boolean
  /** `brew services` has one of its own. */
  homebrew: boolean
}

const MANAGERS: Partial<Record<NodeJS.Platform, () => ServiceManager>> = { linux: systemd, darwin: launchd }
const WITHOUT_SERVICE = "none is needed, as clients start the daemon; in a container, run `cairn serve` yourself"
const START_WAIT_MS = 20_000

export function serviceManager(): ServiceManager {
  const manager = MANAGERS[process.platform]?.()
  if (!manager) throw new CairnError("unavailable", `there is no service for ${process.platform}; ${WITHOUT_SERVICE}`)
  return manager
}

export function serviceText(manager: ServiceManager): string {
  return manager.render({ command: [...installation().command, "serve"], variables: locatingVariables() })
}

/** Changes nothing, and asks the manager only if there is a service to ask about. */
export async function serviceStatus(): Promise<ServiceStatus> {
  const manager = MANAGERS[process.platform]?.()
  if (!manager) return { manager: null, file: null, installed: false, running: false, homebrew: false }
  const { name, file, homebrewFile } = manager
  const installed = existsSync(file)
  const running = installed && (await manager.isRunning())
  return { manager: name, file, installed, running, homebrew: existsSync(homebrewFile) }
}

/** Returns, once the daemon answers, whether anything had to change. */
export async function installService(): Promise<boolean> {
  const manager = serviceManager()
  if (existsSync(manager.homebrewFile)) {
    throw new CairnError(
      "conflict",
      "Homebrew has a service for cairn; keep it, or run `brew services stop cairn` first",
    )
  }
  const { ok, output } = await attempt(manager.ping)
  if (!ok) throw new CairnError("unavailable", `${manager.name} is not available here (${output}); ${WITHOUT_SERVICE}`)
  const text = serviceText(manager)
  if (readText(manager.file) === text && (await manager.isRunning())) return false
  mkdirSync(dirname(manager.file), { recursive: true })
  writeAtomically(manager.file, text, 0o644)
  await stopDaemon(Home.fromEnvironment()) // beside another daemon, the service would exit at once
  await manager.load()
  await untilServing()
  return true
}

/** Returns whether there was one. */
export async function uninstallService(): Promise<boolean> {
  if (!(await serviceStatus()).installed) return false
  const manager = serviceManager()
  await manager.unload()
  if (await manager.isRunning()) throw new CairnError("unavailable", `${manager.name} did not stop cairn; try again`)
  rmSync(manager.file)
  return true
}

export async function restartService(): Promise<void> {
  await serviceManager().restart()
  await untilServing()
}

async function untilServing(): Promise<void> {
  for (const deadline = Date.now() + START_WAIT_MS; Date.now() < deadline; await Bun.sleep(50)) {
    const probe = await probeHome(Home.fromEnvironment(), 2000)
    if (probe.found === "daemon" && !probe.daemon.onDemand) return
  }
  throw new CairnError(
    "unavailable",
    "the service is installed, but its daemon does not answer; see `cairn daemon logs`",
  )
}
