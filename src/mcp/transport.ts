// Serves a request of either generation of the protocol through the SDK.

import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js"
import { isJsonObject } from "../platform/json"
import type { Context } from "../tools/define"
import { callsOf } from "./cancellation"
import { createServer, OFFER } from "./server"
import {
  completed,
  discovery,
  emptySubscription,
  isStateless,
  REVISION_KEY,
  refusalOf,
  STATELESS_REVISION,
  withoutRevision,
} from "./stateless"
import { ErrorNumber, Header, type Message, type RpcError } from "./wire"
import { lacksRoots, ROOTS_QUESTION } from "./workplace"

const REVISION_HEADER = "mcp-protocol-version"

export async function serveAny(context: Context, request: Request, body: unknown): Promise<Response> {
  if (body === undefined) {
    return refuse(null, { code: ErrorNumber.parse, message: "the body is not valid JSON; send one JSON-RPC message" })
  }
  if (!isJsonObject(body)) return serveBatch(context, request, body)
  const message = body as unknown as Message
  if (isStateless(message) || request.headers.get(REVISION_HEADER) === STATELESS_REVISION) {
    return serveStateless(context, request, message)
  }
  const response = await serve(context, request, message)
  // Nothing is stored under it. It only keeps one host's cancellations from the calls of another.
  if (message.method === "initialize") response.headers.set(Header.session, crypto.randomUUID())
  return response
}

async function serve(context: Context, request: Request, body: unknown, stateless = false): Promise<Response> {
  // Progress needs a stream; everything else is cheaper without one.
  const enableJsonResponse = (body as Message | null)?.params?._meta?.progressToken === undefined
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse })
  await createServer(context, callsOf(context.caller, request), stateless).connect(transport)
  return transport.handleRequest(request, { parsedBody: body })
}

/** The SDK answers a batch that holds one request with a bare response. */
async function serveBatch(context: Context, request: Request, batch: unknown): Promise<Response> {
  if (!Array.isArray(batch) || batch.length === 0) {
    return refuse(null, { code: ErrorNumber.invalidRequest, message: "the body holds no JSON-RPC message" })
  }
  const response = await serve(context, request, batch)
  return response.status === 200 ? Response.json([await response.json()].flat()) : response
}

function serveStateless(context: Context, request: Request, message: Message): Response | Promise<Response> {
  const { id, method } = message
  if (id === undefined) return new Response(null, { status: 202 })
  const refusal = mismatchOf(request.headers, message) ?? refusalOf(message, OFFER)
  if (refusal) return refuse(id, refusal)
  const reply = (result: object): Response => Response.json({ jsonrpc: "2.0", id, result: completed(method, result) })
  if (method === "server/discover") return reply(discovery(OFFER))
  if (method === "subscriptions/listen") {
    const events = emptySubscription(message).map((event) => `data: ${JSON.stringify(event)}\n\n`)
    return new Response(events.join(""), { headers: { "content-type": "text/event-stream" } })
  }
  const hasDefault = context.caller.folder ?? context.caller.principal.project
  if (method === "tools/call" && !hasDefault && lacksRoots(message)) return reply(ROOTS_QUESTION)
  const headers = new Headers(request.headers)
  headers.delete(REVISION_HEADER)
  return serve(context, new Request(request.url, { method: "POST", headers }), withoutRevision(message), true)
}

/** The headers must repeat the body, so that a proxy which reads only them is not misled. */
function mismatchOf(headers: Headers, { method, params }: Message): RpcError | undefined {
  const expected = [
    [REVISION_HEADER, params?._meta?.[REVISION_KEY]],
    ["mcp-method", method],
    ["mcp-name", method === "tools/call" ? params?.name : undefined],
  ]
  const [name, value] =
    expected.find(([name, value]) => value !== undefined && decoded(headers.get(name)) !== value) ?? []
  return name && { code: ErrorNumber.headerMismatch, message: `the header ${name} must be ${JSON.stringify(value)}` }
}

function decoded(header: string | null): string | null {
  const base64 = header?.match(/^=\?base64\?(.*)\?=$/)?.[1]
  return base64 === undefined ? header : Buffer.from(base64, "base64").toString()
}

function refuse(id: Message["id"], error: RpcError): Response {
  return Response.json({ jsonrpc: "2.0", id, error }, { status: error.code === ErrorNumber.noSuchMethod ? 404 : 400 })
}
