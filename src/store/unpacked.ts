// Keeps stored rows once they are unpacked. Unpacking is most of the cost of a search or a count of lines, and
// different questions read the same files. Ids are never reused and these rows never change, so none goes stale.
import { LRUCache } from "lru-cache"

/** For what one question comes back to, as a walk over the graph does. */
const LEAST_KEPT_BYTES = 16 * 2 ** 20
/** About what the objects around one row take. */
const ROW_OVERHEAD_BYTES = 400

export const RowKind = { chunk: 0, chunksOfFile: 1, uses: 2, layout: 3, symbolLines: 4 } as const
type RowKind = (typeof RowKind)[keyof typeof RowKind]
const KINDS = Object.keys(RowKind).length
/** Far more than an index has rows of these kinds. */
const KEYS_PER_INDEX = 2 ** 31

interface Unpacked<T> {
  value: T
  bytes: number
}

/** One allowance for all the indexes that a reader opens. */
export class RowCache {
  readonly rows: LRUCache<number, Unpacked<unknown>>
  opened = 0

  constructor(maxBytes = 0) {
    const maxSize = Math.max(maxBytes, LEAST_KEPT_BYTES)
    this.rows = new LRUCache({ maxSize, sizeCalculation: ({ bytes }) => Math.ceil(bytes) + ROW_OVERHEAD_BYTES })
  }
}

/** The unpacked rows of one open index. */
export class UnpackedRows {
  private readonly firstKey: number

  constructor(private readonly cache = new RowCache()) {
    this.firstKey = cache.opened++ * KEYS_PER_INDEX
  }

  get<T>(kind: RowKind, id: number, unpack: () => Unpacked<T>): T
  get<T>(kind: RowKind, id: number, unpack: () => Unpacked<T> | undefined): T | undefined
  get<T>(kind: RowKind, id: number, unpack: () => Unpacked<T> | undefined): T | undefined {
    const key = this.firstKey + id * KINDS + kind
    const known = this.cache.rows.get(key)
    if (known) return known.value as T
    const unpacked = unpack()
    if (unpacked) this.cache.rows.set(key, unpacked)
    return unpacked?.value
  }
}
