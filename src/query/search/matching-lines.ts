import type { Snapshot } from "../../store/snapshot"
import { compilePattern } from "./pattern"
import { type Hit, searchText } from "./text-search"

/** The lines that match a regex, in the files that pass `accept`; with `most`, only the first. */
export function matchingLines(
  snapshot: Snapshot,
  { source, ignoreCase }: RegExp,
  accept: (path: string) => boolean,
  most = Number.POSITIVE_INFINITY,
): Hit[] {
  const pattern = compilePattern(source, { regex: true, ignoreCase })
  return searchText(snapshot, { pattern, accept, definitions: [], needed: most }).hits
}
