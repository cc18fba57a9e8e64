import { LATEST_PROTOCOL_VERSION, SUPPORTED_PROTOCOL_VERSIONS } from "@modelcontextprotocol/sdk/types.js"
import { toolNamed } from "../tools/catalog"
import { PROFILES, type Profile } from "../tools/host"
import { CAPABILITIES, INSTRUCTIONS, type ListedTool, listTools } from "./listing"
import type { Offer } from "./stateless"

export interface Manifest extends Offer {
  latestProtocol: string
  tools: { listed: ListedTool; profiles: Profile[]; writes: boolean; keyed: boolean }[]
}

/** Runs at build time, so that the relay can answer a handshake without loading the SDK or the tools. */
export function manifestJson(): string {
  const tools = listTools("all", false).map((listed) => {
    const tool = toolNamed(listed.name)
    return {
      listed,
      profiles: PROFILES.slice(PROFILES.indexOf(tool.profile)),
      writes: tool.kind === "writer",
      keyed: "idempotency_key" in tool.input,
    }
  })
  const manifest: Manifest = {
    latestProtocol: LATEST_PROTOCOL_VERSION,
    protocols: SUPPORTED_PROTOCOL_VERSIONS,
    capabilities: CAPABILITIES,
    instructions: INSTRUCTIONS,
    tools,
  }
  return JSON.stringify(manifest)
}
