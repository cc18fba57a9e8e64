// Small steps through a template's text. None looks at any part of it more than a few times.
import type { FactsBuilder } from "../../lower/builder"
import { SyntaxNode } from "../../syntax/node"
import type { Range } from "../../syntax/translation"

const BRACKET_OR_SKIPPED =
  /[()[\]{},;]|"(?:\\.|[^"\\\n]){0,2000}"|'(?:\\.|[^'\\\n]){0,2000}'|`[^`]*`|(?<=\s)\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g

/** The next match of a global pattern, or the match of a sticky one, from an offset. */
export function matchFrom(pattern: RegExp, source: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(source)
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length

/** Where `mark` next stands, or else the end of the text. */
export function offsetOf(mark: string, source: string, from: number): number {
  const at = source.indexOf(mark, from)
  return at < 0 ? source.length : at
}

/** What stands inside the bracket at `open`. One that is never closed takes the rest of the text. */
export function insideBracket(source: string, open: number): Range {
  return { start: open + 1, end: nextOutsideBrackets(source, open + 1, "") }
}

/** The parts of a range between those of its separators that no bracket or string holds. */
export function split(source: string, { start, end }: Range, separator: "," | ";"): Range[] {
  const text = source.slice(start, end)
  const parts: Range[] = []
  for (let from = 0; from <= text.length; ) {
    const to = nextOutsideBrackets(text, from, separator)
    parts.push({ start: start + from, end: start + to })
    from = to + 1
  }
  return parts
}

/** The offset of the next `separator`, or of the bracket that closes the one around `from`. */
export function nextOutsideBrackets(source: string, from: number, separator: string): number {
  let depth = 0
  for (let match = matchFrom(BRACKET_OR_SKIPPED, source, from); match; match = BRACKET_OR_SKIPPED.exec(source)) {
    const [token] = match
    if ("([{".includes(token)) depth++
    else if (")]}".includes(token) && depth-- === 0) return match.index
    else if (token === separator && depth === 0) return match.index
  }
  return source.length
}

/** Matches a pattern that has the `d` flag against a range, and gives the range of each group. */
export function groupsIn(source: string, { start, end }: Range, pattern: RegExp): (Range | undefined)[] {
  const indices = pattern.exec(source.slice(start, end))?.indices?.slice(1) ?? []
  return indices.map((group) => group && { start: start + group[0], end: start + group[1] })
}

export function nodeAt({ source, lines }: FactsBuilder, { start, end }: Range): SyntaxNode {
  return new SyntaxNode(
    "slice",
    "",
    undefined,
    source,
    start,
    end,
    lines.lineOf(start),
    lines.lineOf(Math.max(start, end - 1)),
  )
}

/** `seed-packet` and `seed_packet` are `SeedPacket`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_])(\w)/g, (_, letter: string) => letter.toUpperCase())
}
