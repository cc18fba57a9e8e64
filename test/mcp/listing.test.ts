import { expect, test } from "bun:test"
import { INSTRUCTIONS, listTools } from "../../src/mcp/listing"

const bytes = (profile) => Buffer.byteLength(JSON.stringify(listTools(profile, false)) + INSTRUCTIONS)
const namesWith = (hint, value) =>
  listTools("all", false).flatMap(({ name, annotations }) => (annotations[hint] === value ? name : []))

test("the tool list and the instructions stay cheap", () => {
  expect(listTools("all", false)).toHaveLength(15)
  expect(bytes("all")).toBeLessThanOrEqual(11_000)
  expect(bytes("scout")).toBeLessThanOrEqual(6500)
})

test("annotations say which tools write, and which can lose data", () => {
  expect(namesWith("readOnlyHint", false)).toEqual([
    "index_repository",
    "delete_project",
    "manage_adr",
    "ingest_traces",
  ])
  expect(namesWith("readOnlyHint", true)).toEqual(listTools("analysis", false).map(({ name }) => name))
  expect(namesWith("destructiveHint", true)).toEqual(["delete_project", "manage_adr", "ingest_traces"])
  expect(namesWith("openWorldHint", false)).toHaveLength(15)
})

test("the main tools load at once, and are named in as much of the instructions as Codex shows", () => {
  const eager = listTools("scout", false).flatMap(({ name, _meta }) => (_meta?.["anthropic/alwaysLoad"] ? name : []))
  expect(eager).toEqual(["explore", "search_code", "search_graph", "trace_path"])
  const [firstLine] = INSTRUCTIONS.split("\n")
  expect(firstLine.length).toBeLessThanOrEqual(250)
  for (const name of eager) expect(firstLine).toContain(name)
})
