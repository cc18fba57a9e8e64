import { expect, test } from "bun:test"
import fc from "fast-check"
import { decodeText } from "../../src/platform/decode"

const TEXT = 'const menu = "crème brûlée"\nexport default menu\n'
const utf16 = (text) => Buffer.from(text, "utf16le")

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a BOM", Buffer.from(`\uFEFF${TEXT}`)],
  ["CRLF", Buffer.from(TEXT.replaceAll("\n", "\r\n"))],
  ["Latin-1", Buffer.from(TEXT, "latin1")],
  ["UTF-16LE", utf16(`\uFEFF${TEXT}`)],
  ["UTF-16BE", utf16(`\uFEFF${TEXT}`).swap16()],
  ["UTF-16LE without a BOM", utf16(TEXT)],
  ["UTF-16BE without a BOM", utf16(TEXT).swap16()],
])("%s gives the same text", (_, bytes) => expect(decodeText(bytes)).toBe(TEXT))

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
