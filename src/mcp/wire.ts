/** MCP's messages, and what cairn's own clients add to them. It loads nothing else, since the relay loads it. */
export const Header = {
  /** Percent-encoded. */
  folder: "x-cairn-folder",
  profile: "x-cairn-profile",
  client: "x-cairn-client",
  /** The name that the host gave its relay, in ASCII. */
  host: "x-cairn-host",
  session: "mcp-session-id",
} as const

/** In a result's `_meta`. */
export const Meta = { empty: "cairn/empty", error: "cairn/error" } as const

export const ErrorNumber = {
  parse: -32700,
  invalidRequest: -32600,
  noSuchMethod: -32601,
  invalidParams: -32602,
  headerMismatch: -32020,
  noSuchRevision: -32022,
}

export interface RpcError {
  code: number
  message: string
  data?: object
}

export interface Message {
  jsonrpc: "2.0"
  id?: string | number | null
  method?: string
  // biome-ignore lint/suspicious/noExplicitAny: the relay passes parameters on without knowing their shapes
  params?: Record<string, any>
  result?: unknown
  error?: RpcError
}

export interface ToolResult {
  content: [{ type: "text"; text: string }]
  isError?: boolean
  _meta?: Record<string, unknown>
}
