import {
  accessSync,
  closeSync,
  constants,
  fsyncSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs"
import { dirname } from "node:path"
import { decodeText } from "./decode"
import { CairnError, systemCode } from "./errors"

/** Readers see the old content or the new, never a part, even after a power cut. */
export function writeAtomically(path: string, content: string | Uint8Array, mode = 0o600): void {
  const temporary = `${path}.${process.pid}.tmp`
  try {
    writeFileSync(temporary, content, { mode })
    syncPath(temporary)
    renameSync(temporary, path)
  } catch (error) {
    rmSync(temporary, { force: true })
    throw error
  }
  syncPath(dirname(path))
}

export function syncPath(path: string): void {
  const descriptor = openSync(path, "r")
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

export function isMissing(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(systemCode(error))
}

/** A text file in any encoding that people save, or undefined if there is no such file. */
export function readText(path: string): string | undefined {
  try {
    // Opening a FIFO would block for ever.
    return statSync(path).isFile() ? decodeText(readFileSync(path)) : undefined
  } catch (error) {
    if (isMissing(error)) return undefined
    throw error
  }
}

/** A small JSON file of cairn's own. Each carries a `version`, and one from a later release is refused. */
export function readRecord<T extends { version: number }>(path: string, version: T["version"]): T | undefined {
  const text = readText(path)
  if (text === undefined) return undefined
  let record: T | null
  try {
    record = JSON.parse(text)
  } catch {
    record = null
  }
  if (record?.version === version) return record
  if (record && record.version > version) {
    throw new CairnError("conflict", `${path} was written by a newer cairn; update this one`)
  }
  throw new CairnError("index_corrupt", `${path} is damaged; run \`cairn doctor\``)
}

export function writeRecord<T extends { version: number }>(path: string, record: T): void {
  writeAtomically(path, `${JSON.stringify(record, null, 2)}\n`)
}

/** Differs after a file was written, replaced, created or removed. */
export function fileStamp(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "absent"
  } catch (error) {
    return systemCode(error)
  }
}

export function isInside(path: string, folder: string): boolean {
  return path === folder || folder === "" || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`)
}

/** The system's reason, such as EROFS, why a folder could be neither written nor created. It writes nothing. */
export function whyNotWritable(folder: string): string | undefined {
  try {
    accessSync(folder, constants.W_OK)
    return undefined
  } catch (error) {
    return isMissing(error) && folder !== dirname(folder) ? whyNotWritable(dirname(folder)) : systemCode(error)
  }
}
