import type { Overlay } from "../../syntax/overlay"
import { Branches, type Position } from "./branches"
import { readDirective } from "./directives"

/** Stands for the text of every string, character and number. */
export const LITERAL = "0"

const QUOTED = /"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\.)*'?/y
const RAW_STRING = /"([^\s()\\]{0,16})\([\s\S]*?(?:\)\1"|$)/y
const NUMBER = /(?:[\w.]|'(?=\w))+/y
const MALFORMED_NUMBER = /^(?!0[xXbB])\d+[a-dg-kA-DG-K]/
const STRING_PREFIX = /^(?:u8|[uUL])?R?$/

const isDigit = (code: number): boolean => code >= 48 && code <= 57
const startsWord = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || code === 36 || code > 160

export const isWord = (text: string | undefined): text is string => text !== undefined && startsWord(text.charCodeAt(0))

/** The tokens of a file's code. Reading them blanks its directives and joins their branches. */
export class Tokens {
  readonly texts: string[] = []
  private readonly starts: number[] = []
  private readonly ends: number[] = []
  /** For each `(`, the index of its `)`. */
  private readonly closers = new Map<number, number>()
  private readonly openParens: number[] = []
  private readonly position: Position = { braces: 0, parens: 0, last: "" }
  private readonly source: string
  /** Where the last scan ended. */
  private scanned = 0

  constructor(private readonly overlay: Overlay) {
    this.source = overlay.source
    this.read()
  }

  /** The text of a token, or "" beyond either end. */
  textAt(index: number): string {
    return this.texts[index] ?? ""
  }

  private startOf(index: number): number {
    return this.starts[index] ?? this.source.length
  }

  private endOf(index: number): number {
    return this.ends[index] ?? this.source.length
  }

  /** Makes one word of the tokens from `first` to `last`, as long as they are. */
  fuse(first: number, last: number): void {
    const start = this.endOf(first)
    const rest = this.source.slice(start, this.endOf(last))
    if (!rest.includes("\n")) this.overlay.write(start, "$".repeat(rest.length))
  }

  /** The index of the `)` for the token at `index`, if that is a `(` that has one. */
  closer(index: number): number | undefined {
    return this.texts[index] === "(" ? this.closers.get(index) : undefined
  }

  /** Blanks the tokens from `first` to `last`. */
  drop(first: number, last = first): void {
    if (last >= first) this.overlay.blank(this.startOf(first), this.endOf(last))
  }

  replace(index: number, character: string): void {
    this.drop(index)
    this.overlay.write(this.startOf(index), character)
  }

  /** Writes over the start of the tokens from `first` to `last`, if there is room on that line. */
  overwrite(first: number, last: number, text: string): void {
    const start = this.startOf(first)
    const end = start + text.length
    if (end <= this.endOf(last) && !this.source.slice(start, end).includes("\n")) this.overlay.write(start, text)
  }

  /** Puts a character into the space after a token, if there is any. */
  append(index: number, character: string): void {
    let at = this.endOf(index)
    while (this.source[at] === "\n" || this.source[at] === "\r") at++
    if (" \t#".includes(this.source[at] ?? "\n")) this.overlay.write(at, character)
  }

  /** Whether a literal starts like a number, but is none. */
  isMalformed(index: number): boolean {
    return MALFORMED_NUMBER.test(this.source.slice(this.starts[index], this.ends[index]))
  }

  endsLine(index: number): boolean {
    const end = this.starts[index + 1]
    if (end === undefined) return true
    for (let at = this.endOf(index); at < end; at++) if (this.source[at] === "\n") return true
    return false
  }

  private read(): void {
    const { source, overlay } = this
    const branches = new Branches(overlay)
    for (let at = 0, end = 0; at < source.length; at = end) {
      const code = source.charCodeAt(at)
      end = at + 1
      if (code <= 32 || code === 92) continue
      if (code === 35) {
        const directive = readDirective(source, at)
        end = directive.end
        overlay.blank(at, end)
        for (const text of branches.directive(directive.name, at, this.position)) this.add(text, at, at++)
        continue
      }
      const text = this.scan(at, code)
      end = this.scanned
      if (branches.skipping) overlay.blank(at, end)
      else if (text) this.add(text, at, end)
    }
  }

  /** The token at `start`, or "" for a comment. */
  private scan(start: number, code: number): string {
    const { source } = this
    let end = start + 1
    if (startsWord(code)) {
      while (startsWord(source.charCodeAt(end)) || isDigit(source.charCodeAt(end))) end++
      const word = source.slice(start, end)
      if (source[end] !== '"' || !STRING_PREFIX.test(word)) return this.upTo(end, word)
      return this.literal(word.endsWith("R") ? RAW_STRING : QUOTED, end)
    }
    if (isDigit(code)) return this.literal(NUMBER, start)
    const first = source.charAt(start)
    const second = source[end]
    if (first === '"' || first === "'") return this.literal(QUOTED, start)
    if (first === "/" && second === "/") return this.upTo(source.indexOf("\n", end) + 1 || source.length, "")
    if (first === "/" && second === "*") return this.upTo(source.indexOf("*/", end + 1) + 1 || source.length, "", 1)
    if (first === ":" && second === ":") return this.upTo(end + 1, "::")
    if (first === "-" && second === ">") return this.upTo(end + 1, "->")
    if (first === "." && source.startsWith("..", end)) return this.upTo(end + 2, "...")
    return this.upTo(end, first)
  }

  private literal(pattern: RegExp, start: number): string {
    pattern.lastIndex = start
    return this.upTo(pattern.test(this.source) ? pattern.lastIndex : start + 1, LITERAL)
  }

  private upTo(end: number, text: string, extra = 0): string {
    this.scanned = Math.min(end + extra, this.source.length)
    return text
  }

  private add(text: string, start: number, end: number): void {
    const { position, openParens, texts } = this
    const opener = text === ")" ? openParens.pop() : undefined
    if (text === "(") openParens.push(texts.length)
    else if (opener !== undefined) this.closers.set(opener, texts.length)
    else if (text === "{") position.braces++
    else if (text === "}") position.braces--
    position.parens = openParens.length
    position.last = text
    texts.push(text)
    this.starts.push(start)
    this.ends.push(end)
  }
}
