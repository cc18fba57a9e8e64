import type { Manifest } from "../mcp/manifest"
import manifestJson from "../mcp/manifest.prebuilt"
import { discovery, SERVER_INFO } from "../mcp/stateless"
import type { Message } from "../mcp/wire"

export const manifest: Manifest = JSON.parse(manifestJson)

/** The result of a request that the relay answers itself, since one host waits only a second for the tool list. */
export function localResult({ method, params }: Message, profile: string, readOnly: boolean): object | undefined {
  switch (method) {
    case "initialize":
      return {
        protocolVersion:
          manifest.protocols.find((known) => known === params?.protocolVersion) ?? manifest.latestProtocol,
        capabilities: manifest.capabilities,
        serverInfo: SERVER_INFO,
        instructions: manifest.instructions,
      }
    case "server/discover":
      return discovery(manifest)
    case "tools/list":
      return {
        tools: manifest.tools
          .filter(({ profiles, writes }) => profiles.some((name) => name === profile) && !(readOnly && writes))
          .map(({ listed }) => listed),
      }
    case "ping":
      return {}
    case "resources/list":
      return { resources: [] }
    case "resources/templates/list":
      return { resourceTemplates: [] }
    case "prompts/list":
      return { prompts: [] }
    default:
      return undefined
  }
}

/** Whether a tool writes, and whether it takes an `idempotency_key`. */
export function traitsOf(tool: unknown): { writes: boolean; keyed: boolean } {
  return manifest.tools.find(({ listed }) => listed.name === tool) ?? { writes: false, keyed: false }
}
