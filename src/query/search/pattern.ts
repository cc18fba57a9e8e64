import { CairnError } from "../../platform/errors"
import { type Plan, planRegex } from "./plan"

export interface PatternOptions {
  regex?: boolean
  word?: boolean
  ignoreCase?: boolean
}

export interface Pattern {
  /** Decides whether one line matches. */
  line: RegExp
  /** Finds the lines worth testing in a whole text, or is absent if every line must be tested. */
  prefilter: RegExp | undefined
  plan: Plan
}

export function compilePattern(pattern: string, { regex, word, ignoreCase }: PatternOptions): Pattern {
  const inline = regex === true && pattern.startsWith("(?i)")
  const body = regex ? pattern.slice(inline ? 4 : 0) : pattern.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
  const insensitive = inline || ignoreCase === true
  const { unicode, ignoreCase: folded } = parseRegex(body, insensitive)
  const source = word ? `(?<!\\w)(?:${body})(?!\\w)` : body
  const flags = (folded ? "i" : "") + (unicode ? "u" : "")
  // A lookaround sees past the ends of a line in a whole text, and a class that admits "\n" can make a scan quadratic.
  const isLineBound = !regex || !/\(\?<?!|\(\?-?[ims]|\[\^|\\[DWP]|\\s.*\\S|\\S.*\\s/.test(body)
  return {
    line: new RegExp(source, `${flags}s`),
    prefilter: isLineBound ? new RegExp(regex ? withoutLeadingRepeat(body) : body, `${flags}gm`) : undefined,
    plan: planRegex(body, insensitive, unicode),
  }
}

/** Unicode mode is used only where the pattern needs it, since it refuses harmless escapes such as `\-`. */
export function parseRegex(source: string, ignoreCase = false): RegExp {
  const needsUnicode = /\\[pP]\{|\\u\{|[\u{10000}-\u{10FFFF}]/u.test(source)
  try {
    return new RegExp(source, (ignoreCase ? "i" : "") + (needsUnicode ? "u" : ""))
  } catch (error) {
    const cause = (error as Error).message.replace(/^Invalid regular expression: /, "")
    throw new CairnError(
      "invalid_argument",
      `invalid regex ${JSON.stringify(source)}: ${cause}; escape special characters with a backslash`,
    )
  }
}

/** A line has `\w+x` if and only if it has `\wx`, and the engine need not then run through every word again and again. */
function withoutLeadingRepeat(source: string): string {
  return source.replace(/^(\[[^\]\\]+\]|\\[wdS]|\.)([+*])\??/, (_, atom, repeat) => (repeat === "+" ? atom : ""))
}
