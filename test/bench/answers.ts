import { Sandbox } from "../support/sandbox"
import { report } from "./measure"

/** What an agent asks while it works on the MongoDB driver. The questions are model-written. */
const CALLS = [
  ["search_code", { pattern: "retryWrites" }],
  ["search_code", { pattern: "MongoServerSelectionError", word: true }],
  ["search_code", { pattern: "new Mongo\\w+Timeout\\w*\\(", regex: true }],
  ["search_code", { pattern: "heartbeatFrequencyMS", context: 2, limit: 15 }],
  ["search_code", { pattern: "todo", ignore_case: true, limit: 30 }],
  ["search_code", { pattern: "ClientSession", output: "files" }],
  ["search_graph", { query: "executeOperation" }],
  ["search_graph", { query: "ReadPreference" }],
  ["search_graph", { name_pattern: "^parse", kind: "function" }],
  ["get_outline", { path: "src/sessions.ts" }],
  ["get_outline", { path: "src/cmap/connection_pool.ts" }],
  ["get_outline", { path: "src/cmap" }],
  ["get_code_snippet", { targets: ["executeOperation"] }],
  ["get_code_snippet", { targets: ["src/sessions.ts:100-160"] }],
  ["trace_path", { symbol: "executeOperation" }],
  ["trace_path", { symbol: "maxWireVersion", depth: 2, limit: 40 }],
  ["trace_path", { symbol: "Topology.selectServer", relation: "callees" }],
  ["trace_path", { symbol: "ServerDescription", relation: "references" }],
  ["trace_path", { symbol: "AuthProvider", relation: "implementations" }],
  ["detect_changes", { targets: ["ConnectionPool.checkOut"] }],
]

/** The characters of 20 typical text answers. The budget cuts none, so that two builds give the same rows. */
export async function measureAnswers(project, binary) {
  await using sandbox = new Sandbox()
  sandbox.binary = binary
  await sandbox.run(["index", project])
  const characters = {}
  for (const [tool, args] of CALLS) {
    const { stdout, status } = await sandbox.run(["call", tool, JSON.stringify({ project, budget: 100_000, ...args })])
    if (status !== 0) throw new Error(`${tool} ${JSON.stringify(args)} found nothing: ${stdout}`)
    characters[tool] = (characters[tool] ?? 0) + stdout.length
  }
  const all = Object.values(characters).reduce((sum, count) => sum + count)
  const exactly = Object.entries({ ...characters, all }).map(([tool, count]) => [tool, String(count)])
  report("characters of 20 answers", Object.fromEntries(exactly))
}
