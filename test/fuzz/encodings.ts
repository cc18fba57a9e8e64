// What the index stores: a file's facts, its list of uses, and the lists of the postings.
import assert from "node:assert/strict"
import fc from "fast-check"
import { decodeBody, decodeSurface, encodeBody, encodeSurface } from "../../src/ir/codec"
import { encodeLayout, StoredLayout } from "../../src/ir/layout"
import { LANGUAGES } from "../../src/languages/registry"
import { ByteReader, ByteWriter, compress } from "../../src/store/bytes"
import { readList } from "../../src/store/postings"
import { UseList, UseListWriter } from "../../src/store/use-list"
import { ParseTimeout } from "../../src/syntax/parser"
import { factsOf, sourcesIn } from "./outlines"
import { textOf } from "./texts"

/** Grammars have a time limit of their own, and are not what is tried here. */
const MAX_SOURCE_LENGTH = 1000
const PARSE_TIMEOUT_MS = 200
const number = fc.oneof(fc.nat(200), fc.nat(2 ** 31 - 2))
/** Bytes to overwrite, each as its place and its new value. */
const damage = fc.array(
  fc.tuple(fc.noBias(fc.nat()), fc.array(fc.constantFrom(0, 1, 7, 0x7f, 0x80, 0xff), { maxLength: 5 })),
  { maxLength: 3 },
)

/** Damaged bytes may be read as other values or be refused, but must not cost more than sound ones. */
function readDamaged(sound, blows, read) {
  const bytes = Buffer.from(sound)
  for (const [at, values] of blows) Buffer.from(values).copy(bytes, at % bytes.length)
  try {
    read(bytes)
  } catch (error) {
    if (/out of memory/i.test(error.message)) throw error
  }
}

export const facts = {
  inputs: fc.tuple(sourcesIn(LANGUAGES), damage),
  async run([[name, runs], blows]) {
    const source = textOf(runs).slice(0, MAX_SOURCE_LENGTH).toWellFormed()
    const all = await factsOf(name, source, PARSE_TIMEOUT_MS).catch((error) => {
      if (!(error instanceof ParseTimeout)) throw error
    })
    if (!all) return
    const parts = [
      [all, encodeSurface, decodeSurface],
      [all, encodeBody, decodeBody],
    ]
    for (const [part, encode, decode] of parts) {
      const bytes = encode(part)
      assert(Buffer.from(encode(decode(bytes))).equals(bytes), `${decode.name} gives back what was stored`)
      readDamaged(bytes, blows, decode)
    }
    const layout = new StoredLayout(encodeLayout(all.layout))
    assert(
      all.layout.locals.every((local) => layout.hasLocalAt(local)),
      "locals keep their places",
    )
    for (const span of all.layout.spans) assert.deepEqual(layout.spanAt(span.start)?.start, span.start, "so do spans")
    readDamaged(encodeLayout(all.layout), blows, (bytes) => new StoredLayout(bytes).spanAt({ line: 2, column: 2 }))
    const places = ({ occurrences }) => occurrences.map(({ name, line, column }) => `${name} ${line}:${column}`)
    assert.deepEqual(places(decodeBody(encodeBody(all))), places(all), "occurrences keep their places")
  },
}

const use = fc.record({
  line: number,
  column: number,
  length: number,
  role: fc.nat(6),
  flags: fc.nat(15),
  source: number,
  name: fc.string({ unit: "binary", minLength: 1 }),
})

export const lists = {
  inputs: fc.tuple(fc.array(use, { minLength: 1 }), damage),
  run([unsorted, blows]) {
    const uses = unsorted
      .toSorted((one, other) => one.line - other.line)
      .map((one, key) => ({ ...one, key, status: 2 }))
    const writer = new UseListWriter()
    for (const one of uses) writer.add(one, writer.addTarget(one))
    const { packed } = writer.finish()
    assert(Bun.deepEquals(new UseList(packed).all(), uses), "a list of uses gives back what was stored")
    readDamaged(Bun.zstdDecompressSync(packed), blows, (bytes) => new UseList(compress(bytes)).all())

    const [gaps, row, documents] = [new ByteWriter(), new ByteWriter(), []]
    for (const [at, { line }] of uses.entries()) gaps.varint(line - (uses[at - 1]?.line ?? 0))
    row.varint(gaps.length)
    row.append(gaps.take())
    const bytes = row.take()
    readList(new ByteReader(bytes), documents)
    assert.deepEqual(
      documents,
      uses.map(({ line }) => line),
      "a posting list gives back what was stored",
    )
    readDamaged(bytes, blows, (damaged) => readList(new ByteReader(damaged), []))
  },
}
