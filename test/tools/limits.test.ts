import { beforeAll, expect, test } from "bun:test"
import { Sandbox } from "../support/sandbox"

const sandbox = Sandbox.shared({ CAIRN_QUERY_TIMEOUT_MS: "120000" })
const project = sandbox.project({
  "rows.txt": "needle\n".repeat(60_000),
  "wide.txt": `wide ${"x".repeat(1_000_000)}\n`.repeat(20),
})
const other = sandbox.project({ "more.txt": "needle\n".repeat(3) }, "second")
beforeAll(async () => {
  for (const root of [project, other]) await sandbox.run(["index", root])
})
const search = (args) => sandbox.api("search_code", { project, pattern: "needle", limit: 1e9, ...args })

test("a huge limit gives one page, and the offset of the next", async () => {
  const first = await search({})
  expect([first.matches.length, first.truncated, first.nextOffset]).toEqual([50_000, true, 50_000])
  const rest = await search({ offset: first.nextOffset })
  expect([rest.matches.length, rest.matches[0].line, rest.truncated]).toEqual([10_000, 50_001, undefined])
})

test("lines of context, and the length of lines, count towards a page", async () => {
  expect((await search({ context: 50 })).nextOffset).toBe(495)
  expect(await search({ pattern: "wide" })).toMatchObject({ truncated: true, nextOffset: 16 })
})

test("pages across projects leave no row out, though one project's share is cut short", async () => {
  const rowsAt = async (offset) => {
    const { matches } = await search({ project: "*", context: 50, offset })
    return [matches.length, matches[0].project, matches[0].line, matches.at(-1).project]
  }
  expect(await rowsAt(100)).toEqual([495, "project", 101, "project"])
  expect(await rowsAt(59_999)).toEqual([4, "project", 60_000, "second"])
  expect(await rowsAt(60_001)).toEqual([2, "second", 2, "second"])
})

test("JSON quotes only so much source, and names the rest", async () => {
  const answer = await sandbox.api("get_code_snippet", { project, targets: Array(500).fill("wide.txt"), limit: 500 })
  expect([answer.snippets.map(({ rest }) => rest), answer.nextOffset]).toEqual([["wide.txt:16-20"], 1])
})

test.each([
  ["search_code", { pattern: "x".repeat(100_001) }, "`pattern` is over 100000 characters"],
  ["query_graph", { sql: "SELECT 1", limit: 1e6 }, "at most 10000, not 1000000"],
  ["get_code_snippet", { targets: Array(10_001).fill("a") }, "`targets` has 10001 items"],
  ["search_code", { pattern: "(".repeat(50_000), regex: true }, "escape special characters"],
])("%s refuses what is too large, in a short message", async (tool, args, words) => {
  const { error } = await sandbox.api(tool, { project, ...args })
  expect(error).toMatchObject({ code: "invalid_argument", message: expect.stringContaining(words) })
  expect(error.message.length).toBeLessThan(5000)
})

test("a line on which the regex engine gives up is counted, and no absence is asserted", async () => {
  const project = sandbox.project({ "slow.txt": `${"a".repeat(60)}!\n` }, "slow")
  const args = { project, pattern: "^(a+)+\\1b|!", regex: true }
  expect(await search(args)).toMatchObject({ total: 0, totalExact: false, undecided: 1 })
  const { stdout } = await sandbox.run(["search", "--project", project, "--regex", args.pattern])
  expect(stdout).toContain("was not found, but the regex backtracks too much to decide 1 line")
})
