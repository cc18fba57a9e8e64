import { ErrorNumber, type Message, type RpcError } from "../mcp/wire"
import { isJsonObject, parseJson } from "../platform/json"
import { linesUpTo, TOO_LONG } from "./lines"

/** The daemon's own limit is a setting, and far lower by default. */
const MAX_LINE_LENGTH = 64 * 1024 * 1024

/** As the SDK has it over HTTP. */
const MAX_BATCH = 100

export type RequestId = string | number

/** What a line from the host asks of the relay. */
export type Incoming =
  | { is: "call"; id: RequestId; request: Message }
  | { is: "request"; id: RequestId; request: Message }
  | { is: "cancellation"; id: RequestId }
  | { is: "mistake"; id: RequestId | null; error: RpcError }
  | { is: "response"; response: Message }
  | { is: "roots changed" }
  | { is: "batch"; parts: Incoming[] }

/** Reads JSON-RPC, a message or a batch to a line. Blank lines and other notifications ask nothing. */
export async function* incomingOf(
  stream: ReadableStream<Uint8Array>,
  maxLength = MAX_LINE_LENGTH,
): AsyncGenerator<Incoming> {
  for await (const line of linesUpTo(maxLength, stream)) {
    if (line === TOO_LONG) yield mistake(null, ErrorNumber.parse, `this line is over ${maxLength} characters`)
    else if (line.trim() !== "") yield* [interpretLine(parseJson(line)) ?? []].flat()
  }
}

/** Revision 2025-03-26 has batches. They are taken under any. */
function interpretLine(value: unknown): Incoming | undefined {
  if (!Array.isArray(value) || value.length === 0) return interpret(value)
  if (value.length > MAX_BATCH)
    return mistake(null, ErrorNumber.invalidRequest, `a batch may hold ${MAX_BATCH} messages`)
  return { is: "batch", parts: value.flatMap((message) => interpret(message) ?? []) }
}

function interpret(message: unknown): Incoming | undefined {
  if (message === undefined) {
    return mistake(null, ErrorNumber.parse, "this line is not valid JSON; send one JSON-RPC message on each line")
  }
  const fields = isJsonObject(message) ? message : {}
  const { method } = fields
  const id = isRequestId(fields.id) ? fields.id : null
  const params = isJsonObject(fields.params) ? fields.params : {}
  if (typeof method !== "string") {
    if ("result" in fields || "error" in fields)
      return { is: "response", response: { jsonrpc: "2.0", id, result: fields.result } }
    return mistake(id, ErrorNumber.invalidRequest, "this is not a JSON-RPC request; it needs a `method`")
  }
  if (method === "notifications/cancelled") {
    return isRequestId(params.requestId) ? { is: "cancellation", id: params.requestId } : undefined
  }
  if (method === "notifications/roots/list_changed") return { is: "roots changed" }
  if (fields.id === undefined) return undefined
  if (id === null) return mistake(null, ErrorNumber.invalidRequest, "a request's `id` must be a string or a number")
  if (method !== "tools/call") return { is: "request", id, request: { jsonrpc: "2.0", id, method, params } }
  const args = params.arguments ?? {}
  if (typeof params.name !== "string" || !isJsonObject(args)) {
    return mistake(id, ErrorNumber.invalidParams, "tools/call needs `name`, a string, and `arguments`, an object")
  }
  return { is: "call", id, request: { jsonrpc: "2.0", id, method, params: { ...params, arguments: args } } }
}

function isRequestId(value: unknown): value is RequestId {
  return typeof value === "string" || Number.isFinite(value)
}

function mistake(id: RequestId | null, code: number, message: string): Incoming {
  return { is: "mistake", id, error: { code, message } }
}
