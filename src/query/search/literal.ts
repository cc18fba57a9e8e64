// Finds plain text in its own case. Most searches and every count of a name's lines are that, and compiling regexes for
// one would cost as much as running them.
import { WORD } from "./regex/sets"

const WORD_CHARACTER = new RegExp(`^${WORD}$`, "v")
const IS_ASCII_WORD = Array.from({ length: 128 }, (_, code) => /\w/.test(String.fromCharCode(code)))

/** Where `literal`, which is not empty, next stands in a text, or -1. With `isWord`, no word may go on around it. */
export function findLiteral(text: string, from: number, literal: string, isWord: boolean): number {
  let at = text.indexOf(literal, from)
  while (isWord && at >= 0 && (hasWordBefore(text, at) || hasWordAt(text, at + literal.length))) {
    at = text.indexOf(literal, at + 1)
  }
  return at
}

function hasWordBefore(text: string, at: number): boolean {
  const isAfterPair = at >= 2 && (text.codePointAt(at - 2) ?? 0) > 0xffff
  return at > 0 && hasWordAt(text, isAfterPair ? at - 2 : at - 1)
}

function hasWordAt(text: string, at: number): boolean {
  const code = text.codePointAt(at)
  if (code === undefined) return false
  return code < IS_ASCII_WORD.length ? IS_ASCII_WORD[code] === true : WORD_CHARACTER.test(String.fromCodePoint(code))
}
