import { expect, test } from "bun:test"
import fc from "fast-check"
import { Family } from "../../src/store/keys"
import { PostingsReader, segmentsOf } from "../../src/store/postings"
import { PostingsWriter } from "../../src/store/postings-writer"
import { TestIndex } from "./support"

/** At both ends of a row of postings, and of the range of keys. */
const KEYS = [0, 1, 63, 64, 70_000, 2 ** 20 - 1]

const listsIn = (db) => KEYS.map((key) => new PostingsReader(db, Family.text).list(key).documents())
const expectedLists = (documents) =>
  KEYS.map((key) => [...documents.keys()].filter((id) => documents.get(id).includes(key)))

test("lists are the same whether their documents are recent, in segments or compacted", () => {
  const batch = fc.record({
    documents: fc.array(fc.subarray(KEYS), { maxLength: 4 }),
    step: fc.constantFrom("flush", "writeSegment", "compact"),
  })
  const holds = (batches) => {
    using index = new TestIndex()
    const documents = new Map()
    let id = 0
    for (const { documents: added, step } of batches) {
      const writer = new PostingsWriter(index.db, Family.text)
      for (const keys of added) {
        id += 101 // gaps of more than one byte arise
        documents.set(id, keys)
        writer.add(id, Int32Array.from(keys))
      }
      if (step === "compact") for (const known of documents.keys()) if (known % 3 === 0) documents.delete(known)
      writer[step]((known) => documents.has(known))
      expect(listsIn(index.db)).toEqual(expectedLists(documents))
      const even = Array.from({ length: 12 }, (_, at) => at * 202)
      const common = KEYS.map((key) => new PostingsReader(index.db, Family.text).list(key).among(even))
      expect(common).toEqual(expectedLists(documents).map((list) => list.filter((known) => even.includes(known))))
    }
  }
  fc.assert(fc.property(fc.array(batch, { minLength: 2, maxLength: 5 }), holds), { seed: 1, numRuns: 12 })
})

test("small segments are merged, and lose nothing", () => {
  using index = new TestIndex()
  const documents = new Map()
  for (let round = 0; round < 8; round++) {
    const writer = new PostingsWriter(index.db, Family.text)
    for (let count = 0; count < 1001; count++) {
      const keys = [KEYS[count % KEYS.length]]
      documents.set(documents.size + 1, keys)
      writer.add(documents.size, Int32Array.from(keys))
    }
    writer.flush()
  }
  expect(segmentsOf(index.db, Family.text)).toMatchObject([{ entries: 8008 }])
  expect(listsIn(index.db)).toEqual(expectedLists(documents))
})
