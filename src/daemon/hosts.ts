import { errorBody } from "../platform/errors"
import type { Home } from "../platform/home"
import type { Log } from "../platform/log"
import { ownImage, pinOwnImage } from "../platform/own-image"
import type { Settings } from "../platform/settings"
import type { Host } from "../tools/host"
import { Projects } from "./projects"
import { ReadPool } from "./read-pool"

/** The host of the process that holds the daemon's lock. */
export function owningHost(home: Home, settings: Settings, log: Log): Host & { owner: Projects } {
  const image = pinOwnImage(home, settings.privateImage)
  const owner = new Projects({ home, settings, image, log })
  const pool = new ReadPool(settings)
  return {
    home,
    settings,
    image,
    owner,
    liveState: (project) => owner.liveState(project),
    read: (request, signal) =>
      pool.read(request, signal).catch((error) => {
        if (errorBody(error).code === "index_corrupt") owner.leaveAlone(request.project)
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
    read: (request, signal) => pool.read(request, signal),
  }
}
