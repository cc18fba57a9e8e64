import type { Snapshot } from "../../store/snapshot"
import type { Hit } from "../search/text-search"
import type { SiteFilter } from "../site-filter"
import { detached, siteText } from "../source-text"
import { linesNaming, type Standing, type Subject } from "./standing"

/** Every line on which a name stands as a whole word, each counted once. */
export interface Coverage {
  name: string
  here: number
  unexplained: number
  elsewhere: number
  external: number
  prose: number
  total: number
  /** False if counting stopped at `MAX_LINES`. */
  exact: boolean
}

export const MAX_LINES = 100_000

const COUNTED_AS = {
  here: "here",
  unexplained: "unexplained",
  elsewhere: "elsewhere",
  external: "external",
  string: "prose",
  comment: "prose",
  document: "prose",
} as const satisfies Record<Standing, keyof Coverage>

export function cover(
  snapshot: Snapshot,
  subject: Subject,
  filter: SiteFilter,
): { coverage: Coverage; unexplained: Hit[] } {
  const counts = { here: 0, unexplained: 0, elsewhere: 0, external: 0, prose: 0, total: 0 }
  const unexplained: Hit[] = []
  let exact = true
  for (const line of linesNaming(snapshot, subject, filter)) {
    exact = counts.total < MAX_LINES
    if (!exact) break
    counts.total++
    counts[COUNTED_AS[line.standing]]++
    if (line.standing === "unexplained")
      unexplained.push({ ...line, text: detached(siteText(line.text, subject.name)) })
  }
  return { coverage: { name: subject.name, ...counts, exact }, unexplained }
}
