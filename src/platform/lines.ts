import { countUpTo } from "./lists"

/** Turns offsets in a text into lines, which count from 1, and columns, which count from 0. */
export class Lines {
  private knownStarts: number[] | undefined

  constructor(readonly text: string) {}

  /** The offset at which a line starts. For one past the last, it is past the end of the text. */
  startOf(line: number): number {
    return this.starts[line - 1] ?? this.text.length + 1
  }

  /** A line's text, without its end. */
  at(line: number): string {
    return this.text.slice(this.startOf(line), this.startOf(line + 1) - 1)
  }

  has(line: number): boolean {
    return this.startOf(line) < this.text.length
  }

  lineOf(offset: number): number {
    return countUpTo(this.starts, offset) || 1
  }

  positionOf(offset: number, line = this.lineOf(offset)): { line: number; column: number } {
    return { line, column: Math.max(0, offset - this.startOf(line)) }
  }

  /** Found on first need, since a search has no hit in most texts. */
  private get starts(): number[] {
    this.knownStarts ??= startsIn(this.text)
    return this.knownStarts
  }
}

function startsIn(text: string): number[] {
  const starts = [0]
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1)
  return starts
}
