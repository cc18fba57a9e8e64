import type { ComponentChildren } from "preact"
import { ALL_ROWS } from "./api"
import { number } from "./format"
import { useKept } from "./visits"

const GROWTH = 4

/** How many rows of a list to ask for. A longer list is asked for whole, so that it comes from one snapshot. */
export function useLimit(name: string, first: number): [limit: number, raise: () => void] {
  const [limit, setLimit] = useKept(`limit of ${name}`, first)
  return [limit, () => setLimit(limit * GROWTH)]
}

export function More({ shown, total, onMore }: { shown: number; total: number; onMore(): void }) {
  if (shown >= total) return null
  return (
    <p class="footnote">
      {`${number(shown)} of ${number(total)}`}
      {shown < ALL_ROWS && (
        <button type="button" onClick={onMore}>
          Show more
        </button>
      )}
    </p>
  )
}

interface PagedProps<Row> {
  name: string
  rows: Row[]
  first: number
  children(shown: Row[]): ComponentChildren
}

/** The start of a list that is all here already. */
export function Paged<Row>({ name, rows, first, children }: PagedProps<Row>) {
  const [limit, raise] = useLimit(name, first)
  return (
    <>
      {children(rows.slice(0, limit))}
      <More shown={limit} total={rows.length} onMore={raise} />
    </>
  )
}

interface Filtering<Row> {
  words: string
  setWords(words: string): void
  rows: Row[]
}

/** The rows that have every word, in any case. */
export function useFilter<Row>(name: string, all: Row[], textOf: (row: Row) => string): Filtering<Row> {
  const [words, setWords] = useKept(`filter of ${name}`, "")
  const wanted = words.toLowerCase().split(/\s+/)
  const rows = all.filter((row) => wanted.every((word) => textOf(row).toLowerCase().includes(word)))
  return { words, setWords, rows }
}

export function Filter({ label, words, setWords, rows }: Filtering<unknown> & { label: string }) {
  return (
    <>
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={words}
        onInput={(event) => setWords(event.currentTarget.value)}
      />
      {words && rows.length === 0 && <p class="notice">Nothing matches.</p>}
    </>
  )
}
