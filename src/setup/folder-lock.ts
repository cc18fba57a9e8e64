import { rmSync } from "node:fs"
import { join } from "node:path"
import { CairnError } from "../platform/errors"
import { tryLock } from "../platform/flock"

/** Runs `work` while no other cairn does the like in this folder, and leaves no file behind. */
export async function inFolderLock<T>(folder: string, work: () => T | Promise<T>, waitMs = 30_000): Promise<T> {
  const file = join(folder, ".cairn-lock")
  for (const deadline = Date.now() + waitMs; Date.now() < deadline; await Bun.sleep(20)) {
    const lock = tryLock(folder, file)
    if (!lock) continue
    try {
      return await work()
    } finally {
      rmSync(file, { force: true })
      lock.release()
    }
  }
  throw new CairnError("busy", `another cairn is at work in ${folder}; try again when it is done`)
}
