// Every name that a file writes, packed into one value: a table of the distinct targets, then a few small integers
// for each use, in the order of the text. `cart.total = 0` is line, column, length, "a certain write", the enclosing
// symbol and the place of `Cart.total` in the table. A row for each would be most of a build's time.

import { type Column, cutShort, packColumns, unpackColumns } from "../platform/columns"
import { countUpTo } from "../platform/lists"
import { compress } from "./bytes"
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

/** The first two are the table of targets, with the names as JSON. The others have a number for each use. */
const COLUMNS = ["keys", "names", "lines", "columns", "lengths", "traits", "sources", "targets"] as const
const STATUS_SHIFT = 3
const FLAGS_SHIFT = 6
const THREE_BITS = 7

export class UseListWriter {
  private readonly keys: number[] = []
  private readonly names: PackedName[] = []
  private readonly posted = new Set<number>()
  private readonly isPosted: boolean[] = []
  private readonly lines: number[] = []
  private readonly columns: number[] = []
  private readonly lengths: number[] = []
  private readonly traits: number[] = []
  private readonly sources: number[] = []
  private readonly targets: number[] = []
  private readonly counts = { references: 0, unresolvedCalls: 0, externalCalls: 0 }

  /** Returns its place in the table. */
  addTarget({ key, name, library }: Target): number {
    this.names.push(library ? [name ?? "", library.name, library.from] : (name ?? 0))
    if (library) this.posted.add(targetKey(nameKey(library.name)))
    this.isPosted.push(false)
    return this.keys.push(key) - 1
  }

  /** Lines must not descend. */
  add(use: UseSite, target: number): void {
    const { counts } = this
    this.lines.push(use.line)
    this.columns.push(use.column)
    this.lengths.push(use.length)
    this.traits.push(use.role | (use.status << STATUS_SHIFT) | (use.flags << FLAGS_SHIFT))
    this.sources.push(use.source + 1)
    this.targets.push(target)
    if (use.role !== UseRole.declare) this.isPosted[target] = true
    if (isReference(use)) counts.references++
    else if (isUntargetedCall(use)) counts[use.status === UseStatus.external ? "externalCalls" : "unresolvedCalls"]++
  }

  finish(): ListRecord {
    const { keys, posted, lines, columns, lengths, traits, sources, targets } = this
    for (const [at, key] of keys.entries()) if (this.isPosted[at]) posted.add(targetKey(key))
    const names = Buffer.from(JSON.stringify(this.names))
    const bytes = packColumns([keys, names, lines, columns, lengths, traits, sources, targets])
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
  /** How much memory it takes. */
  readonly bytes: number
  private readonly stored: Record<(typeof COLUMNS)[number], Column>
  private unpackedNames: PackedName[] | undefined

  constructor(packed: Uint8Array) {
    const bytes = Bun.zstdDecompressSync(packed)
    this.stored = unpackColumns(bytes, COLUMNS)
    this.bytes = bytes.length + this.stored.names.length * 2
    if (this.stored.targets.length !== this.stored.lines.length) throw cutShort()
  }

  between(firstLine: number, lastLine: number): StoredUse[] {
    const { lines } = this.stored
    const uses: StoredUse[] = []
    for (let row = countUpTo(lines, firstLine - 1); row < lines.length && lines[row]! <= lastLine; row++) {
      uses.push(this.useAt(row))
    }
    return uses
  }

  /** The uses whose names take in one column of a line. */
  at(line: number, column: number): StoredUse[] {
    const { lines, columns, lengths } = this.stored
    const uses: StoredUse[] = []
    for (let row = countUpTo(lines, line - 1); lines[row] === line; row++) {
      const start = columns[row]!
      if (start <= column && column < start + lengths[row]!) uses.push(this.useAt(row))
    }
    return uses
  }

  all(): StoredUse[] {
    return this.between(0, Number.POSITIVE_INFINITY)
  }

  to(key: number): StoredUse[] {
    return this.withTargets(placesOf(this.stored.keys, key))
  }

  /** The uses of the libraries' symbols that have this name, whatever they are called here. */
  ofLibrary(name: string): StoredUse[] {
    return this.withTargets(this.names.flatMap((packed, at) => (Array.isArray(packed) && packed[1] === name ? at : [])))
  }

  private withTargets(targets: number[]): StoredUse[] {
    const rows = targets.flatMap((target) => placesOf(this.stored.targets, target))
    if (targets.length > 1) rows.sort((one, other) => one - other)
    return rows.map((row) => this.useAt(row))
  }

  private useAt(row: number): StoredUse {
    const { keys, lines, columns, lengths, sources, targets } = this.stored
    const traits = this.stored.traits[row]!
    const target = targets[row]!
    const status = ((traits >> STATUS_SHIFT) & THREE_BITS) as UseStatus
    const packed = status > UseStatus.guess ? this.names[target] : undefined
    return {
      line: lines[row]!,
      column: columns[row]!,
      length: lengths[row]!,
      role: (traits & THREE_BITS) as UseRole,
      status,
      flags: traits >> FLAGS_SHIFT,
      source: sources[row]! - 1,
      key: keys[target]!,
      name: Array.isArray(packed) ? packed[0] : packed || null,
      library: Array.isArray(packed) ? { name: packed[1], from: packed[2] } : undefined,
    }
  }

  private get names(): PackedName[] {
    this.unpackedNames ??= JSON.parse(UTF8.decode(this.stored.names)) as PackedName[]
    return this.unpackedNames
  }
}

const UTF8 = new TextDecoder()

function placesOf(column: Column, value: number): number[] {
  const places: number[] = []
  for (let at = column.indexOf(value); at >= 0; at = column.indexOf(value, at + 1)) places.push(at)
  return places
}
