// Every name that a file writes, packed into one value: a table of the distinct targets, then a few small integers
// for each use, in the order of the text. `cart.total = 0` is line, column, length, "a certain write", the enclosing
// symbol and the place of `Cart.total` in the table. A row for each would be most of a build's time.

import { ByteReader, ByteWriter, compress, cutShort } from "./bytes"
import { targetKey } from "./keys"
import { type ListRecord, nameKey, UseFlag, UseRole, UseStatus } from "./model"

/** What an import brought in from outside the project: `useEffect` from `react`. */
export interface Library {
  name: string
  from: string
}

export interface Target {
  /** A symbol's key, or else the `nameKey` of `name`. */
  key: number
  /** As it is written, if it is no symbol. */
  name: string | null
  library?: Library
}

export interface UseSite {
  line: number
  column: number
  length: number
  role: UseRole
  status: UseStatus
  flags: number
  /** Counts the file's symbols, or is -1 at its top level. */
  source: number
}

export type StoredUse = UseSite & Target

type PackedName = 0 | string | [written: string, name: string, from: string]

/** The numbers of targets and of uses, and the offset of the names. */
const HEADER_BYTES = 12
const KEY_BYTES = 8
const Column = { line: 0, column: 1, length: 2, traits: 3, source: 4, target: 5 } as const
const COLUMNS = 6
const STATUS_SHIFT = 3
const FLAGS_SHIFT = 6
const THREE_BITS = 7

export class UseListWriter {
  private readonly keys: number[] = []
  private readonly names: PackedName[] = []
  private readonly posted = new Set<number>()
  private readonly isPosted: boolean[] = []
  private readonly body = new ByteWriter()
  private readonly counts = { references: 0, unresolvedCalls: 0, externalCalls: 0 }
  private size = 0
  private line = 0

  /** Returns its place in the table. */
  addTarget({ key, name, library }: Target): number {
    this.names.push(library ? [name ?? "", library.name, library.from] : (name ?? 0))
    if (library) this.posted.add(targetKey(nameKey(library.name)))
    this.isPosted.push(false)
    return this.keys.push(key) - 1
  }

  /** Lines must not descend. */
  add(use: UseSite, target: number): void {
    const { body, counts } = this
    body.varint(use.line - this.line)
    body.varint(use.column)
    body.varint(use.length)
    body.varint(use.role | (use.status << STATUS_SHIFT) | (use.flags << FLAGS_SHIFT))
    body.varint(use.source + 1)
    body.varint(target)
    this.line = use.line
    this.size++
    if (use.role !== UseRole.declare) this.isPosted[target] = true
    if (isReference(use)) counts.references++
    else if (isUntargetedCall(use)) counts[use.status === UseStatus.external ? "externalCalls" : "unresolvedCalls"]++
  }

  finish(): ListRecord {
    const { keys, posted } = this
    for (const [at, key] of keys.entries()) if (this.isPosted[at]) posted.add(targetKey(key))
    const namesOffset = HEADER_BYTES + keys.length * KEY_BYTES + this.body.length
    const bytes = Buffer.concat([
      new Uint8Array(Uint32Array.of(keys.length, this.size, namesOffset).buffer),
      new Uint8Array(new Float64Array(keys).buffer),
      this.body.take(),
      Buffer.from(JSON.stringify(this.names)),
    ])
    return { packed: compress(bytes), postings: new Int32Array(posted), ...this.counts }
  }
}

/** A use of a symbol that is an edge and no call. */
export function isReference({ role, status, flags }: UseSite): boolean {
  return status <= UseStatus.guess && role !== UseRole.call && role !== UseRole.declare && !(flags & UseFlag.repeat)
}

/** A call that has a name, and no target in the project. */
export function isUntargetedCall({ role, status, flags, length }: UseSite): boolean {
  const isNamed = length > 0 && (!(flags & UseFlag.implicit) || (flags & UseFlag.local) !== 0)
  return role === UseRole.call && status > UseStatus.guess && isNamed
}

