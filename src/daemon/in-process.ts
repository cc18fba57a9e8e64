import { mkdirSync } from "node:fs"
import { handleMcp } from "../mcp/server"
import { CairnError } from "../platform/errors"
import { tryLock } from "../platform/flock"
import type { Home } from "../platform/home"
import { openLog } from "../platform/log"
import { loadSettings } from "../platform/settings"
import { assertOwnerOnly } from "../platform/token"
import { OWNER } from "../tools/host"
import { owningHost, readOnlyHost } from "./hosts"
import type { Handler } from "./listen"

/** The daemon's MCP handler inside a client, straight on the index files. It creates and changes nothing. */
export function readOnlyHandler(home: Home, reason: string): Handler {
  assertOwnerOnly(home)
  const host = readOnlyHost(home, loadSettings(home), reason)
  return (request) => handleMcp(host, OWNER, request)
}

/** The same handler in a client that is the owner itself. It holds the lock until it exits. */
export function standaloneHandler(home: Home): Handler {
  mkdirSync(home.dir, { recursive: true, mode: 0o700 })
  assertOwnerOnly(home)
  if (!tryLock(home.dir, home.lock)) {
    throw new CairnError(
      "conflict",
      `a daemon or another client owns ${home.dir}; drop --standalone, or run \`cairn daemon stop\``,
    )
  }
  const settings = loadSettings(home)
  const host = owningHost(home, settings, openLog(home.log, settings.maxLogBytes))
  return (request) => handleMcp(host, OWNER, request)
}
