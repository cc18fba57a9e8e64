import { cpSync, existsSync, mkdirSync } from "node:fs"
import { homedir } from "node:os"
import { basename, join } from "node:path"
import { privateNamespaces } from "../support/processes"
import { Sandbox } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

const PACKAGE = "@colbymchenry/codegraph@1.6.1"
const INSTALL = join(homedir(), ".cache/cairn-peers")

/** The peer, on a copy of a tree, with a scratch home and no network. It is no dependency of the project. */
export async function codegraphOn(tree) {
  const binary = join(INSTALL, "node_modules/.bin/codegraph")
  mkdirSync(INSTALL, { recursive: true })
  if (!existsSync(binary)) await Bun.$`npm install --prefix ${INSTALL} ${PACKAGE}`.quiet()
  const network = await privateNamespaces()
  const scratch = new Sandbox({
    DO_NOT_TRACK: "1",
    CODEGRAPH_NO_DAEMON: "1",
    CODEGRAPH_MCP_TOOLS: "explore,search,callers",
  })
  const root = join(scratch.dir, basename(tree))
  cpSync(tree, root, { recursive: true })
  const options = { binary, prefix: [...network.prefix, `--wd=${root}`] }
  return {
    async build() {
      await Bun.$`rm -rf ${root}/.codegraph`
      const started = performance.now()
      const child = scratch.spawn(["init", root], { ...options, stdout: "ignore", stderr: "ignore" })
      if ((await child.exited) !== 0) throw new Error("codegraph failed")
      const elapsedMs = performance.now() - started
      const size = await Bun.$`du -sb ${root}/.codegraph`.text()
      return { elapsedMs, peakBytes: child.resourceUsage().maxRSS, indexBytes: Number.parseInt(size, 10) }
    },
    async connect() {
      const client = new StdioClient({
        spawn: (_, more) => scratch.spawn(["serve", "--mcp", "--path", root], { ...options, ...more }),
      })
      await client.request("initialize", {
        protocolVersion: "2025-06-18",
        capabilities: {},
        clientInfo: { name: "bench", version: "1" },
      })
      return client
    },
    async [Symbol.asyncDispose]() {
      network[Symbol.dispose]()
      await scratch[Symbol.asyncDispose]()
    },
  }
}
