// The arguments that narrow a list of sites, or ask for less of it, and the `files` form of such a list.
import * as v from "valibot"
import { TEST_CHOICES } from "../query/site-filter"
import { byFolder } from "./by-file"
import { choice, text } from "./define"

export const FILTERS = {
  path: v.optional(text("File, folder or glob")),
  tests: v.optional(choice([...TEST_CHOICES]), "include"),
}

export const OUTPUT = v.optional(choice(["lines", "files", "count"]), "lines")

export interface FileCount {
  project?: string
  file: string
  count: number
  /** Of a trace: the lines of the file that are unresolved. */
  unresolved?: number
}

export function fileRows(counts: FileCount[]): string[] {
  return byFolder(
    counts.map((row) => ({ ...row, text: `: ${row.count}${row.unresolved ? `, ${row.unresolved} unresolved` : ""}` })),
  )
}
