import assert from "node:assert/strict"
import fc from "fast-check"
import { incomingOf } from "../../src/client/framing"
import { localResult } from "../../src/client/local-answers"
import { hostileTexts, textOf } from "./texts"

const MAX_LENGTH = 200_000
const SAMPLES = [
  '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}\n',
  '{"jsonrpc":"2.0","id":"é","method":"tools/call","params":{"name":"search_code","arguments":{"pattern":"😀"}}}\r\n',
  '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}\n{"id":2,"result":{}}\n',
]
const TOKENS = [...'{}[],:"', "null", "1e999", '"id":', '"params":', '"method":', '"arguments":', "\\ud800", '{"a":']
const LAST = '\n{"id":"last","method":"ping"}\n'

function read(bytes, chunkBytes) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkBytes) }, (_, at) =>
    bytes.subarray(at * chunkBytes, (at + 1) * chunkBytes),
  )
  return Array.fromAsync(incomingOf(ReadableStream.from(chunks), MAX_LENGTH))
}

export const framing = {
  inputs: fc.tuple(hostileTexts(TOKENS, SAMPLES), fc.integer({ min: 1, max: 9 })),
  async run([runs, chunkBytes]) {
    const bytes = Buffer.from(textOf(runs).slice(0, 2 * MAX_LENGTH) + LAST)
    const whole = await read(bytes, bytes.length)
    const summary = (all) => all.map(({ is, id, error }) => [is, id, error?.code]).join("\n")
    const inPieces = await read(bytes, chunkBytes * Math.ceil(bytes.length / 500))
    assert(summary(inPieces) === summary(whole), "where the pipe cuts the bytes makes no difference")
    assert.equal(whole.at(-1)?.id, "last", "no line spoils the next")
    for (const { is, id, request } of whole) {
      assert(id == null || JSON.parse(JSON.stringify(id)) === id, "an id can be sent back")
      if (is === "request") localResult(request, "all", false)
      if (is === "call") assert(typeof request.params.arguments === "object")
    }
  },
}
