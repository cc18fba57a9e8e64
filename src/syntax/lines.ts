/** Turns offsets in a text into lines, which count from 1, and columns, which count from 0. */
export class Lines {
  private readonly starts = [0]

  constructor(private readonly source: string) {
    for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) this.starts.push(at + 1)
  }

  /** The offset at which a line starts. For one past the last, it is past the end of the text. */
  startOf(line: number): number {
    return this.starts[line - 1] ?? this.source.length + 1
  }

  lineOf(offset: number): number {
    let low = 1
    let high = this.starts.length
    while (low < high) {
      const middle = (low + high + 1) >> 1
      if (this.startOf(middle) <= offset) low = middle
      else high = middle - 1
    }
    return low
  }

  positionOf(offset: number, line = this.lineOf(offset)): { line: number; column: number } {
    return { line, column: Math.max(0, offset - this.startOf(line)) }
  }
}
