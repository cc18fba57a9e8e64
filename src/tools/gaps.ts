import { lacksText } from "../indexer/read-file"
import { detectLanguage } from "../languages/registry"
import { matchingLines } from "../query/search/matching-lines"
import { incompleteTextFiles } from "../store/files"
import { FileState, type StoredFile } from "../store/model"
import type { Snapshot } from "../store/snapshot"
import { plural, some } from "./wording"

type Gap = StoredFile & { reason: string }
type PathTest = (path: string) => boolean

/** A sentence on the files that could explain an empty answer about text, or about symbols, if there are any. */
export function gapNote(
  snapshot: Snapshot,
  about: "text" | "symbols",
  accept: PathTest = () => true,
): string | undefined {
  const gaps = gapsIn(snapshot, accept)
  return about === "text" ? sentence(gaps.filter(lacksText), "skipped") : sentence(gaps, NOT_PARSED)
}

/** Like `gapNote` for a symbol of one name. It blames code only, and of the code that was read, what has the name. */
export function gapNoteFor(snapshot: Snapshot, name: string, accept: PathTest = () => true): string | undefined {
  const gaps = gapsIn(snapshot, accept).filter(mayBeCode)
  const read = new Set(gaps.flatMap((file) => (lacksText(file) ? [] : file.path)))
  const hits = read.size > 0 ? matchingLines(snapshot, { word: name }, (path) => read.has(path)) : []
  const naming = new Set(hits.map(({ file }) => file))
  return sentence(
    gaps.filter(({ path }) => !read.has(path) || naming.has(path)),
    NOT_PARSED,
  )
}

/** The files that a count of lines cannot include. It tells nothing of what they hold, since they were never read. */
export function leftOutNote(snapshot: Snapshot, accept: PathTest): string | undefined {
  return sentence(gapsIn(snapshot, accept).filter(lacksText), "left out of the count")
}

const NOT_PARSED = "skipped or not fully parsed"

function gapsIn(snapshot: Snapshot, accept: PathTest): Gap[] {
  return incompleteTextFiles(snapshot).filter(({ path }) => accept(path))
}

/** What was skipped may be a folder or a link to one, which has no extension to go by. */
function mayBeCode({ path, state }: Gap): boolean {
  if (state !== FileState.skipped) return true
  const language = detectLanguage(path, "", {})
  return language ? !language.isProse : !/\.[^/]+$/.test(path)
}

function sentence(gaps: Gap[], outcome: string): string | undefined {
  if (gaps.length === 0) return undefined
  const named = gaps.map(({ path, reason }) => `${path} (${reason})`)
  return `${plural(gaps.length, "file was", "files were")} ${outcome}: ${some(named, 3)}. index_status lists them.`
}
