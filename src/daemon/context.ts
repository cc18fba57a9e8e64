import type { Home } from "../platform/home"
import type { Log } from "../platform/log"
import type { Settings } from "../platform/settings"

/** What every part of the process that owns a data folder works with. */
export interface DaemonContext {
  home: Home
  settings: Settings
  /** An executable of this same build, to start workers from. */
  image: string
  log: Log
}
