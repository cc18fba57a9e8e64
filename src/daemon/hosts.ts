import { hasCode } from "../platform/errors"
import type { Home } from "../platform/home"
import { ownImage } from "../platform/own-image"
import type { Settings } from "../platform/settings"
import type { Host } from "../tools/host"
import type { DaemonContext } from "./context"
import { Projects } from "./projects"
import { ReadPool } from "./read-pool"
import { Scheduler } from "./scheduler"

/** The host of the process that holds the daemon's lock. */
export function owningHost(context: DaemonContext): Host & { owner: Projects } {
  const { home, settings, image } = context
  const pool = new ReadPool(settings)
  // A deleted index keeps its room on the disk for as long as a thread has it open.
  const owner = new Projects(context, { onRemoved: () => pool.shrink() })
  return {
    home,
    settings,
    image,
    owner,
    liveState: (project) => owner.liveState(project),
    schedule: ownSlots(settings),
    read: (request, caller) =>
      pool.read(request, caller).catch((error) => {
        if (hasCode(error, "index_corrupt")) owner.halt(request.project)
        throw error
      }),
  }
}

/** A host without an owner: it can write nothing, because it has nothing to write with. */
export function readOnlyHost(home: Home, settings: Settings, reason: string): Host {
  const pool = new ReadPool(settings)
  return {
    home,
    settings,
    image: ownImage(),
    readOnly: reason,
    liveState: () => undefined,
    schedule: ownSlots(settings),
    read: (request, caller) => pool.read(request, caller),
  }
}

function ownSlots(settings: Settings): Host["schedule"] {
  const scheduler = new Scheduler({ patienceMs: () => settings.queueTimeoutMs, hasSpare: () => true })
  return (caller, work) => scheduler.run(caller, work)
}
