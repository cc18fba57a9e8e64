import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs"
import { basename, dirname, join, posix } from "node:path"
import { CairnError, isMissing } from "../../platform/errors"
import { isInside, readText, writeAtomically } from "../../platform/files"
import { adrNumber } from "../../query/adr-folder"
import { fieldsOf } from "./markdown"

export interface Adr {
  id: number
  title: string
  status: string | null
  file: string
  text: string
}

const MAX_RECORD_BYTES = 8 * 1024 * 1024

/** The records in a folder of the project, by number. Symbolic links are not records. */
export function readRecords(root: string, folder: string): Adr[] {
  const path = confined(root, folder)
  if (!existsSync(path)) return []
  return readdirSync(path, { withFileTypes: true })
    .flatMap((entry) => {
      const id = adrNumber(entry.name)
      if (id === undefined || !entry.isFile()) return []
      return recordOf(id, posix.join(folder, entry.name), readRecordText(join(path, entry.name)) ?? "")
    })
    .sort((one, other) => one.id - other.id || (one.file < other.file ? -1 : 1))
}

export function recordOf(id: number, file: string, text: string): Adr {
  const { title = basename(file, ".md"), status = null } = fieldsOf(text)
  return { id, title, status, file, text }
}

export function readProjectFile(root: string, file: string): string | undefined {
  return readRecordText(confined(root, file))
}

/** Records are read on the daemon's main thread, so a huge one counts as unreadable, like a binary one. */
function readRecordText(path: string): string | undefined {
  const isHuge = existsSync(path) && statSync(path).size > MAX_RECORD_BYTES
  return isHuge ? undefined : readText(path)
}

export function writeProjectFile(root: string, file: string, text: string): void {
  const path = confined(root, file)
  mkdirSync(dirname(path), { recursive: true })
  // What a write that was killed left behind.
  const leftover = new RegExp(`^${RegExp.escape(basename(path))}\\.\\d+\\.tmp$`)
  for (const name of readdirSync(dirname(path))) if (leftover.test(name)) rmSync(join(dirname(path), name))
  writeAtomically(path, text, (statSync(path, { throwIfNoEntry: false })?.mode ?? 0o644) & 0o777)
}

/** The absolute path, if it stays in the project once every link on the way is followed. */
function confined(root: string, relative: string): string {
  if (!existsSync(root)) throw new CairnError("not_found", `${root} is gone; decision records live in the project`)
  const path = join(root, relative)
  let existing = path
  while (!isEntry(existing)) existing = dirname(existing)
  if (existsSync(existing) && isInside(realpathSync(existing), root)) return path
  throw new CairnError("forbidden", `${relative} leads out of the project; keep decision records in a folder inside it`)
}

/** Unlike `existsSync`, this sees a dangling link. */
function isEntry(path: string): boolean {
  try {
    lstatSync(path)
    return true
  } catch (error) {
    if (isMissing(error)) return false
    throw error
  }
}
