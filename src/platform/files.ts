import {
  accessSync,
  closeSync,
  constants,
  existsSync,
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
import { CairnError, isMissing, systemCode } from "./errors"
import { parseJson } from "./json"

const MAX_TEXT_BYTES = 256 * 1024 * 1024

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

/** A text file in UTF-8, or as its BOM says. Undefined if there is no such file, or if it is binary. */
export function readText(path: string): string | undefined {
  try {
    // Opening a FIFO would block for ever.
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats?.isFile()) return undefined
    if (stats.size <= MAX_TEXT_BYTES) return decodeText(readFileSync(path))
    throw new CairnError("invalid_argument", `${path} is over ${MAX_TEXT_BYTES} bytes, too large to read`)
  } catch (error) {
    if (isMissing(error)) return undefined
    throw error
  }
}

/** A small JSON file of cairn's own. Each carries a `version`, and one from a later release is refused. */
export function readRecord<T extends { version: number }>(path: string, version: T["version"]): T | undefined {
  const text = readText(path)
  if (text === undefined && !existsSync(path)) return undefined
  // After a power cut a file may hold zeros, which is damage and not absence.
  const record = parseJson(text ?? "") as T | null | undefined
  if (record?.version === version) return record
  if (record && record.version > version) {
    throw new CairnError("conflict", `${path} was written by a newer cairn`, { fix: "update this one" })
  }
  throw new CairnError("index_corrupt", `${path} is damaged`, { fix: "run `cairn doctor`" })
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
