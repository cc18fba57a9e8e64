/** The lines of a stream of UTF-8, without their ends. */
export async function* linesOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder()
  let unfinished = ""
  for await (const chunk of stream) {
    const [first, ...rest] = decoder.decode(chunk, { stream: true }).split("\n")
    unfinished += first
    for (const next of rest) {
      yield unfinished
      unfinished = next
    }
  }
  if (unfinished) yield unfinished
}
