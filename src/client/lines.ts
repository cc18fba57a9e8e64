/** Stands for a line that was over the limit, and was dropped as it came. */
export const TOO_LONG = Symbol("a line that is too long")

/** The lines of a stream of UTF-8, without their ends. */
export async function* linesOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  for await (const line of linesUpTo(Number.POSITIVE_INFINITY, stream)) if (line !== TOO_LONG) yield line
}

/** Like `linesOf`, but it never holds much more than `maxLength` characters. */
export async function* linesUpTo(
  maxLength: number,
  stream: ReadableStream<Uint8Array>,
): AsyncGenerator<string | typeof TOO_LONG> {
  const decoder = new TextDecoder()
  const extend = (line: string | typeof TOO_LONG, text: string): string | typeof TOO_LONG =>
    line === TOO_LONG || line.length + text.length > maxLength ? TOO_LONG : line + text
  let unfinished: string | typeof TOO_LONG = ""
  for await (const chunk of stream) {
    const [first = "", ...rest] = decoder.decode(chunk, { stream: true }).split("\n")
    unfinished = extend(unfinished, first)
    for (const next of rest) {
      yield unfinished
      unfinished = extend("", next)
    }
  }
  unfinished = extend(unfinished, decoder.decode())
  if (unfinished) yield unfinished
}
