import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync, type Stats } from "node:fs"
import type { Language } from "../languages/language"
import { detectLanguage } from "../languages/registry"
import { decodeText, encodingOf, firstUnreadableLine } from "../platform/decode"
import { isMissing, systemCode } from "../platform/errors"
import { hash53 } from "../platform/hash"
import type { Settings } from "../platform/settings"
import { type ChunkRecord, type FileRecord, FileRole, FileState, type ParsableFile } from "../store/model"
import { chunkText } from "../store/text"
import { manifestProblem } from "./broken-manifests"
import { isMinified, roleOf } from "./roles"
import { SECRET, withoutPrivateKeys } from "./secrets"

/** A second write within one tick of a coarse file system clock would leave `stat` data as it is. */
const TOO_RECENT_MS = 2000

/** The stamp of a file that changed too recently to have one. It equals nothing, not even itself. */
export const UNKNOWN_STAMP = 0
const ABSENT_STAMP = -1
/** A sweep stamps every file, and printing these numbers would cost a quarter of its time. */
const stampFields = new Float64Array(4)
const stampBytes = new Uint8Array(stampFields.buffer)

const MISREAD = "has bytes that cannot be read"

export interface ReadFile {
  file: FileRecord
  /** Absent if its bytes have the hash that the caller already knew. */
  chunks?: ChunkRecord[]
}

/** Reads, decodes and packs a file. Undefined if it has vanished. */
export function readFile(root: string, path: string, settings: Settings, knownHash?: number): ReadFile | undefined {
  let read: { stats: Stats; stamp: number; bytes: Buffer }
  try {
    read = readBytes(`${root}/${path}`)
  } catch (error) {
    return isMissing(error) ? undefined : { file: skippedFile(path, `unreadable (${systemCode(error)})`), chunks: [] }
  }
  const { stats, stamp, bytes } = read
  const base = { ...skippedFile(path, "binary"), size: bytes.length, mtime: stats.mtimeMs, stamp, hash: hash53(bytes) }
  if (base.hash === knownHash) return { file: base }
  const encoding = encodingOf(settings.encoding, root, path)
  const decoded = decodeText(bytes, encoding)
  if (decoded === undefined) return { file: base, chunks: [] }
  const text = withoutPrivateKeys(decoded)
  const language = detectLanguage(path, text, settings.extensions, settings.languages)
  if (text !== decoded && !language?.grammar) return { file: { ...base, reason: SECRET }, chunks: [] }
  const { chunks, lines } = chunkText(text)
  const misreadAt = firstUnreadableLine(decoded, bytes)
  const misread =
    misreadAt && `${MISREAD} as ${encoding}, first on line ${misreadAt}; the encoding setting names another`
  const unparsed = language && reasonNotToParse(language, text, lines, settings)
  const broken = text.length <= settings.maxParseBytes && manifestProblem(path, text)
  const reason = joinReasons(misread || null, broken || null, unparsed ?? null) || null
  const stateIfParsed = misread || broken ? FileState.partial : FileState.indexed
  const state = unparsed ? FileState.unparsed : stateIfParsed
  const role = roleOf(path, text, lines, language)
  const described = {
    language: language?.name ?? null,
    package: language?.packageOf?.(path),
    lines,
    role,
    state,
    reason,
  }
  return { file: { ...base, ...described }, chunks }
}

export function skippedFile(path: string, reason: string): FileRecord {
  const nothing = { size: 0, mtime: 0, stamp: 0, hash: 0, language: null, lines: 0 }
  return { path, ...nothing, role: FileRole.source, state: FileState.skipped, reason }
}

/** Equal stamps mean an unchanged file, except for 0, which means nothing. */
export function stampOf(stats: Stats): number {
  if (Math.abs(Date.now() - stats.ctimeMs) < TOO_RECENT_MS) return UNKNOWN_STAMP
  stampFields.set([stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino])
  return hash53(stampBytes)
}

export function stampAt(path: string, stat: typeof lstatSync = lstatSync): number {
  try {
    const stats = stat(path, { throwIfNoEntry: false })
    return stats ? stampOf(stats) : ABSENT_STAMP
  } catch (error) {
    return isMissing(error) ? ABSENT_STAMP : UNKNOWN_STAMP
  }
}

export function isParsable(file: FileRecord): file is ParsableFile {
  return file.language !== null && (file.state === FileState.indexed || file.state === FileState.partial)
}

export function joinReasons(...reasons: (string | null)[]): string {
  return reasons.filter(Boolean).join("; also ")
}

/** Whether a search could miss some of a file's text. */
export function lacksText({ state, reason }: FileRecord): boolean {
  return state === FileState.skipped || reason?.startsWith(MISREAD) === true
}

function readBytes(path: string): { stats: Stats; stamp: number; bytes: Buffer } {
  // It may have become a FIFO since it was listed, and opening one blocks.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    const stats = fstatSync(descriptor)
    return { stats, stamp: stampOf(stats), bytes: stats.isFile() ? readFileSync(descriptor) : Buffer.alloc(0) }
  } finally {
    closeSync(descriptor)
  }
}

function reasonNotToParse(language: Language, text: string, lines: number, settings: Settings): string | undefined {
  if (text.length > settings.maxParseBytes)
    return `larger than ${settings.maxParseBytes} bytes, the maxParseBytes setting`
  return isMinified(text, lines) ? "minified" : language.declines?.(text)
}
