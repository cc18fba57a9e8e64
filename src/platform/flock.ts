import { closeSync, constants, openSync } from "node:fs"
import { constants as system } from "node:os"
import { isMissing } from "./errors"
import { errno, openLibc } from "./libc"

const LOCK_SH = 1
const LOCK_EX = 2
const LOCK_NB = 4
const { flock } = openLibc({ flock: { args: ["i32", "i32"], returns: "i32" } })

export interface Lock {
  release(): void
}

/**
 * Locks a folder, or returns undefined if another process has it. The kernel frees the lock when its holder dies.
 * It is taken on the folder, which survives the deletion of its files, and on a file inside, since NFS locks only files.
 */
export function tryLock(folder: string, file: string): Lock | undefined {
  const held: number[] = []
  const release = (): void => {
    for (const descriptor of held.splice(0)) closeSync(descriptor)
  }
  const take = (path: string, flags: number): boolean => {
    const descriptor = openSync(path, flags, 0o600)
    held.push(descriptor)
    return !isRefused(descriptor, LOCK_EX)
  }
  if (take(folder, constants.O_RDONLY) && take(file, constants.O_RDWR | constants.O_CREAT)) return { release }
  release()
  return undefined
}

/** Whether a process holds the lock. Creates nothing. */
export function isLocked(folder: string, file: string): boolean {
  return [folder, file].some((path) => {
    let descriptor: number
    try {
      descriptor = openSync(path, "r")
    } catch (error) {
      if (isMissing(error)) return false
      throw error
    }
    const refused = isRefused(descriptor, LOCK_SH)
    closeSync(descriptor)
    return refused
  })
}

function isRefused(descriptor: number, mode: number): boolean {
  return flock(descriptor, mode | LOCK_NB) !== 0 && errno() === system.errno.EAGAIN
}
