import { expect, test } from "bun:test"
import fc from "fast-check"
import { decodeText, encodingOf, firstUnreadableLine } from "../../src/platform/decode"

const TEXT = 'const menu = "crème brûlée"\nexport default menu\n'
const utf16 = (text) => Buffer.from(text, "utf16le")

test.each(
  [
    ["UTF-8", Buffer.from(TEXT)],
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${TEXT}`), "shift_jis"],
    ["CRLF", Buffer.from(TEXT.replaceAll("\n", "\r\n"))],
    ["CR", Buffer.from(TEXT.replaceAll("\n", "\r"))],
    ["UTF-16LE", utf16(`\uFEFF${TEXT}`)],
    ["UTF-16BE", utf16(`\uFEFF${TEXT}`).swap16()],
    ["Latin-1, if that is set", Buffer.from(TEXT, "latin1"), "latin1"],
    ["UTF-16LE without a BOM, if that is set", utf16(TEXT), "utf-16le"],
  ].map(([name, bytes, encoding = "utf-8"]) => [name, bytes, encoding]),
)("%s gives the same text", (_, bytes, encoding) => expect(decodeText(bytes, encoding)).toBe(TEXT))

test("a stray CR adds no line to a file whose lines end in LF", () => {
  expect(decodeText(Buffer.from("a\rb\nc\n"))).toBe("a\rb\nc\n")
})

test("bytes that were lost are told from a replacement character that was written", () => {
  const lineOf = (bytes) => firstUnreadableLine(decodeText(bytes), bytes)
  expect([Buffer.from("a\né", "latin1"), Buffer.from("a\n\uFFFD"), Buffer.from("é")].map(lineOf)).toEqual([
    2,
    undefined,
    undefined,
  ])
})

test("the first glob that matches names a file's encoding", () => {
  const encodings = { "/old/*/ru/**": "koi8-r", "ja/**": "shift_jis", "*.bas": "latin1" }
  const paths = ["ru/a.bas", "ja/a.bas", "deep/a.bas", "deep/ja/a.c"]
  expect(paths.map((path) => encodingOf(encodings, "/old/shop", path))).toEqual([
    "koi8-r",
    "shift_jis",
    "latin1",
    "utf-8",
  ])
})

test("a stray NUL or a damaged byte leaves a file text, and an image is binary", () => {
  expect(decodeText(Buffer.from(`\0${TEXT}`))).toBe(`\0${TEXT}`)
  expect(decodeText(Buffer.concat([Buffer.from(TEXT), Buffer.of(0xff)]))).toBe(`${TEXT}\uFFFD`)
  expect(decodeText(Buffer.from("89504e470d0a1a0a0000000d4948445200000001000000010806000000", "hex"))).toBeUndefined()
})

test("any bytes give well-formed text or none", () => {
  const start = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf])
  const property = fc.property(start, fc.uint8Array({ maxLength: 80 }), (mark, bytes) => {
    expect(decodeText(Uint8Array.of(...mark, ...bytes))?.isWellFormed() ?? true).toBeTrue()
  })
  fc.assert(property, { seed: 5, numRuns: 5000 })
})
