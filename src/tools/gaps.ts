import { lacksText } from "../indexer/read-file"
import { incompleteFiles } from "../store/files"
import type { Snapshot } from "../store/snapshot"
import { plural, some } from "./wording"

/** A sentence on the files that could explain an empty answer about text, or about symbols, if there are any. */
export function gapNote(
  snapshot: Snapshot,
  about: "text" | "symbols",
  accept: (path: string) => boolean = () => true,
): string | undefined {
  const gaps = incompleteFiles(snapshot).filter(
    (file) => file.reason !== "binary" && (about === "symbols" || lacksText(file)) && accept(file.path),
  )
  if (gaps.length === 0) return undefined
  const named = gaps.map(({ path, reason }) => `${path} (${reason})`)
  const count = plural(gaps.length, "file was", "files were")
  const outcome = about === "text" ? "skipped" : "skipped or not fully parsed"
  return `${count} ${outcome}: ${some(named, 3)}. index_status lists them.`
}
