import { expect, test } from "bun:test"
import { parseArguments } from "../../src/tools/arguments"
import { toolNamed } from "../../src/tools/catalog"

test.each([
  ["search_code", { query: "a", "-i": true, "-n": true }, { pattern: "a", ignore_case: true }],
  ["search_code", { pattern: "a", "-A": 3, "-B": "1", head_limit: 5 }, { context: 3, limit: 5 }],
  ["search_code", { pattern: "a", output_mode: "files_with_matches", glob: "*.ts" }, { output: "files", path: "*.ts" }],
  ["search_code", { pattern: "a", path: "src/", include: "*.ts" }, { path: "src/**/*.ts" }],
  ["search_code", { pattern: "a", isRegexp: true, caseSensitive: false }, { regex: true, ignore_case: true }],
  ["search_code", { pattern: "a", ignoreCase: true, paths: ["src"] }, { ignore_case: true, path: "src" }],
  ["search_graph", { name: "Cart", type: "class", file: "a.ts" }, { query: "Cart", kind: "class", path: "a.ts" }],
  ["get_outline", { file_path: "a.ts" }, { path: "a.ts" }],
  ["get_code_snippet", { targets: "Cart" }, { targets: ["Cart"] }],
  ["get_code_snippet", { name: "Cart" }, { targets: ["Cart"] }],
  ["get_code_snippet", { file: "a.ts", name: "Cart" }, { targets: ["a.ts:Cart"] }],
  ["get_code_snippet", { path: "a.ts", startLine: 3, endLine: 9 }, { targets: ["a.ts:3-9"] }],
  ["trace_path", { function_name: "pay", direction: "outbound" }, { symbol: "pay", relation: "callees" }],
  ["trace_path", { symbol: "pay", file: "a.ts" }, { symbol: "a.ts:pay", path: undefined }],
  ["trace_path", { file: "a.ts", relation: "importers" }, { symbol: "a.ts" }],
  ["explore", { question: "how" }, { query: "how" }],
  ["query_graph", { query: "SELECT 1" }, { sql: "SELECT 1" }],
])("%s takes %j", (tool, given, args) => {
  expect(parseArguments(toolNamed(tool), given)).toMatchObject({ args, ignored: [] })
})

test("a tool's own name wins, and what has no place is reported", () => {
  const given = { pattern: "a", query: "b", type: "py", path: "src", glob: "!*.md" }
  expect(parseArguments(toolNamed("search_code"), given)).toMatchObject({
    args: { pattern: "a", path: "src" },
    ignored: ["query", "type", "glob"],
  })
  expect(parseArguments(toolNamed("index_repository"), { cwd: "/" }).ignored).toEqual(["cwd"])
})
