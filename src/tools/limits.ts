// What one call may ask for. The daemon is shared, so no argument may make its memory grow without bound.
// A count is capped, and the answer says how to get the rest: `limit=1000000` gives a page and `nextOffset`.
// A text or a list cannot be cut without changing the question, so one that is too long is refused.
import { CairnError } from "../platform/errors"

/** Of one page. The lines of context around a hit count too. */
export const MAX_ROWS = 50_000
/** Of a text answer, and of the source that a JSON answer quotes. */
export const MAX_ANSWER_LENGTH = 16_000_000
const MAX_TEXT_LENGTH = 100_000
const MAX_LIST_ITEMS = 10_000

const CAPS = new Map([
  ["limit", MAX_ROWS],
  ["budget", MAX_ANSWER_LENGTH],
])
/** A document, which only the size of a request's body limits. */
const DOCUMENT = "content"

export function withinLimits(name: string, value: unknown): unknown {
  if (typeof value === "number") return Math.min(value, CAPS.get(name) ?? value)
  const items: unknown[] = Array.isArray(value) ? value : [value]
  if (items.length > MAX_LIST_ITEMS) {
    const problem = `\`${name}\` has ${items.length} items, and may have ${MAX_LIST_ITEMS}`
    throw new CairnError("invalid_argument", problem, { fix: "name their folders, or ask in parts" })
  }
  if (name !== DOCUMENT && items.some((item) => typeof item === "string" && item.length > MAX_TEXT_LENGTH)) {
    throw new CairnError("invalid_argument", `\`${name}\` is over ${MAX_TEXT_LENGTH} characters`, { fix: "shorten it" })
  }
  return value
}
