// When the engine tires of backtracking through a repeated group, it reports that there is no match. So such a regex
// gets one more alternative, which matches at the end of any text. Then it fails only if the engine gave up.

import type { Piece } from "./translate"

export type Searcher = (text: string, from: number) => RegExpExecArray | "none" | "undecided"

/** Its capture comes last, so that backreferences keep their numbers. */
const AT_THE_END = "(?![^])()"

export function repeatsGroup(pieces: Piece[]): boolean {
  return pieces.some(({ kind }, at) => kind === "repeat" && pieces[at - 1]?.source.endsWith(")"))
}

/** Throws a SyntaxError, which speaks of the regex as it was written. */
export function searcher(source: string, flags: string, mayTire: boolean): Searcher {
  const asWritten = new RegExp(source, `${flags}g`)
  const regex = mayTire ? new RegExp(`${source}|${AT_THE_END}`, asWritten.flags) : asWritten
  return (text, from) => {
    regex.lastIndex = from
    const match = regex.exec(text)
    if (!mayTire) return match ?? "none"
    if (!match) return "undecided"
    return match.at(-1) === undefined ? match : "none"
  }
}

/** An empty match ends the list. */
export function startsOf(search: Searcher, line: string): number[] {
  const starts: number[] = []
  let match = search(line, 0)
  while (Array.isArray(match)) {
    starts.push(match.index)
    match = match[0] ? search(line, match.index + match[0].length) : "none"
  }
  return starts
}
