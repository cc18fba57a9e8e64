import { cutShort } from "../platform/columns"
import { countUpTo } from "../platform/lists"

/** A growing buffer of unsigned variable-length integers. */
export class ByteWriter {
  private buffer = new Uint8Array(4096)
  length = 0

  varint(value: number): void {
    if (this.length + 5 > this.buffer.length) this.reserve(5)
    let rest = value
    for (; rest > 0x7f; rest >>>= 7) this.buffer[this.length++] = (rest & 0x7f) | 0x80
    this.buffer[this.length++] = rest
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length)
    this.buffer.set(bytes, this.length)
    this.length += bytes.length
  }

  /** What was written. It is valid until the next write, which starts afresh. */
  take(): Uint8Array {
    const written = this.buffer.subarray(0, this.length)
    this.length = 0
    return written
  }

  private reserve(extra: number): void {
    if (this.length + extra <= this.buffer.length) return
    const larger = new Uint8Array((this.length + extra) * 2)
    larger.set(this.buffer)
    this.buffer = larger
  }
}

export const varintLength = (value: number): number => (((31 - Math.clz32(value | 1)) / 7) | 0) + 1

export class ByteReader {
  constructor(
    readonly bytes: Uint8Array,
    public offset = 0,
  ) {}

  varint(): number {
    let byte = this.byte()
    let value = byte & 0x7f
    for (let shift = 7; byte > 0x7f; shift += 7) {
      byte = this.byte()
      value |= (byte & 0x7f) << shift
    }
    return value
  }

  /** A damaged length would otherwise have billions of numbers read from beyond the end. */
  private byte(): number {
    const byte = this.bytes[this.offset++]
    if (byte === undefined) throw cutShort()
    return byte
  }
}

export function toBlob(keys: Int32Array): Uint8Array {
  return new Uint8Array(keys.buffer, keys.byteOffset, keys.byteLength)
}

export function fromBlob(blob: Uint8Array): Int32Array {
  const aligned = blob.byteOffset % 4 === 0 ? blob : blob.slice()
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength / 4)
}

export function sortedIncludes(sorted: ArrayLike<number>, value: number): boolean {
  return sorted[countUpTo(sorted, value) - 1] === value
}

export function compress(bytes: Uint8Array | string): Uint8Array {
  // A copy, since the result is a view of a worst-case buffer that would travel between threads whole.
  return new Uint8Array(Bun.zstdCompressSync(bytes, { level: 1 }))
}
