// Lists of whole numbers, stored so that reading them decodes nothing: each is a typed array, as narrow as its largest
// number allows. The lines `[3, 3, 700]` take two bytes each. A header gives each column's width and length.

export type Column = Uint8Array | Uint16Array | Uint32Array | Float64Array

const COLUMN_TYPES = [Uint8Array, Uint16Array, Uint32Array, Float64Array]
/** A typed array must start at a multiple of its width. */
const ALIGNMENT = 8
const HEADER_BYTES_PER_COLUMN = 8

/** The numbers are from 0 up to 2^53. */
export function packColumns(lists: (number[] | Uint8Array)[]): Uint8Array {
  const columns = lists.map((list) => (Array.isArray(list) ? narrowest(list) : list))
  let offset = columns.length * HEADER_BYTES_PER_COLUMN
  const bytes = new Uint8Array(columns.reduce((sum, { byteLength }) => sum + padded(byteLength), offset))
  new Uint32Array(bytes.buffer).set(columns.flatMap((column) => [column.BYTES_PER_ELEMENT, column.length]))
  for (const { buffer, byteOffset, byteLength } of columns) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset)
    offset += padded(byteLength)
  }
  return bytes
}

/** The columns, under `names` in the order in which they were packed. They share the memory of `packed`. */
export function unpackColumns<Name extends string>(packed: Uint8Array, names: readonly Name[]): Record<Name, Column> {
  const bytes = packed.byteOffset % ALIGNMENT === 0 ? packed : new Uint8Array(packed)
  const buffer = bytes.buffer as ArrayBuffer
  let offset = names.length * HEADER_BYTES_PER_COLUMN
  if (offset > bytes.length) throw cutShort()
  const header = new Uint32Array(buffer, bytes.byteOffset, names.length * 2)
  const columns = {} as Record<Name, Column>
  for (const [at, name] of names.entries()) {
    const width = header[at * 2]!
    const length = header[at * 2 + 1]!
    const Type = COLUMN_TYPES[Math.log2(width)]
    if (!Type || offset + length * width > bytes.length) throw cutShort()
    columns[name] = new Type(buffer, bytes.byteOffset + offset, length)
    offset += padded(length * width)
  }
  return columns
}

/** It is reported like the damage that SQLite finds. */
export function cutShort(): Error {
  return Object.assign(new Error("a stored list is cut short"), { code: "SQLITE_CORRUPT" })
}

function narrowest(list: number[]): Column {
  let largest = 0
  for (let at = 0; at < list.length; at++) if (list[at]! > largest) largest = list[at]!
  if (largest < 2 ** 8) return new Uint8Array(list)
  if (largest < 2 ** 16) return new Uint16Array(list)
  return largest < 2 ** 32 ? new Uint32Array(list) : new Float64Array(list)
}

const padded = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT
