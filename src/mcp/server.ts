import { Server } from "@modelcontextprotocol/sdk/server/index.js"
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js"
import {
  CallToolRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js"
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv"
import type { Progress } from "../indexer/pipeline"
import { VERSION } from "../platform/build-info"
import { CairnError } from "../platform/errors"
import { callTool } from "../tools/call"
import type { Context } from "../tools/define"
import { type Caller, type Host, PROFILES, type Principal } from "../tools/host"
import { describeProgress } from "../tools/wording"
import { CAPABILITIES, INSTRUCTIONS, listTools } from "./listing"
import { Header, type Message, Meta } from "./wire"

/** Each server would otherwise make its own, which costs more than most answers. */
const jsonSchemaValidator = new AjvJsonSchemaValidator()

/** Answers one stateless Streamable HTTP request. */
export async function handleMcp(host: Host, principal: Principal, request: Request): Promise<Response> {
  let parsedBody: Message | undefined
  try {
    parsedBody = (await request.json()) as Message
  } catch {
    const error = { code: -32700, message: "the body is not valid JSON; send one JSON-RPC message" }
    return Response.json({ jsonrpc: "2.0", id: null, error }, { status: 400 })
  }
  // Progress needs a stream; everything else is cheaper without one.
  const transport = new WebStandardStreamableHTTPServerTransport({
    enableJsonResponse: parsedBody?.params?._meta?.progressToken === undefined,
  })
  await createServer({ host, caller: callerOf(request, principal) }).connect(transport)
  return transport.handleRequest(request, { parsedBody })
}

/** A limited token is one client, whatever it calls itself. Hosts that speak HTTP differ only in their user agent. */
export function clientIdOf({ headers }: Request, principal: Principal): string {
  return principal.id ?? [Header.client, Header.folder, "user-agent"].map((name) => headers.get(name)).join(" ")
}

export function callerOf(request: Request, principal: Principal): Caller {
  const { headers, signal, url } = request
  const asked =
    headers.get(Header.profile) ?? (url.includes("?") ? new URL(url).searchParams.get("profile") : null) ?? "all"
  const profile = PROFILES.find((known) => known === asked)
  if (!profile) throw new CairnError("invalid_argument", `there is no profile "${asked}"; use ${PROFILES.join(", ")}`)
  const folder = headers.get(Header.folder)
  try {
    return {
      id: clientIdOf(request, principal),
      principal,
      profile,
      folder: folder ? decodeURIComponent(folder) : undefined,
      client: headers.get(Header.client) ?? undefined,
      signal,
    }
  } catch {
    throw new CairnError("invalid_argument", `${Header.folder} must be percent-encoded`)
  }
}

function createServer({ host, caller }: Context): Server {
  const server = new Server(
    { name: "cairn", version: VERSION },
    { capabilities: CAPABILITIES, instructions: INSTRUCTIONS, jsonSchemaValidator },
  )
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: listTools(caller.profile, !host.owner || caller.principal.readOnly),
  }))
  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: [] }))
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }))
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: [] }))
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { sendNotification }) => {
    const progressToken = params._meta?.progressToken
    let last = 0
    const onProgress = (progress: Progress): void => {
      if (progressToken === undefined) return
      last = Math.max(last + 0.001, percentOf(progress)) // it must increase
      const notice = { progressToken, progress: last, total: 100, message: describeProgress(progress) }
      sendNotification({ method: "notifications/progress", params: notice }).catch(() => undefined) // the caller has left
    }
    const answer = await callTool(
      { host, caller: progressToken === undefined ? caller : { ...caller, onProgress } },
      params.name,
      params.arguments,
    )
    return {
      content: [{ type: "text", text: answer.text }],
      ...(answer.error && { isError: true, _meta: { [Meta.error]: answer.error } }),
      ...(answer.empty && { _meta: { [Meta.empty]: true } }),
    }
  })
  return server
}

/** Where each phase starts and ends, as a share of a typical build. */
const SPANS: Record<Progress["phase"], [number, number]> = {
  waiting: [0, 0],
  scanning: [0, 2],
  reading: [2, 10],
  parsing: [10, 75],
  resolving: [75, 95],
  publishing: [95, 99],
}

function percentOf({ phase, done, total }: Progress): number {
  const [start, end] = SPANS[phase]
  return start + (total > 0 ? ((end - start) * done) / total : 0)
}
