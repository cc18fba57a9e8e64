const [LINE_FEED, SPACE] = [10, 32]

/** Changes to a source text that keep every offset and line. */
export class Overlay {
  private bytes: Buffer | undefined
  private units: Uint16Array | undefined

  constructor(readonly source: string) {}

  blank(start: number, end: number): void {
    const units = this.editable()
    for (let at = start; at < end; at++) if (units[at] !== LINE_FEED) units[at] = SPACE
  }

  /** `text` must fit on the line. */
  write(start: number, text: string): void {
    const units = this.editable()
    for (let at = 0; at < text.length; at++) units[start + at] = text.charCodeAt(at)
  }

  toString(): string {
    return this.bytes?.toString("utf16le") ?? this.source
  }

  private editable(): Uint16Array {
    this.bytes ??= Buffer.from(this.source, "utf16le")
    this.units ??= new Uint16Array(this.bytes.buffer, this.bytes.byteOffset, this.source.length)
    return this.units
  }
}
