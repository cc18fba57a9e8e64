import type { Declared, SymbolKind } from "../../ir/facts"
import { commentText, signatureFrom } from "../../syntax/summary"
import type { FactsBuilder } from "../legacy-builder"

const MAX_NAME = 120
const MAX_DOC_LINES = 20

/** Collects the declarations of a file that is scanned without a grammar. */
export class Outline {
  private readonly lineStarts = [0]

  constructor(
    private readonly facts: FactsBuilder,
    /** Matches a line that is all comment. */
    private readonly commentLine?: RegExp,
  ) {
    const { source } = facts
    for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) this.lineStarts.push(at + 1)
  }

  get size(): number {
    return this.facts.decls.length
  }

  /** Declares what starts at the offset `start`. It ends with that line until `close` says otherwise. */
  open(name: string, kind: SymbolKind, start: number, parent?: Declared): Declared {
    const { source, decls } = this.facts
    const line = this.lineOf(start)
    const end = (this.lineStarts[line] ?? source.length + 1) - 1
    const docStart = this.docStart(line)
    const decl: Declared = {
      name: name.replace(/\s+/g, " ").trim().slice(0, MAX_NAME).toWellFormed(),
      kind,
      parent: parent?.index ?? -1,
      flags: 0,
      index: decls.length,
      line,
      startLine: line,
      endLine: line,
      start: docStart ?? start,
      end,
      signature: signatureFrom(source.slice(start, Math.min(end, start + 400))),
      doc: docStart === undefined ? undefined : commentText(source.slice(docStart, this.lineStarts[line - 1])),
    }
    decls.push(decl)
    return decl
  }

  /** Ends a declaration with the last text before the offset `end`. */
  close(decl: Declared, end: number): void {
    let last = end
    while (last > decl.start + 1 && this.facts.source[last - 1]! <= " ") last--
    decl.end = last
    decl.endLine = Math.max(decl.line, this.lineOf(last - 1))
  }

  private docStart(line: number): number | undefined {
    const { commentLine, lineStarts, facts } = this
    let first = line - 1
    while (
      first > Math.max(0, line - MAX_DOC_LINES) &&
      commentLine?.test(facts.source.slice(lineStarts[first - 1], lineStarts[first]))
    )
      first--
    return first < line - 1 ? lineStarts[first] : undefined
  }

  private lineOf(offset: number): number {
    let [low, high] = [0, this.lineStarts.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (this.lineStarts[middle]! <= offset) low = middle + 1
      else high = middle
    }
    return low
  }
}

/** Nests declarations by a number, such as a heading's level: each ends where one no deeper starts. */
export class Levels {
  private readonly stack: { level: number; decl: Declared }[] = []

  constructor(private readonly outline: Outline) {}

  /** Closes all that is at `level` or deeper, and returns how many stay open. */
  closeTo(level: number, end: number): number {
    while ((this.stack.at(-1)?.level ?? -1) >= level) this.outline.close(this.stack.pop()!.decl, end)
    return this.stack.length
  }

  open(level: number, name: string, kind: SymbolKind, start: number): void {
    this.closeTo(level, start)
    this.stack.push({ level, decl: this.outline.open(name, kind, start, this.stack.at(-1)?.decl) })
  }
}

/** Each line with its offset. */
export function* linesOf(source: string): Generator<[text: string, start: number]> {
  let start = 0
  for (const text of source.split("\n")) {
    yield [text, start]
    start += text.length + 1
  }
}
