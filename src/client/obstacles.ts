import { systemCode } from "../platform/errors"
import { whyNotWritable } from "../platform/files"
import type { Home } from "../platform/home"

/** Why this process could not start a daemon, if it could not. Finding out writes nothing. */
export function obstacleToStarting(home: Home): string | undefined {
  const unwritable = whyNotWritable(home.dir)
  return socketsDenied() ?? (unwritable && `the data folder ${home.dir} is read-only (${unwritable})`)
}

export function socketsDenied(): string | undefined {
  try {
    Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } }).stop(true)
    return undefined
  } catch (error) {
    return `sockets are denied here, as in a sandbox${systemCode(error) && ` (${systemCode(error)})`}`
  }
}
