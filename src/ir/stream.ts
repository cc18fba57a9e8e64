// The bytes under every stored part of the IR: a run of small integers, then the distinct strings that they name.

const STRINGS_OFFSET_BYTES = 4
const MAX_VARINT_BYTES = 5

export class StreamWriter {
  private bytes = Buffer.allocUnsafe(4096)
  private length = STRINGS_OFFSET_BYTES
  private readonly strings = new Map<string, number>()

  /** A whole number from 0, in as few bytes as it needs. */
  count(value: number): void {
    if (this.length + MAX_VARINT_BYTES > this.bytes.length) this.bytes = Buffer.concat([this.bytes], this.length * 2)
    let rest = value
    for (; rest > 0x7f; rest >>>= 7) this.bytes[this.length++] = (rest & 0x7f) | 0x80
    this.bytes[this.length++] = rest
  }

  /** A number of either sign. */
  integer(value: number): void {
    this.count(unsigned(value))
  }

  flag(value: boolean): void {
    this.count(Number(value))
  }

  string(text: string): void {
    this.count(this.numberOf(text))
  }

  /** What `string` would write. */
  numberOf(text: string): number {
    return this.strings.get(text) ?? this.strings.getOrInsert(text, this.strings.size)
  }

  list<T>(items: readonly T[], write: (item: T) => void): void {
    this.count(items.length)
    for (const item of items) write(item)
  }

  finish(): Uint8Array {
    this.bytes.writeUInt32LE(this.length)
    const strings = Buffer.from(JSON.stringify([...this.strings.keys()]))
    return Buffer.concat([this.bytes.subarray(0, this.length), strings])
  }
}

export class StreamReader {
  private readonly bytes: Buffer
  private readonly end: number
  private readonly strings: string[]
  private at = STRINGS_OFFSET_BYTES

  constructor(bytes: Uint8Array) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    this.end = this.bytes.readUInt32LE()
    this.strings = JSON.parse(this.bytes.toString("utf8", this.end))
  }

  count(): number {
    let value = 0
    for (let shift = 0; this.at < this.end; shift += 7) {
      const byte = this.bytes[this.at++]!
      value |= (byte & 0x7f) << shift
      if (byte < 0x80) return value >>> 0
    }
    throw damaged()
  }

  integer(): number {
    const folded = this.count()
    return (folded >>> 1) ^ -(folded & 1)
  }

  flag(): boolean {
    return this.count() !== 0
  }

  string(): string {
    return this.oneOf(this.strings)
  }

  /** The item whose position was written. */
  oneOf<T>(items: readonly T[]): T {
    const item = items[this.count()]
    if (item === undefined) throw damaged()
    return item
  }

  list<T>(read: () => T): T[] {
    const items: T[] = []
    for (let left = this.count(); left > 0; left--) items.push(read())
    return items
  }
}

/** Small numbers of either sign become small numbers: 0, -1, 1, -2 become 0, 1, 2, 3. */
export const unsigned = (value: number): number => ((value << 1) ^ (value >> 31)) >>> 0

export const damaged = (): Error => new Error("the stored facts of a file are damaged")
