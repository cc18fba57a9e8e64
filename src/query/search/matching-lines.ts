import type { Snapshot } from "../../store/snapshot"
import { SiteFilter } from "../site-filter"
import { compilePattern } from "./pattern"
import { type Hit, searchText } from "./text-search"

/** The lines that match a regex or hold a whole word, in the files that pass `accept`; with `most`, only the first. */
export function matchingLines(
  snapshot: Snapshot,
  wanted: RegExp | { word: string },
  accept: (path: string) => boolean,
  most = Number.POSITIVE_INFINITY,
): Hit[] {
  const pattern =
    "word" in wanted ? compilePattern(wanted.word, { word: true }) : compilePattern(wanted.source, { regex: true })
  return searchText(snapshot, { pattern, filter: new SiteFilter(snapshot, accept), definitions: [], needed: most }).hits
}
