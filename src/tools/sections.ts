import { largest, sum } from "../query/tally"
import { DEFAULT_BUDGET } from "./define"
import { lines } from "./wording"

export interface Section {
  title: string
  rows: string[]
  /** A last line on what is left out when this many rows are shown, if anything is. */
  more(shown: number): string | false
}

/** A list that has no pages. `remedy` says how to see all of it. */
export function wholeSection(title: string, rows: string[], remedy = "raise budget"): Section {
  return { title, rows, more: (shown) => shown < rows.length && `… and ${rows.length - shown} more: ${remedy}` }
}

/** What an answer's footer may take of its budget. */
const FOOTER = 300

export function roomIn(budget = DEFAULT_BUDGET): number {
  return budget - FOOTER
}

/** The least budget within which these lists are whole, given room for what else the answer says. */
export function budgetFor(sections: Section[], others: number): number {
  const size = sum(sections, ({ title, rows, more }) => lines(title, rows, more(0)).length + 2 * rows.length)
  return Math.ceil((size + others + 2 * FOOTER) / 1000) * 1000
}

/** Several lists within `room` characters. The longest gives up rows first, so that none crowds out another. */
export function fitSections(sections: Section[], room: number): string {
  const parts = sections.map((section) => {
    const rows = section.rows.map((row) => `  ${row}`)
    return { ...section, rows, size: rows.join("\n").length }
  })
  if (parts.length === 0) return ""
  const frame = lines(parts.flatMap(({ title, more }) => [title, `  ${more(0)}  `])).length
  for (let size = frame + sum(parts, (part) => part.size); size > room; ) {
    const longest = largest(parts, (part) => part.size)
    if (longest.rows.length <= 1) break
    const freed = sum(longest.rows.splice(-1), (row) => row.length + 1)
    longest.size -= freed
    size -= freed
  }
  return lines(parts.map(({ title, rows, more }) => lines(title, rows, more(rows.length) && `  ${more(rows.length)}`)))
}
