// What catalogs of MCP servers take: an MCPB bundle, which is a zip of the program and a manifest, and the
// `server.json` that lists the bundles for the MCP registry.

import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { listTools } from "../../mcp/listing"
import type { Target } from "./layout"

/** The registry takes 100 characters at most. */
const DESCRIPTION = "A code index for coding agents: text search, symbols and a call graph"

export function bundleName(target: Target): string {
  return `cairn-${target}.mcpb`
}

/** Zips files, given by their names in the bundle, with a manifest. `cairn` must be among them. */
export async function packBundle(bundle: string, paths: Map<string, string>, manifest: object): Promise<void> {
  const stage = mkdtempSync(`${bundle}-`)
  try {
    for (const [name, path] of paths) {
      mkdirSync(dirname(join(stage, name)), { recursive: true })
      copyFileSync(path, join(stage, name))
    }
    writeFileSync(join(stage, "manifest.json"), asJson(manifest))
    await Bun.$`zip -q -r -D -X ${bundle} .`.cwd(stage)
  } finally {
    rmSync(stage, { recursive: true })
  }
}

export function bundleManifest(version: string, target: Target): object {
  return {
    manifest_version: "0.3",
    name: "cairn",
    version,
    description: DESCRIPTION,
    author: { name: "The cairn authors" },
    license: "MIT",
    server: {
      type: "binary",
      entry_point: "cairn",
      mcp_config: {
        command: `\${__dirname}/cairn`,
        args: ["stdio"],
        env: { CLAUDE_PROJECT_DIR: `\${user_config.project}` },
      },
    },
    user_config: {
      project: {
        type: "directory",
        title: "Project",
        description: "The repository that questions are about, unless they name another",
        required: true,
      },
    },
    tools: listTools("all", false).map(({ name, description }) => ({ name, description })),
    compatibility: { platforms: [target.split("-")[0]] },
  }
}

/** `bundles` has the address and SHA-256 of each. */
export function renderServerJson(version: string, releaseUrl: string, bundles: Map<string, string>): string {
  return asJson({
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: `${namespaceOf(new URL(releaseUrl))}/cairn`,
    title: "cairn",
    description: DESCRIPTION,
    version,
    packages: [...bundles].map(([identifier, fileSha256]) => ({
      registryType: "mcpb",
      identifier,
      fileSha256,
      transport: { type: "stdio" },
    })),
  })
}

/** A publisher proves a GitHub account, or a domain, which is written backwards. */
function namespaceOf({ hostname, pathname }: URL): string {
  if (hostname === "github.com") return `io.github.${pathname.split("/")[1]}`
  return hostname.split(".").reverse().join(".") || "localhost"
}

function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`
}
