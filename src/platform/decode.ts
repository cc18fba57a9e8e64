// Bytes become text by the Encoding Standard's "decode": a byte order mark decides, and else the encoding that is given.
// Nothing is guessed. Bytes that are wrong in that encoding become U+FFFD, so a Latin-1 `café` reads `caf\uFFFD`.
import { isUtf8 } from "node:buffer"
import { legacyHookDecode } from "@exodus/bytes/encoding.js"

const DEFAULT_ENCODING = "utf-8"
const SAMPLE_BYTES = 8192
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it counts
const CONTROLS = /[\0-\x07\x0e-\x1a]+/g
const REPLACEMENT = "\uFFFD"

/** One encoding for all files, or one for each glob. */
export type Encodings = string | Record<string, string>

/** The text of a file, without a BOM and with LF for every line end, or undefined if it is binary. */
export function decodeText(bytes: Uint8Array, encoding = DEFAULT_ENCODING): string | undefined {
  if (looksBinary(legacyHookDecode(bytes.subarray(0, SAMPLE_BYTES), encoding))) return undefined
  return withLineFeeds(legacyHookDecode(bytes, encoding))
}

/** The first line of `text` that lost bytes in decoding. A UTF-8 file may also just spell U+FFFD. */
export function firstUnreadableLine(text: string, bytes: Buffer): number | undefined {
  const at = text.indexOf(REPLACEMENT)
  if (at < 0 || (isUtf8(bytes) && bytes.includes(REPLACEMENT))) return undefined
  return text.slice(0, at).split("\n").length
}

/** The first glob that matches decides. One that starts with a slash is matched against the absolute path. */
export function encodingOf(encodings: Encodings, root: string, path: string): string {
  if (typeof encodings === "string") return encodings
  const matches = (glob: string): boolean => {
    if (glob.startsWith("/")) return new Bun.Glob(glob).match(`${root}/${path}`)
    return new Bun.Glob(glob.includes("/") ? glob : `**/${glob}`).match(path)
  }
  return Object.entries(encodings).find(([glob]) => matches(glob))?.[1] ?? DEFAULT_ENCODING
}

/** A lone CR ends a line only in a file where most lines end so. Elsewhere, line numbers stay those of git and grep. */
function withLineFeeds(text: string): string {
  if (!text.includes("\r")) return text
  const withoutCrLf = text.replaceAll("\r\n", "\n")
  const endsInCr = withoutCrLf.includes("\r") && countOf("\r", withoutCrLf) > countOf("\n", withoutCrLf)
  return endsInCr ? withoutCrLf.replaceAll("\r", "\n") : withoutCrLf
}

function countOf(character: string, text: string): number {
  return text.length - text.replaceAll(character, "").length
}

/** A stray NUL leaves a file text; a scattering of control characters does not. */
function looksBinary(sample: string): boolean {
  const controls = sample.length - sample.replace(CONTROLS, "").length
  return controls > 3 && controls > sample.length / 100
}
