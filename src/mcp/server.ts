import { Server } from "@modelcontextprotocol/sdk/server/index.js"
import {
  CallToolRequestSchema,
  CancelledNotificationSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js"
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv"
import type { Progress } from "../indexer/pipeline"
import type { Context } from "../tools/define"
import { describeProgress } from "../tools/wording"
import type { Cancellable } from "./cancellation"
import { CAPABILITIES, INSTRUCTIONS, listTools } from "./listing"
import { completed, type Offer, SERVER_INFO } from "./stateless"
import { resultOfCall } from "./tool-call"

/** Each server would otherwise make its own, which costs more than most answers. */
const jsonSchemaValidator = new AjvJsonSchemaValidator()

export const OFFER: Offer = {
  protocols: SUPPORTED_PROTOCOL_VERSIONS,
  capabilities: CAPABILITIES,
  instructions: INSTRUCTIONS,
}

/** The SDK's server, for one HTTP request. */
export function createServer({ host, caller }: Context, calls: Cancellable, stateless: boolean): Server {
  const server = new Server(SERVER_INFO, {
    capabilities: CAPABILITIES,
    instructions: INSTRUCTIONS,
    jsonSchemaValidator,
  })
  const finish = <Result extends object>({ method }: { method: string }, result: Result): Result =>
    stateless ? completed(method, result) : result
  server.setRequestHandler(ListToolsRequestSchema, (request) =>
    finish(request, { tools: listTools(caller.profile, !host.owner || caller.principal.readOnly) }),
  )
  server.setRequestHandler(ListResourcesRequestSchema, (request) => finish(request, { resources: [] }))
  server.setRequestHandler(ListResourceTemplatesRequestSchema, (request) => finish(request, { resourceTemplates: [] }))
  server.setRequestHandler(ListPromptsRequestSchema, (request) => finish(request, { prompts: [] }))
  server.setNotificationHandler(CancelledNotificationSchema, ({ params }) => calls.cancel(params.requestId))
  server.setRequestHandler(CallToolRequestSchema, async (request, { requestId, sendNotification }) => {
    const { params } = request
    const progressToken = params._meta?.progressToken
    let last = 0
    const onProgress = (progress: Progress): void => {
      if (progressToken === undefined) return
      last = Math.max(last + 0.001, percentOf(progress)) // it must increase
      const notice = { progressToken, progress: last, total: 100, message: describeProgress(progress) }
      sendNotification({ method: "notifications/progress", params: notice }).catch(() => undefined) // the caller has left
    }
    const asking = progressToken === undefined ? caller : { ...caller, onProgress }
    return finish(request, await resultOfCall({ host, caller: asking }, calls, requestId, params))
  })
  return server
}

/** Where each phase starts and ends, as a share of a typical build. */
const SPANS: Record<Progress["phase"], [number, number]> = {
  waiting: [0, 0],
  downloading: [0, 2],
  uploading: [99, 99],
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
