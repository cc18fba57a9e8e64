import { realpathSync } from "node:fs"
import { basename, dirname, join } from "node:path"

const MAX_PATH_LENGTH = 4096

/** A name with accents has two spellings that look alike: `é` as one character, or as `e` and an accent. */
export function unicodeForms(text: string): string[] {
  return [...new Set([text, text.normalize("NFC"), text.normalize("NFD")])]
}

/** An absolute path with its links followed and its accents as the disk has them, as far as it exists. */
export function resolveOnDisk(path: string): string {
  if (path.length > MAX_PATH_LENGTH || path === dirname(path)) return path
  const whole = realPath(path)
  if (whole) return whole
  const folder = resolveOnDisk(dirname(path))
  const spellings = unicodeForms(basename(path)).map((name) => realPath(join(folder, name)))
  return spellings.find(Boolean) ?? join(folder, basename(path))
}

function realPath(path: string): string | undefined {
  try {
    return realpathSync(path)
  } catch {
    return undefined // whatever the cause, it leads nowhere
  }
}
