import { mkdirSync } from "node:fs"
import { handleMcp } from "../mcp/http"
import { CairnError } from "../platform/errors"
import { type Lock, tryLock } from "../platform/flock"
import type { Home } from "../platform/home"
import { openLog } from "../platform/log"
import { ownImage, pinOwnImage } from "../platform/own-image"
import { loadSettings } from "../platform/settings"
import { assertOwnerOnly } from "../platform/token"
import { OWNER } from "../tools/host"
import { owningHost, readOnlyHost } from "./hosts"
import type { Handler } from "./listen"

/** The daemon's MCP handler inside a client, straight on the index files. It creates and changes nothing. */
export function readOnlyHandler(home: Home, reason: string): Handler {
  assertOwnerOnly(home)
  // There may be one such client for each agent, so none keeps more than the least.
  const host = readOnlyHost(home, { ...loadSettings(home), readCacheBytes: 0 }, reason)
  return (request) => handleMcp(host, OWNER, request)
}

/** The same handler in a client that is the owner itself. It holds the lock until it exits. */
export function standaloneHandler(home: Home): Handler {
  lockHome(home, "drop --standalone, or run `cairn daemon stop`")
  const settings = loadSettings(home)
  const image = pinOwnImage(home, settings.privateImage)
  const host = owningHost({ home, settings, image, log: openLog(home.log, settings.maxLogBytes) })
  return (request) => handleMcp(host, OWNER, request)
}

/** Runs `use` with a handler that owns the data folder only for that long, and writes nothing to become its owner. */
export async function asBriefOwner<T>(home: Home, use: (handler: Handler) => Promise<T>): Promise<T> {
  const settings = loadSettings(home)
  const lock = lockHome(home, "ask again")
  const host = owningHost({ home, settings, image: ownImage(), log: () => undefined })
  try {
    return await use((request) => handleMcp(host, OWNER, request))
  } finally {
    await host.owner.closeAll()
    lock.release()
  }
}

function lockHome(home: Home, fix: string): Lock {
  mkdirSync(home.dir, { recursive: true, mode: 0o700 })
  assertOwnerOnly(home)
  const lock = tryLock(home.dir, home.lock)
  if (!lock) throw new CairnError("conflict", `a daemon or another client owns ${home.dir}`, { fix })
  return lock
}
