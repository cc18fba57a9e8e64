import { CairnError, messageOf } from "../../platform/errors"
import { findLiteral } from "./literal"
import { type Plan, planLiteral, planRegex } from "./plan"
import { repeatsGroup, type Searcher, searcher, startsOf } from "./regex/searcher"
import { literal } from "./regex/sets"
import { NO_WORD_AFTER, NO_WORD_BEFORE, type Piece, translate } from "./regex/translate"

export interface PatternOptions {
  regex?: boolean
  word?: boolean
  ignoreCase?: boolean
}

export interface Pattern {
  /** Whether one line matches. */
  matches(line: string): boolean
  /** Where the matches in one line start. */
  columnsIn(line: string): number[]
  /** An offset in the next line of a whole text that is worth testing. After "any", each line must be tested. */
  scan(text: string, from: number): number | "none" | "any"
  plan: Plan
  /** It asks for a line's end as a character, which no line holds. */
  needsLineEnd: boolean
  /** Counts the lines that `matches` denied only because the engine gave up on them. */
  undecided: number
}

const NOT_ASCII = /[\u0080-\uffff]/
const LINE_ENDS = [literal("\n"), literal("\r")]

/** A regex is in ripgrep's dialect. One that cannot be read is refused, with the reason. */
export function compilePattern(pattern: string, options: PatternOptions): Pattern {
  try {
    const isPlain = !options.regex && !options.ignoreCase && pattern !== "" && pattern.isWellFormed()
    return isPlain ? plainPattern(pattern, options.word ?? false) : compile(pattern, options)
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
    const cause = messageOf(error).replace(/^Invalid regular expression: /, "")
    const fix = "escape special characters with a backslash"
    throw new CairnError("invalid_argument", `invalid regex ${JSON.stringify(pattern)}: ${cause}`, { fix })
  }
}

function plainPattern(pattern: string, isWord: boolean): Pattern {
  const find = (text: string, from: number): number => findLiteral(text, from, pattern, isWord)
  return {
    matches: (line) => find(line, 0) >= 0,
    columnsIn(line) {
      const columns: number[] = []
      for (let at = find(line, 0); at >= 0; at = find(line, at + pattern.length)) columns.push(at)
      return columns
    },
    scan(text, from) {
      const at = find(text, from)
      return at < 0 ? "none" : at
    },
    plan: planLiteral(pattern, isWord),
    needsLineEnd: LINE_ENDS.includes(literal(pattern)),
    undecided: 0,
  }
}

function compile(pattern: string, { regex, word, ignoreCase = false }: PatternOptions): Pattern {
  const body: Piece[] = regex ? translate(pattern) : [{ kind: "character", source: literal(pattern) }]
  const flags = `${ignoreCase ? "i" : ""}${regex ? "v" : "u"}`
  const mayTire = repeatsGroup(body)
  const written = (form: "source" | "ascii"): Searcher => {
    const source = sourceOf(body, form)
    return searcher(word ? `${NO_WORD_BEFORE[form]}(?:${source})${NO_WORD_AFTER[form]}` : source, flags, mayTire)
  }
  const forAscii = written("ascii")
  const hasBoundary = word || body.some(({ kind }) => kind === "boundary")
  let forAny = hasBoundary ? undefined : forAscii
  const searcherFor = (line: string): Searcher => {
    if (!hasBoundary || !NOT_ASCII.test(line)) return forAscii
    forAny ??= written("source")
    return forAny
  }
  // To loosen what must not match would tighten the whole.
  const hasNegation = body.some(({ source }) => source === "(?!" || source === "(?<!")
  const loose = body.filter((piece, at) => (piece.kind === "repeat" ? body[at - 1] : piece)?.loose !== "")
  const roughSource = sourceOf(withoutLeadingRepeat(loose), "loose")
  const prefilter = hasNegation ? undefined : searcher(roughSource, `${flags}m`, mayTire)
  const compiled: Pattern = {
    matches(line) {
      const found = searcherFor(line)(line, 0)
      if (found === "undecided") compiled.undecided++
      return Array.isArray(found)
    },
    columnsIn: (line) => startsOf(searcherFor(line), line),
    scan(text, from) {
      if (!prefilter) return "any"
      const found = prefilter(text, from)
      if (found === "undecided") return "any"
      return found === "none" ? found : found.index
    },
    plan: planRegex(sourceOf(loose, "loose"), ignoreCase),
    needsLineEnd: body.some((piece, at) => LINE_ENDS.includes(piece.source) && !isOptional(body[at + 1])),
    undecided: 0,
  }
  return compiled
}

function sourceOf(pieces: Piece[], form: "source" | "ascii" | "loose"): string {
  return pieces.map((piece) => piece[form] ?? piece.source).join("")
}

function isOptional(repeat: Piece | undefined): boolean {
  return repeat?.kind === "repeat" && /^(\?|\*|\{0)/.test(repeat.source)
}

/** A line has `\w+x` if and only if it has `\wx`, and the engine need not then run through every word again and again. */
function withoutLeadingRepeat(pieces: Piece[]): Piece[] {
  const [first, repeat, ...rest] = pieces
  if (first?.kind !== "set" || repeat?.kind !== "repeat") return pieces
  if (isOptional(repeat)) return rest
  return repeat.source.startsWith("+") ? [first, ...rest] : pieces
}
