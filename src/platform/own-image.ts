import { constants, copyFileSync, existsSync, linkSync, mkdirSync, readdirSync, rmSync } from "node:fs"
import { join } from "node:path"
import { FINGERPRINT, IS_COMPILED } from "./build-info"
import type { Home } from "./home"

const PROC_IMAGE = "/proc/self/exe"

/** A path that starts this build without writing anything. Only with `/proc` does it survive an upgrade. */
export function ownImage(): string {
  return IS_COMPILED && existsSync(PROC_IMAGE) ? PROC_IMAGE : process.execPath
}

/**
 * A path that starts this very build, whatever happens to the installed file.
 * Only the holder of the daemon's lock may ask, since it can write under the data folder.
 */
export function pinOwnImage(home: Home, forcePrivateCopy: boolean): string {
  if (!IS_COMPILED || (!forcePrivateCopy && ownImage() === PROC_IMAGE)) return ownImage()
  mkdirSync(home.images, { recursive: true, mode: 0o700 })
  for (const earlier of readdirSync(home.images)) rmSync(join(home.images, earlier), { force: true })
  const image = join(home.images, `cairn-${FINGERPRINT}`)
  try {
    linkSync(process.execPath, image)
  } catch {
    copyFileSync(process.execPath, image, constants.COPYFILE_FICLONE) // another file system, or another owner
  }
  return image
}
