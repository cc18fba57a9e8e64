// The parts of a regex that match one character, read as ripgrep reads them and written for JavaScript's `v` flag.
// `[[:upper:]\pN]` becomes `[[A-Z]\p{N}]`. What cannot be read is a SyntaxError that says why.

import type { Cursor } from "./cursor"

/** Unicode's definition of `\w`. */
export const WORD = String.raw`[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\u200c\u200d]`

const PERL_CLASSES = new Map([
  ["w", WORD],
  ["d", String.raw`\p{Nd}`],
  ["s", String.raw`\p{White_Space}`],
])

const POSIX_CLASSES = new Map([
  ["alnum", "0-9A-Za-z"],
  ["alpha", "A-Za-z"],
  ["ascii", String.raw`\x00-\x7f`],
  ["blank", String.raw`\t `],
  ["cntrl", String.raw`\x00-\x1f\x7f`],
  ["digit", "0-9"],
  ["graph", String.raw`\x21-\x7e`],
  ["lower", "a-z"],
  ["print", String.raw`\x20-\x7e`],
  ["punct", String.raw`\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e`],
  ["space", String.raw`\t-\r `],
  ["upper", "A-Z"],
  ["word", "0-9A-Za-z_"],
  ["xdigit", "0-9A-Fa-f"],
])

const CONTROLS = new Map(Object.entries({ 0: "\0", a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" }))
const SET_OPERATOR = /(?:&&|--|~~)(?!\])/y
const MAX_NESTING = 50

export interface Modes {
  /** `(?-u)` turns it off, which makes `\w`, `\d`, `\s` and `\b` ASCII. */
  unicode: boolean
  /** `(?x)`: spaces and comments are no part of the pattern. */
  verbose: boolean
}

/** Text that matches itself, in a class or outside one. */
export function literal(text: string): string {
  return text.replace(/[^\w\u0080-\uffff]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16).padStart(2, "0")}`)
}

export function skipComments(cursor: Cursor, { verbose }: Modes): void {
  if (verbose) cursor.take(/(?:\s|#.*)+/y)
}

/** One character, plain or escaped. */
export function readCharacter(cursor: Cursor): string {
  if (!cursor.take(/\\/y)) return cursor.takeCharacter()
  const surrogates = cursor.take(/u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})/iy)
  if (surrogates) return String.fromCharCode(...surrogates.slice(1).map((digits) => Number.parseInt(digits, 16)))
  const hex = cursor.take(/[xuU]\{\p{AHex}+\}|x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}/uy)?.[0]
  if (hex) {
    const code = Number.parseInt(hex.replace(/^.\{?/, ""), 16)
    if (code > 0x10ffff) throw new SyntaxError(`\\${hex} is no character`)
    return String.fromCodePoint(code)
  }
  const control = cursor.take(/c([A-Za-z])/y)?.[1]
  if (control) return String.fromCharCode(control.charCodeAt(0) % 32)
  if (cursor.sees(/0\d/y)) throw new SyntaxError("octal escapes are not supported")
  const escaped = cursor.takeCharacter()
  if (escaped === "") throw new SyntaxError("it ends with a backslash")
  if (/[\dA-Za-z]/.test(escaped) && !CONTROLS.has(escaped)) throw new SyntaxError(`there is no escape \\${escaped}`)
  return CONTROLS.get(escaped) ?? escaped
}

/** A class in brackets, or one such as `\w` or `\p{Greek}`, if one comes next. */
export function readSet(cursor: Cursor, modes: Modes): string | undefined {
  if (!cursor.sees(/\[/y)) return readEscapedSet(cursor, modes)
  const start = cursor.at
  // ripgrep refuses `[({[]`, whose last `[` opens a class. Its writer meant the character, as in JavaScript.
  const nested = !cursor.hasUnclosedClass && readBrackets(cursor, modes, MAX_NESTING)
  if (nested) return nested
  cursor.at = start
  cursor.hasUnclosedClass = true
  const flat = readBrackets(cursor, modes, 0)
  if (!flat) throw new SyntaxError("a [ is never closed")
  return flat
}

/** Undefined if it is never closed. */
function readBrackets(cursor: Cursor, modes: Modes, nesting: number): string | undefined {
  const negation = cursor.take(/\[(\^?)/y)?.[1]
  let members = literal(cursor.take(/\]|-+/y)?.[0] ?? "")
  let combine = (right: string): string => right
  for (skipComments(cursor, modes); !cursor.take(/\]/y); skipComments(cursor, modes)) {
    const operator = members && cursor.take(SET_OPERATOR)?.[0]
    if (operator) {
      combine = operation(combine(members), operator)
      members = ""
      continue
    }
    const member = cursor.isAtEnd ? undefined : readMember(cursor, modes, nesting)
    if (member === undefined) return undefined
    members += member
  }
  return `[${negation}${combine(members)}]`
}

function operation(left: string, operator: string): (right: string) => string {
  if (operator === "~~") return (right) => `[[${left}]--[${right}]][[${right}]--[${left}]]`
  return (right) => `[[${left}]${operator}[${right}]]`
}

function readMember(cursor: Cursor, modes: Modes, nesting: number): string | undefined {
  const [, negation, name] = cursor.take(/\[:(\^?)([a-z]+):\]/y) ?? []
  if (name) {
    if (!POSIX_CLASSES.has(name)) throw new SyntaxError(`there is no class [:${name}:]`)
    return `[${negation}${POSIX_CLASSES.get(name)}]`
  }
  if (nesting > 0 && cursor.sees(/\[/y)) return readBrackets(cursor, modes, nesting - 1)
  const set = readEscapedSet(cursor, modes)
  if (set) return set
  const first = literal(readCharacter(cursor))
  const isRange = cursor.take(/-(?![\]-]|\\[wds]|$)/iy)
  return isRange ? `${first}-${literal(readCharacter(cursor))}` : first
}

function readEscapedSet(cursor: Cursor, { unicode }: Modes): string | undefined {
  const [written, letter = "", braced, single] = cursor.take(/\\([wds]|p(?=\{([^}]*)\}|(\w)))/iy) ?? []
  if (!written) return undefined
  const isNegated = letter === letter.toUpperCase()
  const name = braced ?? single
  if (name === undefined) {
    if (!unicode) return written
    const set = PERL_CLASSES.get(letter.toLowerCase())
    return isNegated ? `[^${set}]` : set
  }
  cursor.take(/\{[^}]*\}|\w/y)
  const set = unicodeClass(name.replace("!=", "="))
  return isNegated === name.includes("!=") ? set : `[^${set}]`
}

/** ripgrep takes a script without `Script=`, and ignores case and spaces in names. */
function unicodeClass(written: string): string {
  const name = written.replace(":", "=").replace(/ *= */, "=").trim().replace(/[ -]/g, "_")
  const capitalized = name.toLowerCase().replace(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase())
  const spellings = [
    name,
    capitalized,
    capitalized.replace(/^(Scx?|Gc)=/, (key) => key.toLowerCase()),
    name.toUpperCase(),
  ]
  const known = spellings.flatMap((spelling) => [`\\p{${spelling}}`, `\\p{Script=${spelling}}`]).find(isValid)
  if (!known) throw new SyntaxError(`there is no Unicode class ${written}`)
  return known
}

function isValid(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"))
  } catch {
    return false
  }
}
