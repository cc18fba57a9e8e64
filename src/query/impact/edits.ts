import { existsSync } from "node:fs"
import { join } from "node:path"
import { diffArrays } from "diff"
import { isSecretPath, withoutPrivateKeys } from "../../indexer/secrets"
import { fileText } from "../../store/chunks"
import { fileAt } from "../../store/files"
import { FileState, type SymbolRecord } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { isCommentLine } from "../comments"
import { baseText, changedPaths, isBlobOf, isUnchangedOnDisk } from "./git-changes"

/** How a file differs between the base and the snapshot. Blank lines and comments do not count. */
export interface Edit {
  path: string
  status: "added" | "modified" | "deleted"
  /** Lines of the snapshot's version. */
  added: number[]
  /** Lines of the base's version. */
  removed: number[]
  /** The base's version, if it lost lines. */
  before?: string
  /** The symbols of `before`, once it has been parsed. */
  formerSymbols?: SymbolRecord[]
}

/** Beyond this many changed lines, a file counts as rewritten, since diffing is quadratic in them. */
const MAX_DISTANCE = 2000
/** Comments that a compiler or a shell reads. */
const DIRECTIVE =
  /^\s*(\/\/go:|\/\/\/ <|#!|#\s+(define|undef|include|if|else|elif|endif|pragma)|\*\s.*[;{]$|\/\*.*\*\/\s*\S)/

export function findEdits(snapshot: Snapshot, base: string | undefined): Edit[] {
  const { root } = snapshot.project
  return changedPaths(snapshot, base).flatMap((change): Edit | [] => {
    const { path, blob } = change
    const file = fileAt(snapshot, path)
    if (!file && (!blob || existsSync(join(root, path)))) return [] // the index ignores it
    if (!file && isSecretPath(path)) return { path, status: "deleted", added: [], removed: [] }
    const ifPresent = blob ? "modified" : "added"
    if (file?.state === FileState.skipped) {
      return isUnchangedOnDisk(root, change) ? [] : { path, status: ifPresent, added: [], removed: [] }
    }
    const after = file ? fileText(snapshot, file.id) : ""
    if (file && blob && isBlobOf(blob, after)) return []
    const before = withoutPrivateKeys(baseText(snapshot, change))
    const { added, removed } = changedLines(before, after)
    const status = file ? ifPresent : "deleted"
    if (status === "modified" && before === after) return []
    return { path, status, added, removed, before: removed.length > 0 ? before : undefined }
  })
}

function changedLines(before: string, after: string): Pick<Edit, "added" | "removed"> {
  const [old, now] = [codeLines(before), codeLines(after)]
  const parts = diffArrays(old, now, {
    comparator: (one, other) => one.text === other.text,
    maxEditLength: MAX_DISTANCE,
  })
  const numbers = (side: "added" | "removed", all: typeof old): number[] =>
    (parts?.flatMap((part) => (part[side] ? part.value : [])) ?? all).map(({ line }) => line)
  return { added: numbers("added", now), removed: numbers("removed", old) }
}

function codeLines(source: string): { line: number; text: string }[] {
  return source
    .split("\n")
    .map((text, at) => ({ line: at + 1, text: text.trimEnd() }))
    .filter(({ text }) => text !== "" && (!isCommentLine(text) || DIRECTIVE.test(text)))
}
