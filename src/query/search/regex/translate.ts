// Agents write ripgrep's regexes, and the engine here is JavaScript's, which reads `\A` as "A" and `[[:upper:]]` as a
// class followed by "]". So a pattern is cut into pieces, and each is written anew for the `v` flag, under which
// JavaScript refuses what it does not know. Lookarounds and backreferences, which ripgrep lacks, pass through.

import { Cursor } from "./cursor"
import { literal, type Modes, readCharacter, readSet, skipComments, WORD } from "./sets"

export interface Piece {
  kind: "character" | "set" | "repeat" | "boundary" | "syntax"
  source: string
  /** Of a boundary: the same for ASCII text, where the engine's own `\b` is right and much quicker. */
  ascii?: string
  /** Something that matches wherever it does, and costs less. */
  loose?: string
}

interface Group extends Modes {
  /** Opens the group that stands for `(?i)` or `(?-i)`, which holds in each alternative until this group ends. */
  reopening?: string
}

/** Each of these may stand for a table of Unicode, or deepen the nesting. */
const COSTLY = /(?<!\\)[[(]|\\[bdpsw<>]/gi
const MAX_COSTLY = 1000

const WORD_START = `(?<!${WORD})(?=${WORD})`
const WORD_END = `(?<=${WORD})(?!${WORD})`

const boundary = (source: string, ascii: string, loose = ""): Piece => ({
  kind: "boundary",
  source: `(?:${source})`,
  ascii: `(?:${ascii})`,
  loose,
})
export const NO_WORD_BEFORE = boundary(`(?<!${WORD})`, "(?<!\\w)")
export const NO_WORD_AFTER = boundary(`(?!${WORD})`, "(?!\\w)")

const BOUNDARIES = new Map([
  ["b", boundary(`${WORD_START}|${WORD_END}`, "\\b")],
  ["B", boundary(`(?!${WORD_START}|${WORD_END})`, "\\B")],
  ["b{start}", boundary(WORD_START, "\\b(?=\\w)")],
  ["b{end}", boundary(WORD_END, "\\b(?!\\w)")],
  ["b{start-half}", NO_WORD_BEFORE],
  ["b{end-half}", NO_WORD_AFTER],
  // Boundaries to ripgrep, and plain signs to whoever writes `Vec\<u8\>`. Both are found.
  ["<", boundary(`<|${WORD_START}`, "<|\\b(?=\\w)", "(?:<?)")],
  [">", boundary(`>|${WORD_END}`, ">|\\b(?!\\w)", "(?:>?)")],
])

/** No piece matches a line break unless it spells one. Throws a SyntaxError. */
export function translate(pattern: string): Piece[] {
  if ((pattern.match(COSTLY)?.length ?? 0) > MAX_COSTLY) {
    throw new SyntaxError(`it has over ${MAX_COSTLY} groups, classes and boundaries`)
  }
  const cursor = new Cursor(pattern)
  const pieces: Piece[] = []
  const outer: Group[] = []
  let group: Group = { unicode: true, verbose: false }
  const write = (source: string): number => pieces.push({ kind: "syntax", source })
  const closeSwitch = (): string => (group.reopening ? ")" : "")
  for (; !cursor.isAtEnd; skipComments(cursor, group)) {
    const [, flags, ending] = cursor.take(/\(\?([A-Za-z-]+)([:)])/y) ?? []
    const opening = flags ? caseGroup(flags) : cursor.take(/\((?:\?(?:[:=!]|<[=!]|P?<[^>]*>))?/y)?.[0]
    if (flags && ending === ")") {
      write(closeSwitch())
      group = { ...withFlags(group, flags), reopening: caseGroup(flags) === "(?:" ? group.reopening : caseGroup(flags) }
      write(group.reopening ?? "")
    } else if (opening) {
      outer.push(group)
      group = withFlags(group, flags ?? "")
      write(opening.replace("?P", "?"))
    } else if (cursor.take(/\|/y)) {
      write(`${closeSwitch()}|${group.reopening ?? ""}`)
    } else if (cursor.take(/\)/y)) {
      write(`${closeSwitch()})`)
      const enclosing = outer.pop()
      if (!enclosing) throw new SyntaxError("a ) closes nothing")
      group = enclosing
    } else {
      pieces.push(readPiece(cursor, group))
    }
  }
  write(closeSwitch())
  return pieces
}

/** Only `i` is left to the engine: `m`, `s`, `R` and `U` cannot change whether a single line matches. */
function caseGroup(flags: string): string {
  const unknown = flags.match(/[^imsxuUR-]/)
  if (unknown) throw new SyntaxError(`there is no flag ${unknown}`)
  if (!flags.includes("i")) return "(?:"
  return /-.*i/.test(flags) ? "(?-i:" : "(?i:"
}

function withFlags({ unicode, verbose }: Modes, flags: string): Modes {
  const [on = "", off = ""] = flags.split("-")
  const state = (flag: string, before: boolean): boolean => (before || on.includes(flag)) && !off.includes(flag)
  return { unicode: state("u", unicode), verbose: state("x", verbose) }
}

function readPiece(cursor: Cursor, modes: Modes): Piece {
  const repeat = cursor.take(/(?:[*+?]|\{ *\d+ *(?:, *\d* *)?\})\??/y)?.[0]
  if (repeat) return { kind: "repeat", source: repeat.replaceAll(" ", "") }
  if (cursor.sees(/\{,\d+\}/y)) throw new SyntaxError("a repetition needs its least count, as in {0,3}")
  if (cursor.take(/\^|\\A/y)) return { kind: "syntax", source: "^" }
  if (cursor.take(/\$|\\[zZ]/y)) return { kind: "syntax", source: "$" }
  if (cursor.take(/\./y)) return { kind: "set", source: "[^\\n]" }
  const backreference = cursor.take(/\\(?:[1-9]\d*|k<[^>]*>)/y)?.[0]
  if (backreference) return { kind: "syntax", source: `(?:${backreference})` }
  const edge = BOUNDARIES.get(cursor.take(/\\(b\{(?:start|end)(?:-half)?\}|[bB<>])/y)?.[1] ?? "")
  if (edge) return modes.unicode ? edge : { ...edge, source: edge.ascii ?? edge.source }
  const set = readSet(cursor, modes)
  if (set === WORD) return { kind: "set", source: WORD, loose: "[\\w\\x80-\\u{10ffff}]" }
  if (set) return { kind: "set", source: withinLine(set) }
  return { kind: "character", source: literal(readCharacter(cursor)) }
}

function withinLine(set: string): string {
  // A subtraction from so wide a set takes the engine a tenth of a second to fold.
  if (set.startsWith("[^")) return `[^\\n${set.slice(2)}`
  const mayHoldLineBreak = new RegExp(set, "v").test("\n")
  return mayHoldLineBreak ? `[${set}--\\n]` : set
}
