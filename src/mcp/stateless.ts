// Revision 2026-07-28 has no handshake: each request names its revision and capabilities in `_meta`. The SDK knows
// only the earlier ones, so such a request is checked here, served as an earlier one, and its result completed.
// The relay and the daemon share this module, which therefore loads no part of the SDK.

import { VERSION } from "../platform/build-info"
import { isJsonObject } from "../platform/json"
import { ErrorNumber, type Message, type RpcError } from "./wire"

export const STATELESS_REVISION = "2026-07-28"
export const SERVER_INFO = { name: "cairn", version: VERSION }

const PREFIX = "io.modelcontextprotocol/"
export const REVISION_KEY = `${PREFIX}protocolVersion`
export const CAPABILITIES_KEY = `${PREFIX}clientCapabilities`

const CACHEABLE = ["server/discover", "tools/list", "resources/list", "resources/templates/list", "prompts/list"]
const METHODS = [...CACHEABLE, "tools/call", "subscriptions/listen"]
/** The lists change only with an upgrade, and differ between tokens. */
const CACHING = { ttlMs: 300_000, cacheScope: "private" }

export interface Offer {
  /** The revisions that open with a handshake. */
  protocols: string[]
  capabilities: object
  instructions: string
}

export function isStateless({ method, params }: Message): boolean {
  return method === "server/discover" || params?._meta?.[REVISION_KEY] !== undefined
}

/** Why this request cannot be served, if it cannot. */
export function refusalOf({ method = "", params }: Message, { protocols }: Offer): RpcError | undefined {
  const requested = params?._meta?.[REVISION_KEY]
  if (typeof requested !== "string" || !isJsonObject(params?._meta[CAPABILITIES_KEY])) {
    return { code: ErrorNumber.invalidParams, message: `\`_meta\` needs ${REVISION_KEY} and ${CAPABILITIES_KEY}` }
  }
  if (requested !== STATELESS_REVISION) {
    const message = `use revision ${STATELESS_REVISION}, or open an earlier one with initialize`
    return { code: ErrorNumber.noSuchRevision, message, data: { supported: revisions(protocols), requested } }
  }
  if (METHODS.includes(method)) return undefined
  return { code: ErrorNumber.noSuchMethod, message: `there is no method ${method}` }
}

export function discovery({ protocols, capabilities, instructions }: Offer): object {
  return { supportedVersions: revisions(protocols), capabilities, instructions }
}

/** No list ever changes, so a subscription is acknowledged for nothing, and ends there. */
export function emptySubscription({ id }: Message): [acknowledgement: Message, end: Message] {
  const _meta = { [`${PREFIX}subscriptionId`]: id }
  return [
    { jsonrpc: "2.0", method: "notifications/subscriptions/acknowledged", params: { _meta, notifications: {} } },
    { jsonrpc: "2.0", id, result: completed("subscriptions/listen", { _meta }) },
  ]
}

/** The request as an earlier revision has it. */
export function withoutRevision(request: Message): Message {
  const others = Object.entries(request.params?._meta ?? {}).filter(([key]) => !key.startsWith(PREFIX))
  return { ...request, params: { ...request.params, _meta: Object.fromEntries(others) } }
}

/** A result with what this revision adds to it. */
export function completed<Result extends object>(method: string | undefined, result: Result): Result {
  const { _meta } = result as { _meta?: object }
  return {
    resultType: "complete",
    ...result,
    ...(CACHEABLE.includes(method ?? "") && CACHING),
    _meta: { ..._meta, [`${PREFIX}serverInfo`]: SERVER_INFO },
  }
}

function revisions(earlier: string[]): string[] {
  return [STATELESS_REVISION, ...earlier]
}
