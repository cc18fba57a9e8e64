/** What cairn's own clients add to MCP. It loads nothing else, since the relay loads it. */
export const Header = {
  /** Percent-encoded. */
  folder: "x-cairn-folder",
  profile: "x-cairn-profile",
  client: "x-cairn-client",
} as const

/** In a result's `_meta`. */
export const Meta = { empty: "cairn/empty", error: "cairn/error" } as const

export interface Message {
  jsonrpc: "2.0"
  id?: string | number | null
  method?: string
  // biome-ignore lint/suspicious/noExplicitAny: the relay passes parameters on without knowing their shapes
  params?: Record<string, any>
  result?: unknown
  error?: { code: number; message: string }
}

export interface ToolResult {
  content: [{ type: "text"; text: string }]
  isError?: boolean
  _meta?: Record<string, unknown>
}
