import { expect, test } from "bun:test"
import { packColumns, unpackColumns } from "../../src/platform/columns"

const LISTS = { empty: [], small: [0, 255, 7], wide: [256, 65_535], wider: [65_536], keys: [2 ** 32, 2 ** 53 - 1] }
const packed = packColumns(Object.values(LISTS))

test("each column is as narrow as its numbers allow, wherever its bytes lie", () => {
  for (const bytes of [packed, Uint8Array.of(0, ...packed).subarray(1)]) {
    const columns = Object.values(unpackColumns(bytes, Object.keys(LISTS)))
    expect(columns.map((column) => [...column])).toEqual(Object.values(LISTS))
    expect(columns.map((column) => column.BYTES_PER_ELEMENT)).toEqual([1, 1, 2, 4, 8])
  }
})

test("columns that are cut short are refused", () => {
  for (const length of [0, 20, packed.length - 1]) {
    expect(() => unpackColumns(packed.subarray(0, length), Object.keys(LISTS))).toThrow("cut short")
  }
})
