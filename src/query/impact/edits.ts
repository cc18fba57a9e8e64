// Finds the lines of code that differ between a git revision and a snapshot. The revision's versions are parsed too,
// since only a parser can tell that ` * rate` is a product in one file and part of a comment in another.

import { existsSync } from "node:fs"
import { join } from "node:path"
import { diffArrays } from "diff"
import { isSecretPath, withoutPrivateKeys } from "../../indexer/secrets"
import { conventionsOf } from "../../languages/registry"
import type { Settings } from "../../platform/settings"
import { fileText } from "../../store/chunks"
import { fileAt } from "../../store/files"
import { FileState, type GraphRecord, type SymbolRecord } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { parseTexts } from "../parse-texts"
import { FileLayout } from "../uses/layout"
import { baseText, changedPaths, isBlobOf, isUnchangedOnDisk } from "./git-changes"

export interface ChangedFile {
  path: string
  status: "added" | "modified" | "deleted"
  /** The base's version, if it has one that may be read. */
  before?: string
  /** What was found in `before`, once it has been parsed. */
  former?: Pick<GraphRecord, "symbols" | "layout">
}

/** How a file differs between the base and the snapshot. Blank lines and comments do not count. */
export interface Edit extends Pick<ChangedFile, "path" | "status"> {
  /** Lines of the snapshot's version. */
  added: number[]
  /** Lines of the base's version. */
  removed: number[]
  formerSymbols: SymbolRecord[]
}

interface CodeLine {
  line: number
  text: string
}

/** Beyond this many changed lines, a file counts as rewritten, since diffing is quadratic in them. */
const MAX_DISTANCE = 2000

export function findChangedFiles(snapshot: Snapshot, base: string | undefined): ChangedFile[] {
  const { root } = snapshot.project
  return changedPaths(snapshot, base).flatMap((change): ChangedFile | [] => {
    const { path, blob } = change
    const file = fileAt(snapshot, path)
    if (!file && (!blob || existsSync(join(root, path)))) return [] // the index ignores it
    if (!file && isSecretPath(path)) return { path, status: "deleted" }
    const ifPresent = blob ? "modified" : "added"
    if (file?.state === FileState.skipped) return isUnchangedOnDisk(root, change) ? [] : { path, status: ifPresent }
    const after = file ? fileText(snapshot, file.id) : ""
    if (file && blob && isBlobOf(blob, after)) return []
    const before = withoutPrivateKeys(baseText(snapshot, change))
    const status = file ? ifPresent : "deleted"
    return status === "modified" && before === after ? [] : { path, status, before }
  })
}

export async function withFormerVersions(
  files: ChangedFile[],
  settings: Settings,
  signal: AbortSignal,
): Promise<ChangedFile[]> {
  const texts = files.flatMap(({ path, before }) =>
    before && before.length <= settings.maxParseBytes ? { path, text: before } : [],
  )
  const parsed = await parseTexts(texts, settings, signal)
  return files.map((file) => {
    const graph = parsed.get(file.path)
    return { ...file, former: graph && { symbols: graph.symbols, layout: graph.layout } }
  })
}

export function editOf(snapshot: Snapshot, { path, status, before = "", former }: ChangedFile): Edit {
  const file = fileAt(snapshot, path)
  const { directive } = conventionsOf(file?.language)
  const old = codeLines(before, new FileLayout(former && Bun.zstdDecompressSync(former.layout)), directive)
  const now = file ? codeLines(fileText(snapshot, file.id), FileLayout.of(snapshot, file.id), directive) : []
  const parts = diffArrays(old, now, {
    comparator: (one, other) => one.text === other.text,
    maxEditLength: MAX_DISTANCE,
  })
  const numbers = (side: "added" | "removed", all: CodeLine[]): number[] =>
    (parts?.flatMap((part) => (part[side] ? part.value : [])) ?? all).map(({ line }) => line)
  const formerSymbols = former?.symbols ?? []
  return { path, status, added: numbers("added", now), removed: numbers("removed", old), formerSymbols }
}

function codeLines(source: string, layout: FileLayout, directive: RegExp | undefined): CodeLine[] {
  const isRead = ({ line, text }: CodeLine): boolean =>
    !layout.isCommentLine(line, text) || directive?.test(text) || (line === 1 && text.startsWith("#!"))
  return source
    .split("\n")
    .map((text, at) => ({ line: at + 1, text: text.trimEnd() }))
    .filter((row) => row.text !== "" && isRead(row))
}
