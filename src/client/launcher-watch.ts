// A relay leaves with the process that launched it, even while something else keeps its input open. Usually its parent
// changes then. But a launcher can die before the relay has started, and the first parent seen has merely adopted it.

const CHECK_MS = 5000
const INIT = 1

/** `wasSpokenTo` tells whether any message has come. */
export function exitWithLauncher(wasSpokenTo: () => boolean): void {
  const parent = process.ppid
  setInterval(() => process.ppid !== parent && process.exit(), CHECK_MS).unref()
  setTimeout(async () => {
    // In a container the host itself may be process 1, but a host speaks first.
    const isAbandoned = parent === INIT && !wasSpokenTo() && !(await import("node:tty")).isatty(0)
    if (isAbandoned || (await wasAdoptedBy(parent))) process.exit()
  }, CHECK_MS).unref()
}

/** A process is in the session of its true parent, unless it leads one of its own. */
async function wasAdoptedBy(parent: number): Promise<boolean> {
  const { sessionOf } = await import("../platform/libc")
  const session = sessionOf(process.pid)
  const parentSession = sessionOf(parent)
  return session !== process.pid && parentSession !== undefined && parentSession !== session
}
