const SAMPLE_BYTES = 8192
const strictUtf8 = new TextDecoder("utf-8", { fatal: true })

/**
 * The text of a file, without a BOM and with LF for CRLF, or undefined if it is binary.
 * Line numbers are the same as in the file.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decodeCharacters(bytes)
  return text?.includes("\r") ? text.replaceAll("\r\n", "\n") : text
}

function decodeCharacters(bytes: Uint8Array): string | undefined {
  const wide = utf16Order(bytes)
  if (wide) {
    const text = new TextDecoder(wide as Bun.Encoding).decode(bytes)
    return looksBinary(Buffer.from(text.slice(0, SAMPLE_BYTES))) ? undefined : text
  }
  if (looksBinary(bytes)) return undefined
  try {
    return strictUtf8.decode(bytes)
  } catch {
    // A few damaged bytes do not turn a UTF-8 file into a Latin-1 one.
    const lenient = new TextDecoder().decode(bytes)
    const damaged = lenient.match(/\uFFFD/g)?.length ?? 0
    const wellFormed = (lenient.match(/[\u0080-\uFFFF]/g)?.length ?? 0) - damaged
    return wellFormed > damaged ? lenient : new TextDecoder("windows-1252").decode(bytes)
  }
}

function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le"
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be"
  // Without a BOM, mostly-ASCII UTF-16 has a zero in every other byte.
  const pairs = Math.min(bytes.length, 512) >> 1
  if (pairs < 4 || bytes.length % 2 === 1) return undefined
  let low = 0
  let high = 0
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[pair * 2] === 0) low++
    if (bytes[pair * 2 + 1] === 0) high++
  }
  if (high > pairs * 0.7 && low === 0) return "utf-16le"
  if (low > pairs * 0.7 && high === 0) return "utf-16be"
  return undefined
}

/** A stray NUL leaves a file text; a scattering of control bytes does not. */
function looksBinary(bytes: Uint8Array): boolean {
  const sample = bytes.subarray(0, SAMPLE_BYTES)
  let controls = 0
  for (let at = 0; at < sample.length; at++) {
    const byte = sample[at]!
    if (byte < 8 || (byte > 13 && byte < 27)) controls++
  }
  return controls > 3 && controls > sample.length / 100
}
