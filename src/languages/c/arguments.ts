import { isWord, LITERAL, type Tokens } from "./tokens"
import type { WordClass } from "./words"

const LEAD_INS = new Set([".", "return", "goto"])
const OPERATORS = new Set("<>=!+-*/%&|^")

/** Makes expressions of whatever is passed to a macro between `open` and `close`: types, operators, nothing at all. */
export function cleanArguments(tokens: Tokens, words: Map<string, WordClass>, open: number, close: number): void {
  const { texts } = tokens
  if (texts[close - 1] === ",") tokens.drop(close - 1)
  for (let first = open + 1, at = first, depth = 0; at <= close; at++) {
    const text = texts[at]
    if (text === "{") depth++
    else if (text === "}") depth--
    else if (text === "(") at = tokens.closer(at) ?? at
    else if (depth === 0 && (text === "," || at === close)) {
      if (at > first) cleanArgument(tokens, words, first, at - 1)
      else if (text === ",") tokens.drop(at)
      first = at + 1
    }
  }
}

function cleanArgument(tokens: Tokens, words: Map<string, WordClass>, first: number, last: number): void {
  const { texts } = tokens
  if (last > first && LEAD_INS.has(tokens.textAt(first))) tokens.drop(first)
  // A number may be a piece of a name, such as `1c`.
  if (last === first && texts[first] === LITERAL && tokens.isMalformed(first)) tokens.replace(first, LITERAL)
  if (OPERATORS.has(tokens.textAt(first)) && (last === first || (last === first + 1 && texts[last] === "="))) {
    tokens.drop(first, last)
    tokens.replace(first, LITERAL)
    return
  }
  const kind = words.get(tokens.textAt(first))
  if (kind !== "tag" && kind !== "type" && kind !== "specifier" && texts[last] !== "*") return
  let name = first
  for (let at = first; at <= last; at++) {
    if (!isWord(texts[at]) && texts[at] !== "*") return
    if (isWord(texts[at]) && !words.has(tokens.textAt(at))) name = at
  }
  tokens.drop(first, name - 1)
  tokens.drop(name + 1, last)
  if (words.has(tokens.textAt(name))) tokens.replace(name, LITERAL)
}
