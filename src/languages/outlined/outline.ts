import type { Declared, SymbolKind } from "../../ir/facts"
import type { FactsBuilder } from "../../lower/builder"
import { commentText, signatureFrom } from "../../syntax/summary"

const MAX_NAME = 120
const MAX_DOC_LINES = 20

/** Collects the declarations of a file that is scanned without a grammar. */
export class Outline {
  constructor(
    private readonly facts: FactsBuilder,
    /** Matches a line that is all comment. */
    private readonly commentLine?: RegExp,
  ) {}

  get size(): number {
    return this.facts.decls.length
  }

  /** Declares what starts at the offset `start`. It ends with that line until `close` says otherwise. */
  open(name: string, kind: SymbolKind, start: number, parent?: Declared): Declared {
    const { source, decls, lines } = this.facts
    const line = lines.lineOf(start)
    const end = lines.startOf(line + 1) - 1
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
      doc: docStart === undefined ? undefined : commentText(source.slice(docStart, lines.startOf(line))),
    }
    decls.push(decl)
    return decl
  }

  /** Ends a declaration with the last text before the offset `end`. */
  close(decl: Declared, end: number): void {
    let last = end
    while (last > decl.start + 1 && this.facts.source.charAt(last - 1) <= " ") last--
    decl.end = last
    decl.endLine = Math.max(decl.line, this.facts.lines.lineOf(last - 1))
  }

  private docStart(line: number): number | undefined {
    const { source, lines } = this.facts
    const isComment = (at: number): boolean | undefined =>
      this.commentLine?.test(source.slice(lines.startOf(at), lines.startOf(at + 1)))
    let first = line
    while (first > Math.max(1, line - MAX_DOC_LINES + 1) && isComment(first - 1)) first--
    return first < line ? lines.startOf(first) : undefined
  }
}

/** Nests declarations by a number, such as a heading's level: each ends where one no deeper starts. */
export class Levels {
  private readonly stack: { level: number; decl: Declared }[] = []

  constructor(private readonly outline: Outline) {}

  /** Closes all that is at `level` or deeper, and returns how many stay open. */
  closeTo(level: number, end: number): number {
    const kept = this.stack.findLastIndex((open) => open.level < level) + 1
    for (const { decl } of this.stack.splice(kept)) this.outline.close(decl, end)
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
