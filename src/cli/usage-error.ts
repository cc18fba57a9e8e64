import { distance } from "fastest-levenshtein"
import { CairnError } from "../platform/errors"

export function usageError(message: string): CairnError {
  return new CairnError("invalid_argument", message)
}

/** "did you mean …?" if a known word is close to what was typed, and otherwise the fallback. */
export function suggestion(typed: string, known: string[], fallback: string): string {
  const word = bare(typed)
  const gap = (candidate: string): number =>
    word.length > 1 && bare(candidate).startsWith(word) ? 0.5 : distance(word, bare(candidate))
  const [nearest] = known.toSorted((one, other) => gap(one) - gap(other))
  const isClose = nearest !== undefined && gap(nearest) <= Math.min(word.length / 2, Math.max(2, word.length / 3))
  return isClose ? `did you mean ${nearest}?` : fallback
}

function bare(word: string): string {
  return word.replace(/^-+/, "").toLowerCase()
}
