// MCP over Streamable HTTP. No state is kept between requests but the calls in hand. Nearly every request is a plain
// call by cairn's own relay, which needs nothing of the SDK, so that is loaded only when something else comes.

import * as v from "valibot"
import { isJsonObject, parseJson } from "../platform/json"
import type { Host, Principal } from "../tools/host"
import { callerOf } from "./caller"
import { callsOf } from "./cancellation"
import { isStateless } from "./stateless"
import { resultOfCall } from "./tool-call"
import { Header, type Message } from "./wire"
import { folderInCall } from "./workplace"

const plainCall = v.object({
  id: v.union([v.string(), v.number()]),
  method: v.literal("tools/call"),
  params: v.object({
    name: v.string(),
    arguments: v.optional(v.custom<Record<string, unknown>>(isJsonObject)),
    task: v.optional(v.never()),
    _meta: v.optional(v.object({ progressToken: v.optional(v.never()) })),
  }),
})

export async function handleMcp(host: Host, principal: Principal, request: Request): Promise<Response> {
  const body = parseJson(await request.text())
  const caller = callerOf(request, principal)
  const message = isJsonObject(body) ? (body as unknown as Message) : undefined
  const context = { host, caller: { ...caller, folder: caller.folder ?? (message && folderInCall(message)) } }
  const isRelayed = request.headers.has(Header.client) && message && !isStateless(message)
  if (!isRelayed || !v.is(plainCall, body)) return (await import("./transport")).serveAny(context, request, body)
  const result = await resultOfCall(context, callsOf(caller, request), body.id, body.params)
  return Response.json({ jsonrpc: "2.0", id: body.id, result })
}
