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
