import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs"
import { dirname, resolve } from "node:path"
import { createTwoFilesPatch } from "diff"
import { messageOf } from "../../platform/errors"
import { writeAtomically } from "../../platform/files"
import { inFolderLock } from "../folder-lock"
import { type Addition, withAddition, withoutAddition } from "./addition"

export type Direction = "add" | "remove"

/** A file that is all cairn's for as long as it holds `mark`. Without that it is the user's, and is left alone. */
export interface OwnFile {
  label: string
  file: string
  text: string
  mark: string
}

/** An undefined text is a file that is not there. */
export interface Change {
  addition: Addition | OwnFile
  before?: string
  after?: string
  /** Why the file is left alone. */
  problem?: string
}

const BYTE_ORDER_MARK = "\uFEFF"

export function planChange(addition: Addition | OwnFile, direction: Direction): Change {
  try {
    const before = readExactly(addition.file)
    if ("mark" in addition) {
      const wanted = direction === "add" ? addition.text : undefined
      return { addition, before, after: before === undefined || before.includes(addition.mark) ? wanted : before }
    }
    const mark = before?.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : ""
    const text = before?.slice(mark.length)
    const edited =
      direction === "add"
        ? withAddition(addition, text ?? "")
        : text && withoutAddition(addition, text, readBackup(addition))
    const after = edited === undefined ? undefined : mark + edited
    if (before !== undefined && after !== before) accessSync(addition.file, constants.W_OK)
    return { addition, before, after }
  } catch (error) {
    return { addition, problem: messageOf(error) }
  }
}

/** Plans afresh under a lock, since the file's owner, or another cairn, may have written it meanwhile. */
export async function makeChange(addition: Addition | OwnFile, direction: Direction): Promise<Change> {
  try {
    const target = linkTarget(addition.file)
    const folder = dirname(target)
    mkdirSync(folder, { recursive: true })
    const made = await inFolderLock(folder, () => {
      const change = planChange(addition, direction)
      if (alters(change)) write(change, target, direction)
      return change
    })
    if ("mark" in addition && readdirSync(folder).length === 0) rmdirSync(folder)
    return made
  } catch (error) {
    return { addition, problem: messageOf(error) }
  }
}

export function alters({ before, after }: Change): boolean {
  return before !== after
}

/** It has no lines of context, since a neighbouring entry may hold a secret. */
export function diffOf({ addition: { file }, before, after }: Change): string {
  const from = before === undefined ? "/dev/null" : file
  const to = after === undefined ? "/dev/null" : file
  const patch = createTwoFilesPatch(from, to, before ?? "", after ?? "", undefined, undefined, { context: 0 })
  return patch.slice(patch.indexOf("--- ")).trimEnd()
}

export function backupOf(file: string): string {
  return `${file}.cairn-backup`
}

function write({ addition, before, after }: Change, target: string, direction: Direction): void {
  const { file } = addition
  const isOwn = "mark" in addition
  const stats = statSync(target, { throwIfNoEntry: false })
  const replace = (path: string, text: string): void => {
    writeAtomically(path, text)
    if (!stats) return
    if (process.getuid?.() === 0) chownSync(path, stats.uid, stats.gid)
    chmodSync(path, stats.mode & 0o7777)
  }
  if (direction === "add" && before !== undefined && !isOwn) replace(backupOf(file), before)
  if (after === undefined) rmSync(target)
  else replace(target, after)
  if (direction === "remove") rmSync(backupOf(file), { force: true })
}

function readBackup({ file, format }: Addition): string | undefined {
  try {
    const text = readExactly(backupOf(file))?.replace(/^\uFEFF/, "")
    format.parse(text ?? "")
    return text
  } catch {
    return undefined // a damaged backup tells nothing, and must not block a removal
  }
}

/** Refuses what would not be written back byte for byte. */
function readExactly(path: string): string | undefined {
  if (!existsSync(path)) return undefined
  if (!statSync(path).isFile()) throw new Error("it is not a file")
  const bytes = readFileSync(path)
  const text = bytes.toString()
  if (!Buffer.from(text).equals(bytes)) throw new Error("it is not UTF-8")
  return text
}

/** The file that a link leads to, even if that is yet to be made. */
function linkTarget(path: string): string {
  if (existsSync(path)) return realpathSync(path)
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  return isLink ? resolve(realpathSync(dirname(path)), readlinkSync(path)) : path
}