/** One file's uses. Only those that are asked for become objects. */
export class UseList {
  private readonly bytes: Buffer
  private readonly keys: Float64Array
  private readonly size: number
  private unpackedCells: Int32Array | undefined
  private unpackedNames: PackedName[] | undefined

  constructor(packed: Uint8Array) {
    this.bytes = Bun.zstdDecompressSync(packed)
    const keysEnd = HEADER_BYTES + this.bytes.readUInt32LE(0) * KEY_BYTES
    this.keys = new Float64Array(new Uint8Array(this.bytes.subarray(HEADER_BYTES, keysEnd)).buffer)
    this.size = this.bytes.readUInt32LE(4)
    if (this.size > this.bytes.length) throw cutShort()
  }

  between(firstLine: number, lastLine: number): StoredUse[] {
    const uses: StoredUse[] = []
    for (let row = this.firstRowFrom(firstLine); row < this.size && this.cell(row, Column.line) <= lastLine; row++) {
      uses.push(this.useAt(row))
    }
    return uses
  }

  all(): StoredUse[] {
    return this.between(0, Number.POSITIVE_INFINITY)
  }

  to(key: number): StoredUse[] {
    const targets: number[] = []
    for (let at = this.keys.indexOf(key); at >= 0; at = this.keys.indexOf(key, at + 1)) targets.push(at)
    return this.withTargets(targets)
  }

  /** The uses of the libraries' symbols that have this name, whatever they are called here. */
  ofLibrary(name: string): StoredUse[] {
    return this.withTargets(this.names.flatMap((packed, at) => (Array.isArray(packed) && packed[1] === name ? at : [])))
  }

  private withTargets(targets: number[]): StoredUse[] {
    const uses: StoredUse[] = []
    if (targets.length === 0) return uses
    for (let row = 0; row < this.size; row++) {
      if (targets.includes(this.cell(row, Column.target))) uses.push(this.useAt(row))
    }
    return uses
  }

  private firstRowFrom(line: number): number {
    let [low, high] = [0, this.size]
    while (low < high) {
      const middle = (low + high) >>> 1
      if (this.cell(middle, Column.line) < line) low = middle + 1
      else high = middle
    }
    return low
  }

  private useAt(row: number): StoredUse {
    const traits = this.cell(row, Column.traits)
    const target = this.cell(row, Column.target)
    const status = ((traits >> STATUS_SHIFT) & THREE_BITS) as UseStatus
    const packed = status > UseStatus.guess ? this.names[target] : undefined
    return {
      line: this.cell(row, Column.line),
      column: this.cell(row, Column.column),
      length: this.cell(row, Column.length),
      role: (traits & THREE_BITS) as UseRole,
      status,
      flags: traits >> FLAGS_SHIFT,
      source: this.cell(row, Column.source) - 1,
      key: this.keys[target]!,
      name: Array.isArray(packed) ? packed[0] : packed || null,
      library: Array.isArray(packed) ? { name: packed[1], from: packed[2] } : undefined,
    }
  }

  private cell(row: number, column: number): number {
    this.unpackedCells ??= this.unpackCells()
    return this.unpackedCells[row * COLUMNS + column]!
  }

  private unpackCells(): Int32Array {
    const cells = new Int32Array(this.size * COLUMNS)
    const reader = new ByteReader(this.bytes, HEADER_BYTES + this.keys.byteLength)
    for (let at = 0, line = 0; at < cells.length; at += COLUMNS) {
      line += reader.varint()
      cells[at] = line
      for (let column = 1; column < COLUMNS; column++) cells[at + column] = reader.varint()
    }
    return cells
  }

  private get names(): PackedName[] {
    this.unpackedNames ??= JSON.parse(this.bytes.toString("utf8", this.bytes.readUInt32LE(8))) as PackedName[]
    return this.unpackedNames
  }
}
