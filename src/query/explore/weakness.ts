import { best, sum } from "../tally"
import { Matcher } from "./matcher"
import type { Pool, Ranked } from "./pool"
import type { AskedWord } from "./question"
import { WEIGHTS } from "./weights"

export interface Weakness {
  /** The words of the question that no code has. */
  unknownWords: string[]
}

const JUDGED_SYMBOLS = 3
/** No symbol has all the words of a long report. */
const JUDGED_WORDS = 8

/** Defined if nothing points at the best symbols, and each has little of the question. */
export function weaknessOf({ candidates }: Pool, ranked: Ranked[], asked: AskedWord[]): Weakness | undefined {
  const judged = ranked.slice(0, JUDGED_SYMBOLS)
  if (judged.length === 0 || judged.some(({ why }) => why.exact >= WEIGHTS.weak.exact)) return undefined
  const matcher = new Matcher(best(candidates.words, (word) => Math.max(...word.values()), JUDGED_WORDS))
  const held = Math.max(...judged.map((entry) => matcher.share(textOf(entry))))
  const known = 1 - sum(candidates.unknown, ({ stress }) => stress) / sum(asked, ({ stress }) => stress)
  if (held * known >= WEIGHTS.weak.share) return undefined
  return { unknownWords: candidates.unknown.map(({ spelling }) => spelling) }
}

function textOf({ symbol, lines }: Ranked): string {
  return [symbol.file, symbol.container, ...lines.map(({ text }) => text)].join("\n")
}
